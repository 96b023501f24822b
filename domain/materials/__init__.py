"""Materials, their editions, and the content blocks that each edition is read into."""
