"""`period` and `groups`: a column's values become the groups that people mean by them."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from itertools import takewhile
from typing import Any, TypeAlias, TypeVar

from fastseg._reading import dates
from fastseg._reading.gathering import Gatherer
from fastseg._reading.options import ReadOptions
from fastseg._reading.periods import PERIODS, without_gaps

T = TypeVar("T")
Values: TypeAlias = list[str | None]  # of one part of the labels, for some rows

DEFAULT_ZONE = "UTC+8"
CACHED_VALUES = 1 << 17  # there is a limit because every timestamp may be distinct
MAX_ROWS = 1_000_000  # empty periods get no rows if the table would then be longer than this
# A value without a number, such as 未知, #N/A or 0000-00-00, is a missing date.
HAS_NUMBER = re.compile(r"[1-9１-９]|[〇○零一二三四五六七八九十]{2}年")


class NoDate(Exception):
    """A value, and why it has no period."""


class Groups:
    """Converts the parts of labels during one reading, and then puts the labels in order.

    Attributes:
        period_part: Which part of a label is a period, once the first rows have shown it.
    """

    def __init__(
        self,
        options: ReadOptions,
        names: list[str],
        categories: Mapping[str, list[str]],
        files: Sequence[str],
    ) -> None:
        self._options, self._names = options, names
        self._gatherer = Gatherer(categories) if categories else None
        self._zone = dates.read_zone(options.timezone or DEFAULT_ZONE)
        self._shared_folders = _shared_folders(files)
        self._converters: dict[int, Callable[[str | None], str | None]] = {}
        self.period_part: int | None = None
        self._gathered_part: int | None = None
        self._days: dict[str, date] = {}  # for each period that has text, a day in it
        self._periods_of_days: dict[str, str] = {}
        self._undated: str | None = None  # the first value that was taken for a missing date
        self._used_zone = self._left_gaps = False

    def converted(self, parts: list[Values]) -> list[Values]:
        if not (self._options.period or self._gatherer) or not parts[0]:
            return parts
        if not self._converters:
            self._choose_parts(parts)
        return [
            list(map(self._converters[at], values)) if at in self._converters else values
            for at, values in enumerate(parts)
        ]

    def finish(self) -> None:
        """After the last row."""
        if self.period_part is not None and self._undated and not self._days:
            column = self._names[self.period_part]
            raise ValueError(f"'{column}' has no dates, only values such as {self._undated!r}")
        if self._gatherer:
            self._gatherer.warn_of_contested()

    def notes(self) -> list[str]:
        notes = []
        if self._used_zone and self._options.timezone is None:
            notes += [f"Unix and UTC times are dated in {DEFAULT_ZONE}; `timezone=` names another"]
        if self._undated:
            notes += [f"values that hold no date, such as {self._undated!r}, count as blank"]
        if self._left_gaps:
            span = f"from {min(self._days)} to {max(self._days)}"
            notes += [f"most periods {span} are empty, so only those with text have rows"]
        return notes

    def in_order(self, groups: Mapping[Any, T]) -> dict[Any, T]:
        """Periods in time order, and gathered groups in their list's. Others stay as they came."""
        if not self._converters:
            return dict(groups)
        parts = {label: self._parts(label) for label in groups}
        ranks = [
            {value: rank for rank, value in enumerate(self._ordered(at, parts.values()))}
            for at in range(len(self._names))
        ]
        order = sorted(groups, key=lambda label: [*map(dict.__getitem__, ranks, parts[label])])
        return {label: groups[label] for label in order}

    def with_empty(self, groups: Mapping[Any, T], empty: T) -> dict[Any, T]:
        """In order, with the periods between the first and the last, and every gathered group."""
        labels = dict.fromkeys(map(self._parts, groups))
        for at in self._converters:
            others = dict.fromkeys((label[:at], label[at + 1 :]) for label in labels)
            values = self._every_value(at, most=MAX_ROWS // max(len(others), 1))
            labels |= {(*left, value, *right): None for left, right in others for value in values}
        keys = (label if len(label) > 1 else label[0] for label in labels)
        return self.in_order({key: groups.get(key, empty) for key in keys})

    def _every_value(self, at: int, most: int) -> list[str]:
        if self._gatherer and at == self._gathered_part:
            return self._gatherer.names[:-1]
        if not (self._days and self._options.period):
            return []
        periods = without_gaps(self._days.values(), self._options.period) or []
        self._left_gaps = not 0 < len(periods) <= most
        return [] if self._left_gaps else periods

    def _parts(self, label: Any) -> tuple[Any, ...]:
        return label if len(self._names) > 1 else (label,)

    def _ordered(self, at: int, labels: Collection[tuple[Any, ...]]) -> Iterable[Hashable]:
        if self._gatherer and at == self._gathered_part:
            return self._gatherer.names
        values = dict.fromkeys(label[at] for label in labels)
        return [*sorted(filter(None, values)), None] if at == self.period_part else values

    def _choose_parts(self, parts: list[Values]) -> None:
        """`period` and `groups` each take the column named for them, or else the last one.

        `period` prefers a column that has dates, though.
        """

        def candidates(preferred: str | None) -> list[int]:
            free = [at for at in reversed(range(len(parts))) if at not in self._converters]
            return sorted(free, key=lambda at: self._names[at] != preferred)

        if self._options.period:
            free = candidates(self._options.period_column)
            self.period_part = min(free, key=lambda at: self._doubt_of_dates(at, parts[at]))
            self._converters[self.period_part] = lru_cache(CACHED_VALUES)(self._period_of)
        if self._gatherer:
            at = self._gathered_part = candidates(self._options.groups_column)[0]
            is_path = at == 0 and self._options.by_file
            gather = self._gatherer.of_path if is_path else self._gatherer.of_label
            self._converters[at] = lru_cache(CACHED_VALUES)(gather)

    def _doubt_of_dates(self, at: int, values: Values) -> int:
        """0 if the first value with a number is a date, 1 if all are blank, and otherwise 2."""
        filled = [value for value in values if value]
        try:
            self._day_of(at, next(filter(HAS_NUMBER.search, filled), ""), "year")
        except ValueError:
            return 1 + bool(filled)
        return 0

    def is_name(self, at: int | None) -> bool:
        """Whether this part of a label is a file's or a sheet's name."""
        return at in range(self._options.by_file + self._options.by_sheet)

    def _day_of(self, at: int | None, value: str, period: str) -> date:
        if self.is_name(at):
            is_path = at == 0 and self._options.by_file
            return dates.day_of_path(value, period, self._shared_folders if is_path else 0)
        if day := dates.day_of_instant(value, self._zone):
            self._used_zone = self._used_zone or at == self.period_part
        return day or dates.day_of_cell(value, period)

    def _period_of(self, value: str | None) -> str | None:
        if value is None or (period := self._options.period) is None:
            return None
        # Each time may be distinct, but their days are few.
        local = dates.DAY_OF_LOCAL_TIME.match(value)
        if local and (label := self._periods_of_days.get(local[0])):
            return label
        if not (HAS_NUMBER.search(value) or self.is_name(self.period_part)):
            self._undated = self._undated or value[:40]
            return None
        try:
            day = self._day_of(self.period_part, value, period)
        except ValueError as error:
            raise NoDate(value, error) from None
        label = PERIODS[period].label(day)
        self._days[label] = day
        if local:
            self._periods_of_days[local[0]] = label
        return label


def _shared_folders(paths: Sequence[str]) -> int:
    """How many folders all the paths start with."""
    levels = zip(*(re.split(r"[/\\]", path)[:-1] for path in paths), strict=False)
    return len(list(takewhile(lambda folders: len(set(folders)) == 1, levels)))
