"""How a text table is written, and the guess at that from its first lines."""

import csv
from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

from fastseg._files.tables.grid import extent
from fastseg._files.tables.headers import SAMPLE_ROWS, find_header
from fastseg._files.tables.query import Query

HIVE = "\x01"
NO_DELIMITER = "\x1f"  # for a single column, whose commas are text


class Dialect(NamedTuple):
    delimiter: str

    @property
    def is_hive(self) -> bool:
        """Hive writes no quotes and no header."""
        return self.delimiter == HIVE

    @property
    def nulls(self) -> list[str]:
        """What stands for a missing value, as Hive, MySQL and PostgreSQL write one."""
        return [r"\N"] if self.delimiter in (HIVE, "\t") else []

    def reader(self, lines: Iterable[str], **options: Any) -> Any:
        quoting: Any = csv.QUOTE_NONE if self.is_hive else csv.QUOTE_MINIMAL
        return csv.reader(lines, delimiter=self.delimiter, quoting=quoting, **options)

    def first_rows(self, lines: list[str], query: Query) -> tuple[list[list[str]], list[int]]:
        """The first rows, and the line on which each ends."""
        escape = "\\" if query.backslash_escapes else None
        rows = self.reader(lines, skipinitialspace=self.delimiter != " ", escapechar=escape)
        numbered = [(row, rows.line_num) for row in islice(rows, SAMPLE_ROWS)]
        return [row for row, _ in numbered], [line for _, line in numbered]


def find_dialect(lines: list[str], suffix: str, query: Query) -> Dialect:
    if query.delimiter:
        return Dialect(query.delimiter)
    usual = ",;\t|" if suffix == ".csv" else "\t,;|"  # a tie goes to the earlier
    present = [HIVE for line in lines[:1] if HIVE in line]  # Hive puts no title above a table
    present += [delimiter for delimiter in usual if any(delimiter in line for line in lines)]
    return max(map(Dialect, [*present, NO_DELIMITER]), key=lambda each: _fit(lines, each, query))


def _fit(lines: list[str], dialect: Dialect, query: Query) -> tuple[int, bool, float]:
    """How many wanted names a dialect shows, whether it makes a table, and how even a one."""
    rows, _ = dialect.first_rows(lines, query)
    if not (filled := [row for row in rows if extent(row)]):
        return 0, False, 0
    header = rows[find_header(rows, query)]
    names = query.names_in(header) if query.header else 0
    if dialect.delimiter == NO_DELIMITER:
        return names, True, 0
    splits_most = 2 * sum(len(row) > 1 for row in filled) > len(filled)
    heads_the_file = query.header and header is filled[0]
    is_table = len(header) > 1 and (names > 0 or splits_most or heads_the_file)
    return names, is_table, sum(len(row) == len(header) for row in filled) / len(filled)
