"""Students in a course: the version that each is on, their groups, assignments and progress."""
