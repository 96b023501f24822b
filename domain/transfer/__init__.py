"""Moving a course in and out: copies, archives and Common Cartridges, all by way of one document."""
