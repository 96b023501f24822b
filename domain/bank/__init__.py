"""A course's questions, as they are now and as each publication had them."""
