"""What listed words cost, and `tally` beside `count` and jieba."""

import random
from collections import Counter
from functools import cache

import jieba
import pytest

import corpora
import fastseg
from workloads import CORPORA, fresh, size_of, texts


@cache
def vocabulary():
    """The words of two or more characters in the news as people cut it, commonest first."""
    words = (item.rpartition("/")[0] for line in corpora.tagged_news() for item in line.split())
    return [word for word, _ in Counter(words).most_common() if len(word) > 1]


KEEP = {
    "1,000 random words": lambda: random.Random(0).sample(vocabulary(), 1000),
    "the 1,000 commonest": lambda: vocabulary()[:1000],
    "none": list,
}


@pytest.mark.parametrize("keep", KEEP)
@pytest.mark.parametrize("corpus", CORPORA)
def test_count_with_keep_words(race, corpus, keep):
    analyzer, lines = fastseg.Analyzer(keep=frozenset(KEEP[keep]())), texts(corpus)
    race(
        f"count with keep words: {corpus}",
        keep,
        lambda strings: analyzer.count(strings, threads=1),
        fresh(lines),
        size=size_of(lines),
        rounds=15,
    )


@cache
def categories():
    words = random.Random(0).sample(vocabulary(), 5000)
    return {f"category {number}": frozenset(words[number::20]) for number in range(20)}


def with_jieba():
    tokenizer, category_of = jieba.Tokenizer(), {}
    for name, words in categories().items():
        for word in words:
            tokenizer.add_word(word)
            category_of[word] = name
    return lambda lines: [Counter(map(category_of.get, tokenizer.cut(line))) for line in lines]


ENTRANTS = {
    "tally": lambda: lambda lines: fastseg.tally(lines, categories(), threads=1),
    "tally with negation": lambda: (
        lambda lines: fastseg.tally(lines, categories(), threads=1, negation=True)
    ),
    "count": lambda: lambda lines: fastseg.count(lines, threads=1),
    "jieba, user words and Counter": with_jieba,
}


@pytest.mark.parametrize("entrant", ENTRANTS)
@pytest.mark.parametrize("corpus", CORPORA)
def test_tally(race, corpus, entrant):
    lines, function = texts(corpus), ENTRANTS[entrant]()
    title, rounds = f"5,000 words in 20 categories: {corpus}", 1 if "jieba" in entrant else 15
    race(title, entrant, function, fresh(lines), size=size_of(lines), rounds=rounds)
