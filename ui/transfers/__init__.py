"""Copying and exporting a course, and watching a copy or an import arrive."""
