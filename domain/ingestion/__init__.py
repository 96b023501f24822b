"""From an uploaded file or a link to a searchable material."""
