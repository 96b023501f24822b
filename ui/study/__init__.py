"""A student's own space: today, notebooks, cards, notes, rounds and plans."""
