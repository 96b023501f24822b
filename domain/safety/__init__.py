"""Noticing worrying messages, and making sure that a person hears of them."""
