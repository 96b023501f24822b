"""A version of a course as someone with a preview link reads it, without an account."""
