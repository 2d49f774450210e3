"""Words in categories: a mapping, or files of named lines, of a table or of plain words."""

import os
import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import itemgetter
from pathlib import PurePath
from typing import Any, NamedTuple, TypeAlias

from fastseg._core.normalizing import fold_listed
from fastseg._wordlists.fields import is_numeral
from fastseg._wordlists.lists import ListLines, Path, WordLists, is_file
from fastseg._wordlists.tables import (
    CATEGORY_HEADERS,
    OTHER_HEADERS,
    WORD_HEADERS,
    Row,
    column_named,
    refuse_cells_past,
)
from fastseg._wordlists.words import FEW_LINES, SEVERAL_WORDS, read_words, words_of_file

Categories: TypeAlias = Mapping[str, WordLists] | Path | Sequence[Path]
Found: TypeAlias = Iterator[tuple[str, list[str]]]
"""Names with some of their words. A name may come again."""

NAMED_LINE = r"([^:：\t]*[^\s:：])\s*[:：](?!//|:)(.*)"
COMMENT = r"^[#＃].*|\s[#＃]\s.*|(?<=[^\s,，、;；:：])\s+[#＃].*"
SEPARATOR = r"[,，、;；|\t]"
SEPARATOR_BUT_COMMA = r"[、;；|\t]"
HEADING = r"[\[【].+[\]】]"
NUMBER_START = r"(?<!\d)(?<!\d\.)(?<!^[-−])"
NUMBER_END = r"(?!\d)(?:(?<=\d{4})|(?!\.\d*[1-9]))"  # after a year, a dot starts the month


class Cell(NamedTuple):
    """A category's words, not yet divided."""

    line: int
    name: str
    text: str


def read_categories(source: Categories, encoding: str | None = None) -> dict[str, list[str]]:
    """Each category's words, in the order given. Categories of one name are one."""
    categories: dict[str, dict[str, None]] = {}
    for name, words in _found(source, encoding):
        categories.setdefault(name, {}).update(dict.fromkeys(words))
    if not categories:
        raise ValueError("no category is given")
    return {name: list(words) for name, words in categories.items()}


def gatherer(categories: Mapping[str, list[str]]) -> Callable[[str], str | None]:
    """Gives the first category with a word anywhere in a label, in any case, width and script."""
    patterns = {
        name: re.compile("|".join(_in_label(fold_listed(word).lower() or word) for word in words))
        for name, words in categories.items()
        if words
    }

    def gather(label: str) -> str | None:
        text = fold_listed(label).lower()
        return next((name for name, pattern in patterns.items() if pattern.search(text)), None)

    for name, words in categories.items():
        for word in words:
            if (first := gather(word)) and first != name and word not in categories[first]:
                advice = f"put {name!r} before it"
                warnings.warn(f"a label with {word!r} goes to {first!r}; {advice}", stacklevel=2)
                break
    return gather


def _in_label(word: str) -> str:
    """A pattern in which a number matches only whole: 1 is in 1.0, but not in 10, 1.5 or -1."""
    before = NUMBER_START if word[0].isdecimal() else ""
    return before + re.escape(word) + (NUMBER_END if word[-1].isdecimal() else "")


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
    text = [(lines.number, line) for whole in lines if (line := re.sub(COMMENT, "", whole).strip())]
    named = [re.fullmatch(NAMED_LINE, line) for _, line in text]
    has_headings = any(match and not match[2] for match in named[:FEW_LINES])
    if not lines.is_table and (has_headings or 2 * sum(map(bool, named)) >= max(len(text), 1)):
        return _divided(lines, list(_named_lines(lines, text)), SEPARATOR)
    rows = [row for row in lines.rows() if len(row[1]) > 1 or not re.match(COMMENT, row[1][0])]
    if rows and all(re.fullmatch(NAMED_LINE, cells[0]) for _, cells in rows):
        text = [(number, "\t".join(cells)) for number, cells in rows]
        return _divided(lines, list(_named_lines(lines, text)), SEPARATOR)
    if not rows or _is_plain(lines, rows):
        return _plain_list(lines)
    cells = list(_table(lines, rows))
    # Where a cell is one word, its comma is that of a saying such as 一不做，二不休.
    hold_lists = 2 * sum(bool(re.search(SEPARATOR, cell.text)) for cell in cells) >= len(cells)
    return _divided(lines, cells, SEPARATOR if hold_lists else SEPARATOR_BUT_COMMA)


