"""Where students' questions reach educators: the log and its topics, the inbox, and the FAQ."""
