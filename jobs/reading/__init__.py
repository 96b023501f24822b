"""Readers that turn a file into blocks. They run in a process of their own: see isolation.py."""
