"""Entities, access rules and plain functions, one package per feature."""
