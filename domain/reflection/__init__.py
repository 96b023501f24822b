"""Guided reflection: a conversation that follows a protocol, and the record that researchers study."""
