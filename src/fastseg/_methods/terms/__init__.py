"""How terms are found: recurring runs of words, judged by their statistics and their grammar."""
