"""What `up` downloads or builds once and keeps in the cache: programs, models and the UI."""
