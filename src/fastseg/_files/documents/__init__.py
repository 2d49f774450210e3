"""PDF, Word, HTML and Markdown files, as text with a line for each paragraph."""
