"""Dictionaries, keep and stop lists, synonyms and categories, as users give them."""
