"""A student's own cards, notes, rounds and plans, on a course or a notebook, and the one record of what they know."""
