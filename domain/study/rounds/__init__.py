"""Study mode: one question at a time, chosen by how the last ones went."""
