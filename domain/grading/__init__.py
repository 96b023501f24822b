"""Grading an open answer against a rubric: by criterion, with evidence and a calibrated confidence."""
