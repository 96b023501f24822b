"""The source viewer: a material with the cited words lit, beside the chat or on a page of its own."""
