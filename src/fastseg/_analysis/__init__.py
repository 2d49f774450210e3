"""The forms of options. Stored pickles name this package, so it cannot be renamed."""
