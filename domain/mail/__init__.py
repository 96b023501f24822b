"""Email: written in the transaction that causes it, and sent over SMTP or held for the platform admin."""
