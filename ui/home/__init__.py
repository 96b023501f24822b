"""The first page: where to continue, one's courses and certificates, and the ways to get a new course."""
