"""CSV, TSV and their relatives."""

import csv
import warnings
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from typing import Any

from fastseg._core.tables.delimited import Splitter, occurrences
from fastseg._files.errors import NeedsSetting
from fastseg._files.sources import InputFile
from fastseg._files.tables import grid, headers, limits
from fastseg._files.tables.batch import Batch
from fastseg._files.tables.dialect import Dialect, find_dialect
from fastseg._files.tables.headers import Heading
from fastseg._files.tables.query import Layout, Query
from fastseg._files.tables.quoting import ESCAPED_QUOTE, Quoting, escapes_error
from fastseg._files.text import decode_lines, numbered, read_lines, take

SAMPLE_SIZE = 1 << 18
SAMPLE_LINES = 20 * headers.SAMPLE_ROWS


def read(source: InputFile, query: Query) -> Iterator[Batch]:
    csv.field_size_limit(2**31 - 1)  # the limit on a row is checked elsewhere
    blocks = read_lines(source, query.encoding, prompt=False, limit=limits.MAX_ROW)
    blocks = map(_without_marks, blocks)
    lines = take(blocks, SAMPLE_SIZE).splitlines(keepends=True)
    sample = decode_lines(b"".join(lines[:SAMPLE_LINES]), 1)
    dialect = find_dialect(sample, source.suffix, query)
    rows, ends = dialect.first_rows(sample, query)
    if not any(map(grid.extent, rows)):
        if any(text.strip() for text in chain(lines[len(rows) :], blocks)):
            raise ValueError(f"the first {len(rows)} rows are empty")
        return
    if dialect.is_hive and not any(map(query.names_in, rows)):
        query = replace(query, header=False)
    layout, heading = headers.read_header(source.name, rows, query)
    yield grid.no_rows(layout)

    above = ends[heading.height - 1] if heading.height else 0
    newline = b"\n" if any(line.endswith(b"\n") for line in lines) else b"\r"
    body = _without_last_line_ends(chain([b"".join(lines[above:])], blocks))
    del lines, sample, rows  # they may hold a huge cell
    quoting = Quoting(dialect.delimiter, layout.width, newline, query.backslash_escapes)
    whole_rows = numbered if dialect.is_hive else quoting.whole_rows
    parser = _Parser(dialect, layout, query, heading)
    for line, block in whole_rows(body, above + 1):
        yield from parser.parse(block, line)


def _without_marks(lines: bytes) -> bytes:
    """Joined files keep their byte-order marks."""
    lines, marked = lines.removeprefix(BOM_UTF8), b"\n" + BOM_UTF8
    return lines.replace(marked, b"\n") if occurrences(lines, marked) else lines


def _without_last_line_ends(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Empty lines at the end of a file are no rows."""
    last = b""
    for block in blocks:
        if last:
            yield last
        last = block
    if last := last.rstrip(b"\r\n"):
        yield last


class _Parser:
    """Parses blocks of whole rows: natively, or one row at a time if some need care."""

    def __init__(self, dialect: Dialect, layout: Layout, query: Query, heading: Heading) -> None:
        self.dialect, self.layout, self.query, self.heading = dialect, layout, query, heading
        self.next_row = heading.height + 1
        self.warned = False
        self.splitter = Splitter(
            dialect.delimiter.encode(),
            layout.width,
            layout.loaded,
            is_quoted=not dialect.is_hive,
            keeps_blank_rows=query.every_row,
            nulls=dialect.nulls,
            suspect_starts=heading.starts,
        )

    def parse(self, block: bytes, first_line: int) -> Iterator[Batch]:
        has_pictures = occurrences(block, b"DISPIMG(")
        cells = None if has_pictures else self.splitter.split(block, self.next_row)
        if cells is None:
            yield from grid.batches(self.layout, self._untidy(block, first_line), self.query)
            return
        self.next_row = cells.next_number
        yield grid.native_batch(self.layout, cells)

    def _untidy(self, block: bytes, first_line: int) -> Iterator[tuple[int, list[Any]]]:
        """Each row after its number. This allows for ragged rows, and knows a faulty line."""
        reader = self.dialect.reader(decode_lines(block, first_line))
        nulls = self.dialect.nulls
        line, values = first_line, 0
        for rows, number, row in zip(count(1), count(self.next_row), reader):
            if self.heading.is_repeated_in(row, number):
                line, self.next_row = first_line + reader.line_num, number + 1
                continue
            if len(row) != self.layout.width:
                self._check_ragged(row, line, block)
            values += len(row) or self.layout.width
            limits.check_density(rows, len(self.layout.loaded), values)
            line, self.next_row = first_line + reader.line_num, number + 1
            # An empty line is how a spreadsheet saves a blank cell of a lone column.
            if len(row) > 1 or grid.extent(row) or self.layout.width == 1:
                yield number, [None if cell in nulls else cell for cell in row]

    def _check_ragged(self, row: list[str], line: int, block: bytes) -> None:
        size, width = grid.extent(row), self.layout.width
        if size > width and any(cell.endswith("\\") for cell in row) and ESCAPED_QUOTE in block:
            raise escapes_error(line)
        if size > width:
            raise NeedsSetting(
                f"line {line} has {size} cells, but the table has {width} columns;"
                f" a cell that holds '{self.dialect.delimiter}' must be in quotes;"
                " if that is not the delimiter, name it with `delimiter=`"
            )
        if size and len(row) < width and not self.warned:
            self.warned = True
            message = f"line {line} has too few cells; those that a row lacks are read as empty"
            warnings.warn(f"{self.layout.file}: {message}", stacklevel=1)
