"""A sample course, made from the materials in this package by the same pipeline as any other."""
