"""A course's pinned answers, and the questions that the reader has sent to its educators."""
