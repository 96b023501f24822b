"""Stateless pieces that every page shares."""
