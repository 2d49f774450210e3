"""Charts. `.plot()` and `--plot` both come here."""
