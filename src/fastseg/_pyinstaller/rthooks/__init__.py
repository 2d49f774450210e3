"""What a frozen program runs before its own script."""
