"""Benchmarks, and the client and launcher that they share with the tests."""
