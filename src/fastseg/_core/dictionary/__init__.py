"""Words with their frequencies and tags, and the snapshots that a cut reads."""
