"""A course's students and groups."""
