"""Searching a course, and its digest while nothing is being searched for."""
