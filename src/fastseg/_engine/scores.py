"""Ranks each group's words against the other groups. `GroupedCounts.top` defines the scores."""

from collections.abc import Mapping
from math import log
from typing import Any, Protocol, TypeAlias

from fastseg._core.counting.counter import Counter, TextCounter

Ranking: TypeAlias = list[tuple[str, float]]


class Counts(Protocol):
    """A WordCounter."""

    _native: TextCounter

    @property
    def size(self) -> int: ...


def distinctive(groups: Mapping[Any, Counts], whole: Counts, n: int | None) -> dict[Any, Ranking]:
    def best(label: Any, counts: Counts) -> Ranking:
        if 0 < counts.size == whole.size:
            raise ValueError(
                f"there is nothing to compare with: the only group with text is {label!r}"
            )
        ranked = counts._native.distinctive(counts.size, whole._native, whole.size, n)
        return list(zip(*ranked, strict=True))

    return {label: best(label, counts) for label, counts in groups.items()}


def tfidf(groups: Mapping[Any, Counts], n: int | None) -> dict[Any, Ranking]:
    documents = sum(len(counts._native) > 0 for counts in groups.values())
    groups_with = Counter()
    for counts in groups.values():
        groups_with.add(counts._native, once=True)

    def best(counts: TextCounter) -> Ranking:
        total = counts.total()
        scored = [
            (word, count / total * log(documents / groups_with.get(word)))
            for word, count in zip(*counts.ranked(), strict=True)
        ]
        return sorted(scored, key=lambda pair: -pair[1])[: None if n is None else max(n, 0)]

    return {label: best(counts._native) for label, counts in groups.items()}
