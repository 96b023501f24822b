"""The typed GraphQL client. `make generate` writes generated/ from the operations.graphql files under ui/."""
