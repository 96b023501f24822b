"""Courses. Each is a corpus, which decides who may read and change it."""
