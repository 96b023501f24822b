"""One Alembic history. `coursewright migrate` applies it."""
