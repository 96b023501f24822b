"""The lesson player, with the tutor or a source beside it."""
