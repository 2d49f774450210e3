"""Trained segmenters, and their training."""
