"""The trained tagger: names, and parts of speech."""
