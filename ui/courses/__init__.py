"""What a course's pages share: the course itself, its header and its navigation."""
