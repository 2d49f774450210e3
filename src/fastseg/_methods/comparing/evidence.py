"""Which words set a group apart by more than chance would.

A word's p-value in a group is that of Fisher's exact test against the rest of the stratum. The
rule of Benjamini and Hochberg (1995) then holds the false discovery rate over all groups and words.
Its number of tests takes in every word with enough texts in the stratum, in whichever groups: to
count only those with enough in the group would be to pick the tests by their outcome.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from itertools import chain
from typing import Any, NamedTuple

from fastseg._core.counting.significance import p_value, p_values, words_with
from fastseg._methods.comparing.settings import Settings
from fastseg.counts import WordCounter

MIN_TEXTS = 3  # of a group, that have a word


class Stratum(NamedTuple):
    counts: WordCounter  # of all its groups together
    words: int  # how many are in MIN_TEXTS of its texts


class Found(NamedTuple):
    word: str
    score: float
    share: float
    share_elsewhere: float


def strata_of(groups: Mapping[Any, WordCounter], settings: Settings) -> dict[Hashable, Stratum]:
    wholes: defaultdict[Hashable, WordCounter] = defaultdict(WordCounter)
    for label, counts in groups.items():
        wholes[settings.stratum(label)] += counts
    return {
        key: Stratum(whole, words_with(whole._native, MIN_TEXTS)) for key, whole in wholes.items()
    }


def distinctive_words(
    groups: Mapping[Any, WordCounter], strata: Mapping[Hashable, Stratum], settings: Settings
) -> tuple[dict[Any, list[Found]], dict[Any, int]]:
    """The best of each group's significant words, and how many it has in all.

    The counts may lack the words that can't.
    """
    least = least_texts(settings.fdr)
    own = {label: strata[settings.stratum(label)] for label in groups}
    chances = {
        label: p_values(
            counts._native,
            counts.size,
            own[label].counts._native,
            own[label].counts.size,
            least,
            settings.fdr,
        )
        for label, counts in groups.items()
    }
    tests = sum(own[label].words for label, counts in groups.items() if counts.size >= MIN_TEXTS)
    limit = 1 if settings.fdr == 1 else cutoff(chain(*chances.values()), tests, settings.fdr)
    passing = {label: sum(p <= limit for p in some) for label, some in chances.items()}
    best = {
        label: _best(counts, own[label].counts, least, limit, _at_most(passing[label], settings))
        for label, counts in groups.items()
    }
    return best, passing


def words_in(found: Mapping[Any, list[Found]]) -> list[str]:
    return list(dict.fromkeys(row.word for rows in found.values() for row in rows))


def least_texts(fdr: float) -> int:
    return 1 if fdr == 1 else MIN_TEXTS


def cutoff(chances: Iterable[float], tests: int, fdr: float) -> float:
    """The largest p-value that passes, or -1. The tests that aren't given have one above `fdr`."""
    ranked = enumerate(sorted(chances), 1)
    return max((p for rank, p in ranked if p * tests <= fdr * rank), default=-1)


def _at_most(count: int, settings: Settings) -> int:
    return count if settings.top is None else min(count, settings.top)


def _best(
    group: WordCounter, whole: WordCounter, least: int, limit: float, wanted: int
) -> list[Found]:
    """The group has `wanted` words that pass, and they are nearly always its highest scores."""
    size, all_size = group.size, whole.size
    found: list[Found] = []
    depth = wanted
    while len(found) < wanted:
        found, depth = [], 4 * depth
        words, scores = group._native.distinctive(size, whole._native, all_size, depth)
        for word, score in zip(words, scores, strict=True):
            count, everywhere = group[word], whole[word]
            if score > 0 and count >= least and p_value(count, size, everywhere, all_size) <= limit:
                elsewhere = (everywhere - count) / (all_size - size)
                found.append(Found(word, score, count / size, elsewhere))
        if len(words) < depth:
            break
    return found[:wanted]
