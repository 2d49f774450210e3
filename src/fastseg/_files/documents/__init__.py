"""PDF, Word and HTML files, as text with a line for each paragraph."""
