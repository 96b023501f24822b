"""Audio, video and captions."""
