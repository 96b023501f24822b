"""Proof of having completed a course, as a PDF and as a page that anyone can check."""
