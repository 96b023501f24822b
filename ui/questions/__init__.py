"""For educators: the inbox, questions by topic, and the log."""
