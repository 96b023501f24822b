"""What a corpus is about: each material's outline, key terms and key sentences, all in its own words."""
