"""Feature flags, experiments on the tutor, and the log of answers that measures them."""
