"""The order in which a reader expects groups."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any


def in_order(labels: Iterable[Any], within: Sequence[int]) -> list[Any]:
    """Groups that share the parts `within` stay together, and numbers, such as stars, ascend."""

    def numbers(label: Any) -> list[float]:
        parts = enumerate(label if isinstance(label, tuple) else (label,))
        return [float("inf" if part is None else part) for i, part in parts if i not in within]

    strata: defaultdict[tuple[Any, ...], list[Any]] = defaultdict(list)
    for label in labels:
        strata[tuple(label[i] for i in within)].append(label)
    for some in strata.values():
        with suppress(TypeError, ValueError, OverflowError):
            some[:] = sorted(some, key=numbers)
    return list(chain.from_iterable(strata.values()))
