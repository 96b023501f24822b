"""Playing scenes: who may, what they did, and what it earned."""
