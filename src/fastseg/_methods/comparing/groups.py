"""Which groups can be compared, and why the others can't."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Any

from fastseg._engine.left_out import LeftOut, labelled
from fastseg._methods.comparing.settings import Settings
from fastseg.counts import WordCounter

FEW_TEXTS = 30  # a smaller group that has no word to list is said to have too few


def comparable(sizes: Mapping[Any, int], settings: Settings) -> dict[Any, int]:
    """Of each group's number of texts, those of the groups to list, stratum by stratum."""
    filled = {label: size for label, size in sizes.items() if size}
    if not filled:
        raise ValueError("there is nothing to compare: no row has any text")
    if len(filled) == 1:
        raise ValueError(
            f"there is nothing to compare with: the only group with text is {next(iter(filled))!r}"
        )
    alone = set(alone_in(filled, settings))
    paired = {label: size for label, size in filled.items() if label not in alone}
    if not paired:
        raise ValueError("there is nothing to compare: each value of within has only one group")
    if (largest := max(paired.values())) < settings.min_group:
        raise ValueError(
            f"no group has {settings.min_group:,} texts or more; the largest has {largest:,}"
        )
    strata: defaultdict[Hashable, list[Any]] = defaultdict(list)
    for label, size in paired.items():
        strata[settings.stratum(label)] += [label] * (size >= settings.min_group)
    return {label: paired[label] for labels in strata.values() for label in labels}


def alone_in(filled: Collection[Any], settings: Settings) -> list[Any]:
    members = Counter(map(settings.stratum, filled))
    return [label for label in filled if members[settings.stratum(label)] == 1]


def lost(
    sizes: Mapping[Any, int],
    no_words: Collection[Any],
    listed: Mapping[Any, Collection[Any]],
    settings: Settings,
) -> LeftOut:
    """Each group that has no words to show, under its first cause."""
    filled = [label for label, size in sizes.items() if size]
    alone = alone_in(filled, settings)
    explained = {*alone, *no_words}
    few = FEW_TEXTS if settings.fdr < 1 and settings.top != 0 else 0
    return LeftOut(
        no_text=labelled(label for label, size in sizes.items() if not size),
        no_words=tuple(no_words),
        alone=tuple(alone),
        too_few=tuple(
            label
            for label in filled
            if label not in explained
            and (label not in listed or (not listed[label] and sizes[label] < few))
        ),
    )


def texts_with(
    words: Iterable[str], groups: Mapping[Any, WordCounter]
) -> dict[str, dict[Any, int]]:
    """For each word, its count in each group that has it."""
    found: dict[str, dict[Any, int]] = {word: {} for word in words}
    for label, counts in groups.items():
        # Through the shorter of the two, or many groups would take quadratic time.
        for word in found if len(found) < len(counts) else filter(found.__contains__, counts):
            if count := counts[word]:
                found[word][label] = count
    return found
