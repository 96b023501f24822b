"""Chunks, their two indexes, and hybrid search over a corpus."""
