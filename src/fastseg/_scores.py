"""Ranks each group's words against the other groups. `GroupedCounts.top` defines the scores."""

from math import log
from typing import TYPE_CHECKING, Any, TypeAlias

from fastseg._core.counting.counter import Counter

if TYPE_CHECKING:
    from fastseg.counts import GroupedCounts, WordCounter

Ranking: TypeAlias = list[tuple[str, float]]


def distinctive(groups: "GroupedCounts", n: int | None) -> dict[Any, Ranking]:
    whole = groups.combined()

    def best(label: Any, counts: "WordCounter") -> Ranking:
        if 0 < counts.size == whole.size:
            raise ValueError(
                f"there is nothing to compare with: the only group with text is {label!r}"
            )
        ranked = counts._native.distinctive(counts.size, whole._native, whole.size, n)
        return list(zip(*ranked, strict=True))

    return {label: best(label, counts) for label, counts in groups.items()}


def tfidf(groups: "GroupedCounts", n: int | None) -> dict[Any, Ranking]:
    documents = sum(map(bool, groups.values()))
    groups_with = Counter()
    for counts in groups.values():
        groups_with.add(counts._native, once=True)

    def best(counts: "WordCounter") -> Ranking:
        total = counts.total()
        scored = [
            (word, count / total * log(documents / groups_with.get(word)))
            for word, count in counts.most_common()
        ]
        return sorted(scored, key=lambda pair: -pair[1])[: None if n is None else max(n, 0)]

    return {label: best(counts) for label, counts in groups.items()}
