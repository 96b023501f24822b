"""The record of background work. Postgres holds the truth, and the queue only carries hints."""
