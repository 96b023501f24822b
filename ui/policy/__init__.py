"""An organisation's language models, and its rules for them."""
