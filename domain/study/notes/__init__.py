"""Summaries, outlines and explanations, as lines that each say what backs them."""
