"""Words in categories: a mapping, or files of named lines, of a table or of plain words."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import PurePath
from typing import Any, TypeAlias

from fastseg._wordlists.fields import is_numeral
from fastseg._wordlists.lists import ListLines, Path, WordLists, is_file
from fastseg._wordlists.tables import CATEGORY_HEADERS, WORD_HEADERS, Row, column_named
from fastseg._wordlists.words import FEW_LINES, HAN, read_words, words_of_file

Categories: TypeAlias = Mapping[str, WordLists] | Path | Sequence[Path]
Found: TypeAlias = Iterator[tuple[str, list[str]]]
"""Names with some of their words. A name may come again."""

NAMED_LINE = re.compile(r"([^:：\t]*[^\s:：])\s*[:：](?!//|:)(.*)")
COMMENT = re.compile(r"^[#＃].*|\s[#＃]\s.*|(?<=[^\s,，、;；:：])\s+[#＃].*")
COMMA = re.compile(r"[,，、;；|\t]")
SPACED = re.compile(rf"{HAN}\s+{HAN}")


def read_categories(source: Categories, encoding: str | None = None) -> dict[str, list[str]]:
    """Each category's words, in the order given. Categories of one name are one."""
    categories: dict[str, dict[str, None]] = {}
    for name, words in _found(source, encoding):
        categories.setdefault(name, {}).update(dict.fromkeys(words))
    if not categories:
        raise ValueError("no category is given")
    return {name: list(words) for name, words in categories.items()}


def _found(source: Any, encoding: str | None) -> Found:
    if isinstance(source, Mapping):
        for name, words in source.items():
            if not isinstance(name, str):
                raise TypeError(f"a category's name is text, not {name!r}")
            if isinstance(words, str) and not os.path.splitext(words)[1]:
                raise TypeError(f"the category {name!r} needs a list of words, as in [{words!r}]")
            yield name, read_words(words, encoding)
        return
    files = source if isinstance(source, list | tuple) else [source]
    for file in files:
        if not is_file(file):
            raise TypeError(
                f"categories are a mapping from name to words, or files, not {type(file).__name__}"
            )
        lines = ListLines(file, encoding)
        found = list(_read_file(lines))
        if not any(words for _, words in found):
            raise ValueError(f"{lines.name}: the list has no words")
        yield from found


def _read_file(lines: ListLines) -> Found:
    """The form is decided once, for the whole file."""
    lines.refuse_nested_data()
    text = [(lines.number, line) for whole in lines if (line := COMMENT.sub("", whole).strip())]
    named = [NAMED_LINE.fullmatch(line) for _, line in text]
    has_headings = any(match and not match[2] for match in named[:FEW_LINES])
    if not lines.is_table and (has_headings or 2 * sum(map(bool, named)) >= max(len(text), 1)):
        return _named_lines(lines, text)
    rows = [row for row in lines.rows() if len(row[1]) > 1 or not COMMENT.match(row[1][0])]
    if rows and all(NAMED_LINE.fullmatch(cells[0]) for _, cells in rows):
        return _named_lines(lines, [(number, "\t".join(cells)) for number, cells in rows])
    if not rows or _is_plain(lines, rows):
        return iter([(PurePath(lines.name).stem, words_of_file(lines))])
    return _table(lines, rows)


def _is_plain(lines: ListLines, rows: list[Row]) -> bool:
    """One column of words, or a dictionary, whose second column is of numbers."""
    if any(
        len(cells) > 1 and column_named(cells, CATEGORY_HEADERS) is not None
        for _, cells in rows[:FEW_LINES]
    ):
        return False
    seconds = [cells[1] for _, cells in rows[1:] or rows if len(cells) > 1]
    if seconds or len(rows[0][1]) > 1:
        has_word_header = column_named(rows[0][1][:1], WORD_HEADERS) is not None
        is_counted = has_word_header or is_numeral(rows[0][1][min(1, len(rows[0][1]) - 1)])
        return bool(seconds) and is_counted and all(map(is_numeral, seconds))
    return not lines.is_table or column_named(rows[0][1], WORD_HEADERS) is not None


def _named_lines(lines: ListLines, text: list[tuple[int, str]]) -> Found:
    for lines.number, line in text:
        match = NAMED_LINE.fullmatch(line)
        if not match or not (words := _words(lines, match[2])):
            raise lines.error("expected a category and its words on one line: `name: word, word`")
        yield _unquoted(match[1]), words


def _table(lines: ListLines, rows: list[Row]) -> Found:
    # A title or a note above the header fills one cell.
    start = next((at for at, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), 0)
    (lines.number, header), *body = rows[start:]
    word, category = column_named(header, WORD_HEADERS), column_named(header, CATEGORY_HEADERS)
    if word is not None and category is not None:
        return _pairs(lines, body, word, category)
    if word is not None or category is not None:
        raise lines.error("a table of words and their categories has the headers word and category")
    if len(header) == 1:
        lines.warn_of_file(f"{header[0]!r} is read as the category's name, and not as a word")
    return _columns(lines, header, body)


def _pairs(lines: ListLines, body: list[Row], word: int, category: int) -> Found:
    def cell(cells: list[str], at: int) -> str:
        return cells[at] if at < len(cells) else ""

    body = [row for row in body if cell(row[1], word)]
    names = [name for _, cells in body if (name := cell(cells, category))]
    # A cell that is merged down its words is saved in the first of their rows alone.
    is_merged = len(names) == len(list(groupby(names)))
    above = ""
    for lines.number, cells in body:
        if column_named([cell(cells, category)], CATEGORY_HEADERS) is not None and (
            column_named([cells[word]], WORD_HEADERS) is not None
        ):
            continue  # joined files repeat their header
        above = cell(cells, category) or above * is_merged
        if not above:
            raise lines.error(f"{cells[word]!r} has no category")
        for name in filter(None, map(str.strip, COMMA.split(above))):
            yield name, _words(lines, cells[word])


def _columns(lines: ListLines, header: list[str], body: list[Row]) -> Found:
    advice = "put each category's name above its words, or use the headers word and category"
    columns: dict[int, list[str]] = {at: [] for at, name in enumerate(header) if name}
    header_line = lines.number
    for lines.number, cells in body:
        for at, cell in enumerate(cells if cells != header else ()):
            if cell and at not in columns:
                raise lines.error(f"{cell!r} is in a column with no name; {advice}")
            if cell:
                columns[at] += _words(lines, cell)
    lines.number = header_line
    for at, words in columns.items():
        if not words:
            raise lines.error(f"{header[at]!r} has no words below it; {advice}")
        # Such a column holds the categories of the words in another.
        if len(columns) > 1 and 2 * len({header[at], *words}) <= len(words) + 1:
            raise lines.error(f"the column under {header[at]!r} repeats itself; {advice}")
        yield header[at], words


def _words(lines: ListLines, text: str) -> list[str]:
    words = [word for part in COMMA.split(text.strip().rstrip("。")) if (word := _unquoted(part))]
    for word in words:
        if SPACED.search(word) or word.count("[") != word.count("]") or "：" in word:
            raise lines.error(f"{word!r} is not one word; put only commas between the words")
    return list(map(lines.checked, words))


def _unquoted(text: str) -> str:
    return text.strip().strip('"“”').strip()
