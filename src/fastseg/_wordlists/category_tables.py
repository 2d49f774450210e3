"""Categories in a table, which has a row for each word or a column for each category."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from fastseg._files.errors import errors_in
from fastseg._files.tables.query import choose, listing
from fastseg._wordlists import headers
from fastseg._wordlists.lines import ListLines, Row
from fastseg._wordlists.words import SEVERAL_WORDS, report_several

Found: TypeAlias = Iterator[tuple[str, list[str]]]
"""Names with some of their words. A name may come again."""

SEPARATOR = r"[、;；|\t]|(?<=[」』”])\s*(?=[「『“])"
QUOTED = r"""["'“‘「『]([^"”」』]+)["'”’」』]"""
BRACKETED = r"^[【（(《〈{<`*].*[】）)》〉}>`*]$|^\[[^\]]*$|^[\"“「『]"
MIN_DISTINCT = 0.9  # of the words in a category's column; a column of labels repeats more
COLUMNS_OR_ROWS = (
    "each column may be a category, or else each row may name one. For columns, end each name "
    "in the first row with a colon. For rows, head two columns `word` and `category`, or write "
    "lines of `name: word, word`"
)


class Cell(NamedTuple):
    """A category's words, not yet divided."""

    line: int
    name: str
    text: str


def pair_cells(lines: ListLines, table: headers.Table, column: str | None) -> Iterator[Cell]:
    lines.number, header = table.header
    with errors_in(lines.name):
        category = choose("column", column, header) if column else table.column(headers.CATEGORY)
    if category is None:
        names = table.category_names()
        likely = max(names, key=lambda name: any(part in name for part in headers.CATEGORY))
        raise lines.error(
            f"name the column of categories, as in --category-column {likely} or category_column= "
            f"in Python, or keep only the words; the columns are: {listing(header)}"
        )
    word = table.column(headers.WORD) or 0
    pairs = [Cell(n, cells[category], cells[word]) for n, cells in table.body if cells[word]]
    names = [pair.name for pair in pairs if pair.name]
    # A cell that is merged down its words is saved in the first of their rows alone.
    is_merged = len(names) == len(set(names))
    above = ""
    for lines.number, name, text in pairs:
        if not (above := name or above * is_merged):
            raise lines.error(f"{text!r} has no category; give it one, or delete its row")
        yield Cell(lines.number, above, text)


def column_cells(lines: ListLines, rows: list[Row]) -> Iterator[Cell]:
    # A title or a note above the header fills one cell.
    start = next((at for at, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), 0)
    lines.number, header = rows[start]
    is_marked = any(name.endswith((":", "：")) for name in header)
    if not is_marked and len(header) == 1:
        cause = f"{header[0]!r} may be the category's name or its first word"
        raise lines.error(f"{cause}; end a name with a colon, or put `word` above the words")
    if not (is_marked or _is_columns([header, *(row for _, row in rows[start:] if row != header)])):
        raise lines.error(COLUMNS_OR_ROWS)
    body = headers.table_of(lines, rows[start:]).body
    for at, name in enumerate(name.rstrip(":： ") for name in header):
        column = [Cell(number, name, row[at]) for number, row in body if row[at]]
        if headers.name_of(name) not in headers.REMARK:
            yield from column or [Cell(lines.number, name, "")]
        elif not name and (stray := [cell for cell in column if not cell.text.isdecimal()]):
            raise lines.error(f"{stray[0].text!r} is in a column with no name", stray[0].line)


def _is_columns(rows: list[list[str]]) -> bool:
    """Whether the table can't be rows such as `开心,正面` or `智能,人工智能,机器学习`."""
    names = list(map(headers.name_of, rows[0]))
    filled = [[row[at] for row in rows if any(row[at : at + 1])] for at in range(len(names))]
    columns = [each for name, each in zip(names, filled, strict=True) if name not in headers.REMARK]
    has_labels = any(len(set(column)) < MIN_DISTINCT * len(column) for column in columns)
    if has_labels or headers.CATEGORY.intersection(names):
        return False
    return (
        len(rows) > 2 * len(columns)  # as rows, it would be many categories of few words each
        or any(len(column) < len(rows) for column in columns[:2])  # such rows fill both
        or sum(map(bool, filled)) > sum(map(bool, columns))  # a column such as 序号 shows a header
        or headers.POLES.issuperset(name.removesuffix("词") for name in names)
    )


def divided(lines: ListLines, found: Iterator[Cell], *, are_lists: bool = False) -> Found:
    """Each cell's words. Where a category has several cells, a comma divides none of them, since
    it is part of a saying.
    """
    cells = list(found)
    are_lists |= len({cell.name for cell in cells}) == len(cells)
    separator = f"[,，]|{SEPARATOR}" if are_lists else SEPARATOR
    several = set()
    for lines.number, name, text in cells:
        words = []
        for word in filter(None, map(str.strip, re.split(separator, text.strip().rstrip("。")))):
            if quoted := re.fullmatch(QUOTED, word):
                word = quoted[1].strip()
            elif re.search(SEVERAL_WORDS, word) or re.search(BRACKETED, word):
                if are_lists:
                    advice = "put 、 between words and no sign around them, or quote the phrase"
                    raise lines.error(f"{word!r} may be a phrase, or words and signs; {advice}")
                several.add(lines.number)
            words.append(lines.checked(word))
        yield name, words
    report_several(lines, sorted(several), [0, *sorted({cell.line for cell in cells})], strict=True)
