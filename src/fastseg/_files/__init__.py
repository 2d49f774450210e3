"""Readers and writers of word lists, text files and tables."""
