"""The platform admin's view of the mail that was sent, or is held for want of a server."""
