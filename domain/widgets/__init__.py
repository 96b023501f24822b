"""The Widget DSL: small interactive pieces of a lesson, as JSON. Nothing here needs a database."""
