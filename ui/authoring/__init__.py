"""The pages around the outline and the editor, which are TypeScript in ui/studio."""
