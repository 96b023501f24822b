"""What a lesson is made of: JSON documents, each under the JSON Schema of its kind. Nothing here needs a database."""
