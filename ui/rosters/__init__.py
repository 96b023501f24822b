"""Inviting students and co-authors to a course."""