def _is_plain(lines: ListLines, rows: list[Row]) -> bool:
    """One column of words, or a dictionary, whose second column is of numbers."""
    first, wide = rows[0][1], [cells for _, cells in rows if len(cells) > 1]
    has_header = column_named(first[:1], WORD_HEADERS) is not None
    if not wide:
        return has_header or not lines.is_table
    if column_named(wide[0], CATEGORY_HEADERS) is not None:
        return False
    # Several columns of numbers under `word` mark each word's categories.
    return all(
        is_numeral(cells[1]) and not (has_header and any(map(is_numeral, cells[2:])))
        for cells in wide[has_header:]
    )


def _plain_list(lines: ListLines) -> Found:
    words = [word for word in words_of_file(lines) if not re.match(r"[#＃]+\s", word)]
    headings = [word for word in words if re.fullmatch(HEADING, word)]
    # Emoticons such as [允悲] look alike, but no word would stand under the first of them.
    if len(headings) > 1 and headings[0] == words[0] and headings[1] != words[1]:
        lines.warn_of_file(
            f"{words[0]} is read as a word; for a category, write `name: word, word`"
        )
    yield PurePath(lines.name).stem, words


def _named_lines(lines: ListLines, text: list[tuple[int, str]]) -> Iterator[Cell]:
    for lines.number, line in text:
        if not (match := re.fullmatch(NAMED_LINE, line)) or line.startswith("- "):
            raise lines.error("expected a category and its words on one line: `name: word, word`")
        yield Cell(lines.number, _unquoted(match[1]), match[2])


def _table(lines: ListLines, rows: list[Row]) -> Iterator[Cell]:
    # A title or a note above the header fills one cell.
    start = next((at for at, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), 0)
    lines.number, header = rows[start]
    body = [row for row in rows[start:] if row[1] != header]  # joined files repeat it
    word, category = column_named(header, WORD_HEADERS), column_named(header, CATEGORY_HEADERS)
    if word is not None and category is not None:
        refuse_cells_past(header, body, lines.error)
        return _pairs(lines, body, word, category)
    if word is not None or category is not None:
        raise lines.error("a table of words and their categories has the headers word and category")
    if len(header) == 1:
        lines.warn_of_file(f"{header[0]!r} is read as the category's name, and not as a word")
    return _columns(lines, header, body)


def _pairs(lines: ListLines, body: list[Row], word: int, category: int) -> Iterator[Cell]:
    padded = [(number, [*cells, *[""] * max(word, category)]) for number, cells in body]
    pairs = [Cell(number, cells[category], cells[word]) for number, cells in padded if cells[word]]
    names = [pair.name for pair in pairs if pair.name]
    # A cell that is merged down its words is saved in the first of their rows alone.
    is_merged = len(names) == len(set(names))
    above = ""
    for lines.number, name, text in pairs:
        if not (above := name or above * is_merged):
            raise lines.error(f"{text!r} has no category")
        yield Cell(lines.number, above, text)


def _columns(lines: ListLines, header: list[str], body: list[Row]) -> Iterator[Cell]:
    advice = "put each category's name above its words, or use the headers word and category"
    columns: dict[int, list[Cell]] = {at: [] for at, name in enumerate(header) if name}
    top = lines.number
    for lines.number, cells in body:
        for at, text in filter(itemgetter(1), enumerate(cells)):
            if at == 0 and not header[0] and text.isdecimal():  # the index that pandas saves
                continue
            if at not in columns:
                raise lines.error(f"{text!r} is in a column with no name; {advice}")
            columns[at].append(Cell(lines.number, header[at], text))
    lines.number = top
    for at, column in columns.items():
        if column_named([header[at]], OTHER_HEADERS) is not None:
            continue
        texts = [header[at], *(cell.text for cell in column)]
        # Such a column holds the categories of the words in another.
        if len(columns) > 1 and (texts[1:2] == texts[:1] or 2 * len(set(texts)) <= len(texts)):
            raise lines.error(f"the column under {header[at]!r} repeats itself; {advice}")
        yield from column or [Cell(top, header[at], "")]


def _divided(lines: ListLines, cells: list[Cell], separator: str) -> Found:
    """A word that looks like several is an error if most do, and else gets a warning."""
    found, several = [], []
    for lines.number, name, text in cells:
        parts = map(_unquoted, re.split(separator, text.strip().rstrip("。")))
        words = [lines.checked(word) for word in parts if word]
        several += [lines.number for word in words if _looks_like_several(word)]
        found.append((name, words))
    advice = "put 、 between words"
    if several and 2 * len(several) >= sum(len(words) for _, words in found):
        lines.number = several[0]
        raise lines.error(f"this is more than a word; {advice}, and nothing around them")
    lines.warn(sorted(set(several)), f"a phrase with a space or a sign is one word; else {advice}")
    return iter(found)


def _looks_like_several(word: str) -> bool:
    return bool(re.search(SEVERAL_WORDS, word)) or word.count("[") != word.count("]")


def _unquoted(text: str) -> str:
    return text.strip().strip('"“”').strip()
