"""The pages that mailed links lead to: a new password, and a confirmed address."""
