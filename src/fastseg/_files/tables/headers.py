"""Finding the header of a CSV file or a worksheet, below any titles and notes."""

import re
import warnings
from collections.abc import Sequence
from statistics import median_high
from typing import TypeAlias

from fastseg._files.errors import MayNeedSetting
from fastseg._files.tables.grid import extent
from fastseg._files.tables.query import Layout, Query, fold

SAMPLE_ROWS = 200
MAX_WIDE_NOTES = 20  # rows above the header that are as wide as the table
NUMBER_OR_DATE = re.compile(r"[-+]?\d[-\d.:/ ]*")

Sample: TypeAlias = Sequence[Sequence[str]]  # a table's first rows, one at least of them filled


def read_header(
    file: str, rows: Sample, query: Query, sheet: str | None = None
) -> tuple[Layout, int]:
    """The table's layout, and how many rows precede the data."""
    if not query.header:
        numbers = range(1, max(map(len, rows)) + 1)
        return query.locate(file, list(map(str, numbers)), sheet), 0
    at = find_header(rows, query)
    layout = query.locate(file, rows[at], sheet)
    took = f"{layout.place}: took row {at + 1} as the header"
    is_confirmed = query.names_in(rows[at]) and extent(rows[at - 1]) < extent(rows[at])
    if any(map(extent, rows[:at])) and not is_confirmed:
        warnings.warn(f"{took} and skipped the rows above it", stacklevel=1)
    elif not query.names and _looks_like_data(rows[at:]):
        warnings.warn(MayNeedSetting(f"{took}, though it looks like data", "header"), stacklevel=1)
    return layout, at + 1


def find_header(rows: Sample, query: Query) -> int:
    """The row with the most of the wanted names, and else the first of the table's width."""
    extents = [extent(row) for row in rows]
    # A title or a note is usually narrower than the table.
    width = max(median_high(filter(None, extents)), min(2, max(extents)))
    first_wide = next(i for i, size in enumerate(extents) if size >= width)
    below = range(first_wide + 1, len(rows))
    candidates = [
        *range(first_wide, -1, -1),  # a header may leave its last columns unnamed
        *[i for i in below if extents[i] and not extents[i - 1]][:1],  # notes end at a blank row,
        *[i for i in below[:MAX_WIDE_NOTES] if _heads_the_rest(rows[i:], query)][:1],  # or don't
    ]
    return max(candidates, key=lambda i: query.names_in(rows[i]))  # a tie goes to the earlier


def _heads_the_rest(rows: Sample, query: Query) -> bool:
    """Whether the first row has wanted names that are not just values of their columns."""
    first, *rest = rows
    named = {(i, cell) for i, cell in enumerate(first) if fold(cell) in query.names}
    data = [row for row in rest if row != first]  # joined files repeat their header
    recurs = any(i < len(row) and row[i] == cell for i, cell in named for row in data)
    return bool(named and rest) and not recurs


def _looks_like_data(rows: Sample) -> bool:
    """Whether the first row has a number above a number, or a value that its column repeats."""
    first, *rest = rows
    if [*filter(None, first)][:2] in (["0"], ["0", "1"]):  # how pandas heads unnamed columns
        return False
    return any(
        (top and top == cell) or (NUMBER_OR_DATE.fullmatch(top) and NUMBER_OR_DATE.fullmatch(cell))
        for row in rest
        for top, cell in zip(first, row, strict=False)
    )
