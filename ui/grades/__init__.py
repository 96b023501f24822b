"""The question bank, a quiz on its own page, and the grades."""
