"""PDF files as paragraphs."""
