"""Listed words: where they stand, where they may match, and which of those come out whole."""
