"""Delimited text and JSON Lines, to columns and back, with no Python object for a cell."""
