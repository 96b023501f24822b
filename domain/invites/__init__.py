"""Links that bring people into an organisation in a role, or into a course as students."""
