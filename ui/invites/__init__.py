"""The panel of invite links that a course and an organisation share."""
