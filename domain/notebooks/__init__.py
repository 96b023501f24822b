"""A notebook is a corpus in its owner's workspace, and shares its id."""
