"""A course's versions: publishing, comparing, rolling back, preview links and students' feedback."""
