"""A course's materials: adding them, and watching them being read."""
