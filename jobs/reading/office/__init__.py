"""Word, PowerPoint and Excel files, through Docling's backends."""
