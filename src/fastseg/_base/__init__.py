"""What every layer may use: the limits, optional imports and threads."""
