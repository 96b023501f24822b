"""People, their sign-ins, and the organisations they belong to."""
