"""Messages and streamed replies. What writes the reply depends on the kind of conversation."""
