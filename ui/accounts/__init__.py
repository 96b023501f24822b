"""First-run set-up, signing in and up, and joining by an invite link."""
