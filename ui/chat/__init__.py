"""Asking the tutor, with the source beside the answer."""
