"""Links and personal invitations that bring people into an organisation in a role, or into a course."""
