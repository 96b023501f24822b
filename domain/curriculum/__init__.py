"""A course's modules, lessons and blocks: one draft that authors edit, and numbered publications that never change."""
