"""An organisation's people, invite links and use of models."""
