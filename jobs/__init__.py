"""Background work: the Dramatiq broker and worker, the file readers and the encoder server."""
