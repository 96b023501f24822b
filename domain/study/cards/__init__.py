"""Flashcards: writing them, reviewing them on FSRS's schedule, and exporting them."""
