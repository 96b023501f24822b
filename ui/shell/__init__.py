"""The frame around every page: who is signed in, the sidebar, and loading and error states."""
