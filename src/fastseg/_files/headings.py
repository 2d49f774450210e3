"""The names of a result's columns, which are the same in a file and in a DataFrame."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count
from typing import Any


def group_headings(groupings: Sequence[str | None], taken: Iterable[str]) -> list[str]:
    """One grouping is `group`. Several keep their own names, unless one has no usable name."""
    if len(groupings) == 1:
        return ["group"]
    own = [name for name in groupings if name and not name.isdecimal()]
    lowered = set(map(str.lower, own))
    if len(lowered) < len(groupings) or not lowered.isdisjoint(map(str.lower, taken)):
        return [f"group_{number + 1}" for number in range(len(groupings))]
    return own


def label_columns(
    labels: list[Any] | None, groupings: Sequence[str | None], taken: Iterable[str]
) -> dict[str, list[Any]]:
    """A column for each part of the labels, under its heading."""
    if labels is None:
        return {}
    widths = {len(label) if isinstance(label, tuple) else 1 for label in set(labels)}
    width = max(widths) if len(widths) == 1 else 1 if widths else len(groupings)
    if width <= 1:
        return {"group": labels}
    names = group_headings(groupings if len(groupings) == width else [None] * width, taken)
    return {name: [label[at] for label in labels] for at, name in enumerate(names)}


def distinct(names: Sequence[str]) -> list[str]:
    """The names with repeats numbered, since in JSON and Parquet one would hide the other."""
    taken: dict[str, None] = {}
    numbers: defaultdict[str, Iterator[int]] = defaultdict(partial(count, 2))
    for name in names:
        numbered = (f"{name}_{number}" for number in numbers[name])
        taken[next(new for new in chain([name], numbered) if new not in taken)] = None
    return list(taken)
