"""Keeps the dictionary's proper names whole, which a model would cut as 同济 and 大学."""

from collections.abc import Iterable

from fastseg._core.normalizing import fold_listed
from fastseg._methods.terms import grammar
from fastseg._wordlists.classes import words_of
from fastseg.analyzer import Analyzer

PERSONS = frozenset({"nr", "nrt", "nrfg"})
TAGS = PERSONS | {"ns", "nt", "nz"}
SHORTEST = 3  # shorter names are seldom cut, and often mistagged, as 太贵 is
RARE = 3  # the frequency of the many phrases that the dictionary takes for persons
NEGATORS = frozenset(word for word in words_of("negator") if len(word) == 1)


def with_names_whole(analyzer: Analyzer, words: Iterable[str]) -> Analyzer:
    """Adds the names among these words as user words, which a model leaves whole."""
    tokenizer = analyzer.tokenizer
    live = tokenizer._live_dictionary
    names = {}
    with live.reading() as dictionary:
        total = dictionary.total
        long_words = "\n".join(word for word in words if len(word) >= SHORTEST)
        for word in fold_listed(long_words).split("\n"):
            if (tag := dictionary.main.tag(word)) in TAGS:
                frequency = dictionary.frequency(word, 0) or 0
                if frequency > (RARE if tag in PERSONS else 0):
                    names[word] = frequency
    pieces = Analyzer(model=analyzer.options.model).batch(list(names), threads=1)
    live.add_all(
        (name, names[name], None)
        for name, parts in sorted(zip(names, pieces, strict=True))
        if not _is_phrase(parts)
    )
    live.set_total(total)  # so the dictionary's own cut stays as it was
    return analyzer.replace(tokenizer)


def _is_phrase(parts: list[str]) -> bool:
    """Whether it is an ordinary phrase that is tagged as a name, such as 太安静 or 谢谢你们."""
    return any(part in grammar.FUNCTION_WORDS or part in NEGATORS for part in parts)
