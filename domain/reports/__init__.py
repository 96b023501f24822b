"""Completion, time and certificates, by student and by course."""
