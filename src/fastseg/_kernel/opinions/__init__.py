"""Finds opinions: an aspect, and what is said of it."""
