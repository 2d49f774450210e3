"""Runs an Analyzer's stages over many texts: rows, columns, threads and counting."""
