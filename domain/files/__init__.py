"""Uploaded bytes, and the rows that say whose they are."""
