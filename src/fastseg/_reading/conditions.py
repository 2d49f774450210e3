"""`where`: which rows are kept."""

import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

from fastseg._files.cells import as_text

CONDITION = re.compile(r"(.*?)([!！<>]?)[=＝]{1,2}(.*)", re.DOTALL)
WHOLE_NUMBER = re.compile(r"-?(?:\d+\.0+|\d(?:\.\d+)?e[-+]\d\d?)")
VALUES_SHOWN = 10


class Condition(NamedTuple):
    column: str
    is_negated: bool
    value: str

    def __str__(self) -> str:
        return f"{self.column}{'!' * self.is_negated}={self.value}"


def read_conditions(where: Any) -> tuple[Condition, ...]:
    """From a mapping of columns to values, or from texts such as "星级!=3"."""
    if isinstance(where, Mapping):
        return tuple(
            Condition(str(column), False, as_text(value))
            for column, values in where.items()
            for value in _values(column, values)
        )
    given = [where] if isinstance(where, str) else where or ()
    return tuple(_parsed(each) if isinstance(each, str) else Condition(*each) for each in given)


def _values(column: Any, given: Any) -> list[Any]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [given]
    if not (values := list(given)):
        raise ValueError(f"where lists no value for {column!r}, so it would keep no row")
    return values


def _parsed(text: str) -> Condition:
    match = CONDITION.fullmatch(text)
    if not match or not match[1].strip() or match[2] in ("<", ">"):
        raise ValueError(f"`where=` takes NAME=VALUE or NAME!=VALUE, not '{text}'")
    return Condition(match[1].strip(), bool(match[2]), match[3].strip())


def _comparable(value: str | None) -> str:
    """Without the differences that come from typing or saving: App, ａｐｐ, app。 and 5, 5.0."""
    value = unicodedata.normalize("NFKC", value or "").strip().casefold()
    if WHOLE_NUMBER.fullmatch(value):
        return as_text(Decimal(value))
    return value.rstrip(".。") or value


class Filter:
    """Applies the conditions during one reading, and remembers enough to explain a miss."""

    def __init__(self, conditions: Sequence[Condition]) -> None:
        self._conditions = conditions
        self._met: set[tuple[str, str]] = set()  # the conditions' columns and values that occur
        self._examples: dict[str, dict[str, None]] = {each.column: {} for each in conditions}
        self._has_kept = False

    def kept(self, columns: Mapping[str, Sequence[str | None]], size: int) -> Sequence[int]:
        """The rows that pass the conditions on these columns."""
        rows: Sequence[int] = range(size)
        for name, cells in columns.items():
            passing = set(self._passing(name, dict.fromkeys(cells)))
            rows = [row for row in rows if cells[row] in passing]
        self._has_kept = self._has_kept or len(rows) > 0
        return rows

    def _passing(self, name: str, cells: Iterable[str | None]) -> Iterator[str | None]:
        own = [each for each in self._conditions if each.column == name]
        wanted = {_comparable(each.value) for each in own if not each.is_negated}
        unwanted = {_comparable(each.value) for each in own if each.is_negated}
        for cell in cells:
            value = _comparable(cell)
            if value in wanted or value in unwanted:
                self._met.add((name, value))
            if len(self._examples[name]) <= VALUES_SHOWN:
                self._examples[name][cell or ""] = None
            if value not in unwanted and (value in wanted or not wanted):
                yield cell

    def check(self) -> None:
        """After the last row: keeping none is an error, and a value that none has is a warning."""
        unmet = [x for x in self._conditions if (x.column, _comparable(x.value)) not in self._met]
        if self._conditions and not self._has_kept:
            columns = dict.fromkeys(each.column for each in unmet or self._conditions)
            raise ValueError(
                f"`where=` keeps no row: none has {', '.join(map(str, self._conditions))}; "
                + "; ".join(map(self._values_of, columns))
            )
        for column, _, value in unmet:
            warnings.warn(f"no row has {column}={value}; {self._values_of(column)}", stacklevel=1)

    def _values_of(self, column: str) -> str:
        values = self._examples[column]
        shown = [f"'{value[:40]}'" for value in islice(values, VALUES_SHOWN)]
        shown += ["..."] * (len(values) > VALUES_SHOWN)
        return f"the values of '{column}' are: {', '.join(shown) or 'none'}"
