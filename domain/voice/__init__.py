"""Hearing a question, and saying a reply."""
