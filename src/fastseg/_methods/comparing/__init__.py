"""The steps of `compare`, which one machine and Spark share.

rows -> a sample -> the analyzer -> document counts -> the significant words
"""
