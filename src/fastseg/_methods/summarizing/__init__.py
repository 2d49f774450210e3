"""The steps of `summarize`: choose the words, count them in one pass, and test pairs and trends."""
