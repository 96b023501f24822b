"""Finding the quote that backs a sentence a model wrote, for the tutor and for lessons alike."""
