"""The rule for listed words in plain Python, over jieba's own dictionary and route."""

import math
import re
from itertools import accumulate

BLOCK = re.compile(r"[\u4e00-\u9fd5a-zA-Z0-9+#&._%\-]+")
LATIN = re.compile(r"[a-zA-Z0-9]+")
UNCOMMON = 600_000


def route(tokenizer, block, extra=None):
    """The spans of the most probable words. `extra` is a span that is an uncommon word too."""
    dag, log_total = tokenizer.get_DAG(block), math.log(tokenizer.total)
    best = {len(block): (0.0, 0)}
    for start in reversed(range(len(block))):
        logs = [
            (math.log(tokenizer.FREQ.get(block[start : last + 1]) or 1) - log_total, last + 1)
            for last in dag[start]
        ]
        if extra and extra[0] == start:
            logs.append((-min(log_total, math.log(UNCOMMON)), extra[1]))
        best[start] = max((log + best[end][0], end) for log, end in logs)
    spans = [(0, best[0][1])]
    while spans[-1][1] < len(block):
        spans.append((spans[-1][1], best[spans[-1][1]][1]))
    return spans


def may_match(tokenizer, text, start, end):
    def is_long_word(word):
        return LATIN.fullmatch(word) or (len(word) > 1 and tokenizer.FREQ.get(word))

    if any(run.start() < i < run.end() for run in LATIN.finditer(text) for i in (start, end)):
        return False
    tears = False
    for block in BLOCK.finditer(text):
        span = start - block.start(), end - block.start()
        if span[0] >= 0 and end <= block.end() and span in route(tokenizer, block[0], span):
            return True
        tears |= any(
            not (is_long_word(block[0][first:i]) and is_long_word(block[0][i:last]))
            for first, last in route(tokenizer, block[0])
            for i in span
            if first < i < last
        )
    return not tears


def matches(tokenizer, text, words):
    """The leftmost and then the longest, for text without names such as Vue.js."""
    words, spans, start = {word.lower() for word in words}, [], 0
    while start < len(text):
        ends = [start + len(word) for word in words if text.lower().startswith(word, start)]
        end = max((end for end in ends if may_match(tokenizer, text, start, end)), default=None)
        if end:
            spans.append((start, end))
        start = end or start + 1
    return spans


def spans_of(words):
    ends = list(accumulate(map(len, words)))
    return list(zip([0, *ends], ends, strict=False))
