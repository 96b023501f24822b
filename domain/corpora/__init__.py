"""A corpus is a set of materials with one access rule. A course is one, and shares its id."""
