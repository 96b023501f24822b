"""Answers from the materials: select passages, write or quote, verify."""
