"""The consoles of an organisation and of the platform, and a person's own account."""
