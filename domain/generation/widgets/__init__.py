"""Widgets from a material: planned, compiled, checked and patched."""
