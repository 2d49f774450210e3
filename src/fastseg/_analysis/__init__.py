"""A name that stored pickles use."""
