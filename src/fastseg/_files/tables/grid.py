"""What CSV files and worksheets share: untidy rows of cells."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from fastseg._core.tables.grid import Grid
from fastseg._files.tables import limits
from fastseg._files.tables.batch import Batch
from fastseg._files.tables.query import Layout, Query

# What WPS saves for a picture in a cell.
PICTURE = re.compile(r'=@?(?:_xlfn\.)?DISPIMG\("[^"]*",\s*\d+\)')


def extent(row: Sequence[Any]) -> int:
    """The number of cells, up to the last that is filled."""
    for size in range(len(row), 0, -1):
        if not isinstance(cell := row[size - 1], str) or cell.strip():
            return size
    return 0


def no_rows(layout: Layout) -> Batch:
    return Batch(layout, {i: [] for i in layout.loaded}, [])


def native_batch(layout: Layout, cells: Grid) -> Batch:
    columns = dict(zip(layout.loaded, cells.columns(), strict=True))
    return Batch(layout, columns, cells.row_numbers())


def batches(
    layout: Layout, numbered: Iterable[tuple[int, Sequence[Any]]], query: Query
) -> Iterator[Batch]:
    """Rows, each after its number, as batches. Cells that a row lacks are empty."""
    kept = (pair for pair in numbered if query.every_row or extent(pair[1]))
    while some := list(islice(kept, limits.rows_per_batch(layout.width))):
        numbers, rows = zip(*some, strict=True)
        yield Batch(layout, {i: _column(rows, i) for i in layout.loaded}, numbers)


def _column(rows: Iterable[Sequence[Any]], position: int) -> list[Any]:
    cells = (row[position] if position < len(row) else "" for row in rows)
    return [
        "" if type(cell) is str and cell[:1] == "=" and PICTURE.fullmatch(cell) else cell
        for cell in cells
    ]
