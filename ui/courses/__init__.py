"""The course list, the header that a course's pages share, and its settings."""
