"""Fetching what a link leads to, without ever reaching a private address."""
