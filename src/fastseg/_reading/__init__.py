"""How a Corpus is read: which rows it keeps, their texts, and the groups that they fall in."""
