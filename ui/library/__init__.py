"""Research libraries: their papers, imports, collections and activity."""
