"""The choice of language model, at set-up and afterwards."""
