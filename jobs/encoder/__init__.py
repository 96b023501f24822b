"""The embedding and reranking models, loaded once in a process that the others call."""
