"""CSV, TSV and their relatives."""

import csv
import re
import warnings
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from typing import Any

from fastseg._extras import require
from fastseg._files.errors import NeedsSetting
from fastseg._files.sources import Source
from fastseg._files.tables import grid, headers, limits
from fastseg._files.tables.batch import Batch
from fastseg._files.tables.dialect import Dialect, find_dialect
from fastseg._files.tables.query import Layout, Query
from fastseg._files.tables.quoting import ESCAPED_QUOTE, Quoting, escapes_error
from fastseg._files.text import count_lines, decode_lines, read_lines, take

SAMPLE_SIZE = 1 << 18
SAMPLE_LINES = 20 * headers.SAMPLE_ROWS


def read(source: Source, query: Query) -> Iterator[Batch]:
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
    if not (dialect.has_header or any(map(query.names_in, rows))):
        query = replace(query, header=False)
    layout, heading = headers.read_header(source.name, rows, query)
    yield grid.no_rows(layout)

    above = ends[heading.height - 1] if heading.height else 0
    newline = b"\n" if any(line.endswith(b"\n") for line in lines) else b"\r"
    body = _without_last_line_ends(chain([b"".join(lines[above:])], blocks))
    del lines, sample, rows  # they may hold a huge cell
    quoting = Quoting(dialect.delimiter, layout.width, newline, query.backslash_escapes)
    whole_rows = quoting.whole_rows if dialect.is_quoted else _numbered
    parser = _Parser(dialect, layout, query, newline, heading)
    for line, block in whole_rows(body, above + 1):
        yield from parser.parse(block, line)


def _without_marks(lines: bytes) -> bytes:
    """Joined files keep their byte-order marks."""
    return lines.removeprefix(BOM_UTF8).replace(b"\n" + BOM_UTF8, b"\n")


def _without_last_line_ends(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Empty lines at the end of a file are no rows."""
    last = b""
    for block in blocks:
        if last:
            yield last
        last = block
    if last := last.rstrip(b"\r\n"):
        yield last


def _numbered(blocks: Iterator[bytes], line: int) -> Iterator[tuple[int, bytes]]:
    for block in blocks:
        yield line, block
        line += count_lines(block)


class _Parser:
    """Parses blocks of whole rows: with Arrow, or one row at a time if some need care."""

    def __init__(
        self,
        dialect: Dialect,
        layout: Layout,
        query: Query,
        newline: bytes,
        heading: headers.Heading,
    ) -> None:
        self.dialect = dialect
        self.layout = layout
        self.query = query
        self.newline = newline
        self.heading = heading
        self.next_row = heading.height + 1
        self.warned = False
        # The start of a row that may have to be left out: a repeated heading, or a blank one.
        delimiter = re.escape(dialect.delimiter.encode())
        starts = (re.escape(cell.replace('"', '""').encode()) for cell in heading.starts)
        unwanted = rb'[ "%s]*+(?:%s)[ "]*+(?![^%s\r\n])' % (
            delimiter,
            b"|".join(starts) or b"(?!)",
            delimiter,
        )
        if not query.every_row:
            unwanted += rb'|(?:[ %s]|"")++(?![^\r\n])' % delimiter
        self.starts_unwanted = re.compile(unwanted).match
        self.has_unwanted = re.compile(b"%s(?:%s)" % (newline, unwanted)).search

    def parse(self, block: bytes, first_line: int) -> Iterator[Batch]:
        if (table := self._regular(block)) is None:
            yield from grid.batches(self.layout, self._untidy(block, first_line), self.query)
            return
        rows = range(self.next_row, self.next_row + len(table))
        self.next_row = rows.stop
        yield Batch(self.layout, dict(zip(self.layout.loaded, table.columns, strict=False)), rows)

    def _regular(self, block: bytes) -> Any:
        """The block as an Arrow table, or None if it has ragged rows or anything to leave out."""
        if self.starts_unwanted(block) or self.has_unwanted(block) or b"DISPIMG(" in block:
            return None
        try:
            table = self._read_with_arrow(block, skip_empty_lines=True)
        except require("pyarrow", "tables").ArrowInvalid:
            return None
        # More lines than rows: either cells span lines, or empty lines need their numbers.
        if self.query.every_row and len(table) < block.count(self.newline, 0, -1) + 1:
            every_line = self._read_with_arrow(block, skip_empty_lines=False)
            return table if len(table) == len(every_line) else None
        return table

    def _read_with_arrow(self, block: bytes, *, skip_empty_lines: bool) -> Any:
        pa, arrow_csv = require("pyarrow", "tables"), require("pyarrow.csv", "tables")
        names = [str(i) for i in range(self.layout.width)]
        loaded = [names[i] for i in self.layout.loaded]
        return arrow_csv.read_csv(
            pa.BufferReader(block),
            arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(block)),
            arrow_csv.ParseOptions(
                delimiter=self.dialect.delimiter,
                quote_char=self.dialect.is_quoted and '"',
                newlines_in_values=True,
                ignore_empty_lines=skip_empty_lines,
            ),
            arrow_csv.ConvertOptions(
                include_columns=loaded,
                column_types=dict.fromkeys(loaded, pa.string()),
                null_values=self.dialect.nulls,
                strings_can_be_null=True,
            ),
        )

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
                f" a cell that holds '{self.dialect.delimiter}' must be in quotes",
                "delimiter",
            )
        if size and len(row) < width and not self.warned:
            self.warned = True
            message = f"line {line} has too few cells; those that a row lacks are read as empty"
            warnings.warn(f"{self.layout.file}: {message}", stacklevel=1)
