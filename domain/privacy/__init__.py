"""A person's own data: exporting it, erasing it, and how long it is kept."""
