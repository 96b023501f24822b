"""The model-free PDF path: Docling's parser and reading order, with lines and paragraphs found by geometry."""
