"""What is not GraphQL: files, the browser's cookie, health, and the guard in front of everything."""
