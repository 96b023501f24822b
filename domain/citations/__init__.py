"""A quote and its exact place in an edition, checked against the source before it is stored."""
