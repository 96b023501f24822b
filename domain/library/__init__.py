"""A research library: a private corpus with papers, collections, notes and projects."""
