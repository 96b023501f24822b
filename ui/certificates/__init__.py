"""A certificate's public page, and its row in lists."""
