"""A course's front page for its students: where to continue, what is due, and its lessons."""
