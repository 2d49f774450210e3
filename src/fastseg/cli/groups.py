"""`--period` and `--groups`: labels become the groups that people mean by them."""

import argparse
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from fastseg._files.cells import as_list
from fastseg._files.tables import Batch, Column
from fastseg._wordlists.categories import gatherer, read_categories
from fastseg.cli import periods

T = TypeVar("T")

NO_DATE = {"-", "--", "/", "n/a", "na", "nan", "nat", "null", "none", "无"}
MAX_REMEMBERED = 1 << 17  # labels, since each timestamp may be another
MAX_ROWS = 1_000_000  # with the empty periods


def add_group_options(group: argparse._ArgumentGroup) -> None:
    group.add_argument(
        "--period",
        action=_ForLatestBy,
        choices=periods.PERIODS,
        help="group the dates of a --by column, or those in the names of files or sheets",
    )
    group.add_argument(
        "--groups",
        action=_ForLatestBy,
        metavar="FILE",
        help="gather the values of the column named before it, by lines of: name: word, word",
    )


class Grouping(argparse.Action):
    """Adds a column of labels, which a `--period` or `--groups` after it is for."""

    def __call__(self, parser: Any, args: Any, value: Any, flag: str | None = None) -> None:
        setattr(args, self.dest, [*getattr(args, self.dest, []), value])
        args.latest_grouping = value


class _ForLatestBy(argparse.Action):
    def __call__(self, parser: Any, args: Any, value: Any, flag: str | None = None) -> None:
        if getattr(args, self.dest, None) is not None:
            raise argparse.ArgumentError(self, "it takes one value, so give it once")
        setattr(args, self.dest, value)
        setattr(args, f"{self.dest}_follows", getattr(args, "latest_grouping", None))


class Groups:
    """Converts the parts of labels, which `names` name, and then puts the labels in order."""

    def __init__(self, args: argparse.Namespace, names: list[str]) -> None:
        self._args, self._names = args, names
        self._places = len(names) - len(args.by)  # the parts that are names of files or sheets
        self._period: str | None = getattr(args, "period", None)
        file = getattr(args, "groups", None)
        if (self._period is not None) + (file is not None) > len(names):
            flags = ["--period"] * (self._period is not None) + ["--groups"] * (file is not None)
            raise ValueError(f"give a --by COLUMN or --by-file for {' and one for '.join(flags)}")
        categories = {} if file is None else read_categories(Path(file), args.list_encoding)
        self._categories, self._gather = list(categories), gatherer(categories)
        self._rest = "other" if "".join(categories).isascii() else "其他"
        self._days: dict[str, date] = {}  # one in each period
        self._converters: dict[int, Callable[[Any], str | None]] = {}
        self.period_part: int | None = None
        self._gathered_part: int | None = None

    def converted(self, parts: list[Column], batch: Batch | None = None) -> list[Column]:
        """Takes a column for each part of the labels. `batch` has their rows, for messages."""
        if not (self._period or self._categories) or not len(parts[0]):
            return parts
        if not self._converters:
            self._choose_parts(parts)
        parts = list(parts)
        for at, converter in self._converters.items():
            labels = as_list(parts[at])
            try:
                parts[at] = list(map(converter, labels))
            except _NoDate as error:
                label, cause = error.args
                if batch is None or at < self._places:
                    # A text file's name is added by what reads it.
                    start = "" if batch is None else f"{batch.layout.place}: "
                    raise ValueError(f"{start}for --period, its name {cause}") from None
                place = f"{batch.layout.place}: row {batch.rows[labels.index(label)]}"
                raise ValueError(f"{place}: {label!r} in '{self._names[at]}' {cause}") from None
        return parts

    def in_order(self, groups: Mapping[Any, T]) -> dict[Any, T]:
        """Periods in time order, and gathered groups in their file's. Others stay as they came."""
        if not self._converters:
            return dict(groups)
        parts = {label: self._parts(label) for label in groups}
        ranks = [
            {value: rank for rank, value in enumerate(self._values(at, parts.values()))}
            for at in range(len(self._names))
        ]
        order = sorted(groups, key=lambda label: [*map(dict.__getitem__, ranks, parts[label])])
        return {label: groups[label] for label in order}

    def with_empty(self, groups: Mapping[Any, T], empty: T) -> dict[Any, T]:
        """In order, with each period from the first to the last, and each group of `--groups`."""
        labels = dict.fromkeys(map(self._parts, groups))
        for at in self._converters:
            others = dict.fromkeys((label[:at], label[at + 1 :]) for label in labels)
            wanted = self._categories if at == self._gathered_part else []
            if at == self.period_part and self._period and (days := self._days.values()):
                limit = MAX_ROWS // len(others)
                wanted = periods.labels_between(min(days), max(days), self._period, limit)
            labels |= {(*left, value, *right): None for left, right in others for value in wanted}
        keys = (label if len(label) > 1 else label[0] for label in labels)
        return self.in_order({key: groups.get(key, empty) for key in keys})

    def _parts(self, label: Any) -> tuple[Any, ...]:
        return label if len(self._names) > 1 else (label,)

    def _values(self, at: int, labels: Collection[tuple[Any, ...]]) -> Iterable[Hashable]:
        if at == self._gathered_part:
            return [*self._categories, self._rest]
        values = dict.fromkeys(label[at] for label in labels)
        return [*sorted(filter(None, values)), None] if at == self.period_part else values

    def _choose_parts(self, parts: list[Column]) -> None:
        """Each flag is for the column that it follows, but the period for one that has dates."""

        def candidates(flag: str) -> list[int]:
            follows = getattr(self._args, f"{flag}_follows")
            free = [at for at in reversed(range(len(parts))) if at not in self._converters]
            return sorted(free, key=lambda at: self._names[at] != follows)

        if self._period:
            at = min(candidates("period"), key=lambda at: not self._has_dates(at, parts[at]))
            self.period_part = at
            self._converters[at] = lru_cache(MAX_REMEMBERED)(self._period_of)
        if self._categories:
            self._gathered_part = candidates("groups")[0]
            self._converters[self._gathered_part] = lru_cache(MAX_REMEMBERED)(self._group_of)

    def _reader(self, at: int | None) -> Callable[[str, str], date]:
        return periods.day_of_path if at in range(self._places) else periods.day_of_cell

    def _has_dates(self, at: int, labels: Column) -> bool:
        try:
            self._reader(at)(next(filter(None, as_list(labels)), "2000"), "year")
        except ValueError:
            return False
        return True

    def _period_of(self, label: str | None) -> str | None:
        if label is None or label.lower() in NO_DATE or self._period is None:
            return None
        try:
            day = self._reader(self.period_part)(label, self._period)
        except ValueError as error:
            raise _NoDate(label, error) from None
        period = periods.PERIODS[self._period].label(day)
        self._days[period] = day
        return period

    def _group_of(self, label: str | None) -> str:
        return self._gather(label or "") or self._rest


class _NoDate(Exception):
    """A label, and why it has no period."""
