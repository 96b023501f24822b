"""The GraphQL API, a module per feature, and the few plain HTTP routes."""
