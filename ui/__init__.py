"""The Reflex UI: a folder per feature. All its data comes over GraphQL."""
