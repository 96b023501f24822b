"""What a recording is about, from what is said and shown in it."""
