"""The jobs behind `fastseg.spark`."""
