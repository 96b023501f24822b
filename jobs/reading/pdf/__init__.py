"""PDFs. Docling's parser gives the words, geometry groups them, and OCR reads the pages that have none."""
