"""How a person wants to be taught. It lies in their own workspace, so nobody else reads it."""
