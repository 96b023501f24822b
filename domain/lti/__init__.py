"""LTI 1.3: launches from a learning platform such as Moodle or Canvas, deep linking, and returning grades."""
