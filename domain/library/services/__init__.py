"""The outside services that know about papers and repositories."""
