"""The embedding, reranking, reading and entailment models, loaded once in a process that the others call."""
