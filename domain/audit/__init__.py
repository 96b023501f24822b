"""The append-only record of sign-ins, refusals and admins' actions."""
