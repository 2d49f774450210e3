"""What tokens become: Python words, UTF-8, counts, a matrix or keywords."""
