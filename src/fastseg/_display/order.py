"""The order in which a reader expects groups."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any, TypeAlias

Parts: TypeAlias = tuple[Any, ...]

FEW = 12  # more groups than this are too many to look through


def divided(label: Any, within: Sequence[int]) -> tuple[Parts, Parts]:
    """The parts of a label that are `within`, which name its stratum, and the others."""
    parts = label if isinstance(label, tuple) else (label,)
    others = (part for i, part in enumerate(parts) if i not in within)
    return tuple(parts[i] for i in within), tuple(others)


def in_order(
    labels: Iterable[Any], within: Sequence[int], weights: Mapping[Any, float] | None = None
) -> list[Any]:
    """Each stratum's groups stay together, in one order. Numbers, such as stars, ascend.

    Of many groups or strata that have no order of their own, those with most weight come first.
    """
    strata: defaultdict[Parts, dict[Parts, Any]] = defaultdict(dict)
    of_strata: defaultdict[Parts, float] = defaultdict(float)
    of_groups: defaultdict[Parts, float] = defaultdict(float)
    for label in labels:
        stratum, group = divided(label, within)
        strata[stratum][group] = label
        of_strata[stratum] += weights[label] if weights else 0
        of_groups[group] += weights[label] if weights else 0
    rank = _ranks([list(some) for some in strata.values()], of_groups)
    return [
        strata[stratum][group]
        for stratum in _ranks([list(strata)], of_strata)
        for group in sorted(strata[stratum], key=rank.__getitem__)
    ]


def _ranks(orders: list[list[Parts]], weights: Mapping[Parts, float]) -> dict[Parts, int]:
    """One order for all of `weights`, of which each of the `orders` has some."""
    merged = list(weights)
    if all(some == sorted(some, key=str) for some in orders):  # as periods are
        merged.sort(key=str)
    elif len(merged) > FEW and any(weights.values()):
        merged.sort(key=lambda parts: -weights[parts])
    else:
        sorter: TopologicalSorter[Parts] = TopologicalSorter(dict.fromkeys(merged, ()))
        for earlier, later in (pair for some in orders for pair in pairwise(some)):
            sorter.add(later, earlier)
        with suppress(CycleError):  # where they disagree, the first to come decides
            merged = list(sorter.static_order())
    with suppress(TypeError, ValueError, OverflowError):
        merged = sorted(merged, key=lambda parts: [float("inf" if x is None else x) for x in parts])
    return {parts: rank for rank, parts in enumerate(merged)}
