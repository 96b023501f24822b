"""Other people's pages, and educators' own HTML, inside a lesson. Nothing here needs a database."""
