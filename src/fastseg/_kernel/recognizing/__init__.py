"""Pre-tokenizing: the stage that finds what comes out whole."""
