"""The built-in classes of words, such as negators, and their roles in each option."""
