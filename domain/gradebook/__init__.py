"""A course's grades: the table, its weights and overrides, and how well each question works."""
