"""Quiz questions: their kinds, how they are shown and how answers score. Nothing here needs a database."""
