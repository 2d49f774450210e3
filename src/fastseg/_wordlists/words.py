"""Lists of plain words: keep, only and stop lists."""

import re
from collections.abc import Mapping
from numbers import Number
from typing import NamedTuple

from fastseg._wordlists.fields import KNOWN_TAGS, ends_in_han, is_known_tag, is_numeral
from fastseg._wordlists.lists import ListLines, WordLists, is_file, sources_in

# Patterns with Han characters are slow to compile, so that waits for their first use.
HAN = "[㐀-鿿]"
LETTER = r"[^\W\d_]"
SEVERAL_WORDS = rf"""(?x)
    {HAN} \s* [,，、;；|:：] \s* \w | {LETTER} \s* [，、；：] \s* \w | {LETTER} [,;|] {LETTER}
    | {LETTER} [,;|:] \s* {HAN} | {LETTER} ,\d+ (,|$) | {LETTER} ,\s {LETTER} | {HAN} \s+ {HAN}
    | {HAN}{{2}} \s* [/／] \s* {HAN}{{2}} | {HAN} \.? \* $
    | ^ -\s+ \w | ^ \w{{2,}} \s* [:：,，、] $ | ^ [\[{{]? \s* ["'] \w .* ["'] [\]}},]* $"""
ONE_TO_A_LINE = "put each word alone on its line, or a tab after a phrase that is meant as it is"
FEW_LINES = 10  # so few may all end in a number by chance


class Entry(NamedTuple):
    """A line of a file, and its fields if the file is a dictionary."""

    number: int
    line: str
    word: str
    frequency: str | None
    tag: str | None


def read_words(source: WordLists, encoding: str | None = None, *, strict: bool = True) -> list[str]:
    """Without `strict`, a file that is plainly in another form gets only a warning."""
    if isinstance(source, Mapping) and not all(isinstance(n, Number) for n in source.values()):
        raise TypeError(
            "expected words, not a mapping, whose keys or values could be meant; "
            "fastseg.tally counts a mapping from categories to words"
        )
    words = []
    for part in sources_in(source):
        lines = ListLines(part, encoding)
        if is_file(part):
            words += words_of_file(lines, strict=strict)
        else:
            words += (lines.checked(_up_to_tab(line)) for line in lines)
    return words


def words_of_file(lines: ListLines, *, strict: bool = True) -> list[str]:
    """Each line of a dictionary gives its word, and any other file has a phrase on each line."""
    if strict:
        lines.refuse_nested_data()
    numbered = _word_column(lines) if lines.is_table else [(lines.number, line) for line in lines]
    entries = []  # of the lines that may be more than a word
    for lines.number, line in numbered:
        if not line.isalnum():
            entries.append(Entry(lines.number, line, *lines.fields(line)))
    size = len(numbered)
    is_dictionary = any(_is_tagged(entry, lines) for entry in entries)
    if not is_dictionary:
        several = [
            e.number for e in entries if "\t" not in e.line and re.search(SEVERAL_WORDS, e.line)
        ]
        if strict and several and 2 * len(several) >= size:
            lines.number = several[0]
            raise lines.error(f"this is more than a word; {ONE_TO_A_LINE}")
        lines.warn(several, f"the whole line is read as one word; {ONE_TO_A_LINE}")
        is_dictionary = 2 * len(several) < size and _all_have_fields(entries, size, lines)
    beside = [e.number for e in entries if e.frequency and e.tag and not is_numeral(e.frequency)]
    lines.warn(beside, "only what stands before the first tab is a word; put each on its own line")
    parts = {e.number: e.word if is_dictionary else _up_to_tab(e.line) for e in entries}
    words = []
    for lines.number, line in numbered:
        words.append(lines.checked(parts.get(lines.number, line)))
    return words


def _up_to_tab(line: str) -> str:
    return line.partition("\t")[0].rstrip()


def _is_tagged(entry: Entry, lines: ListLines) -> bool:
    """Whether it ends in a space and one of jieba's tags, as `维生素 c` is not taken to."""
    tag = entry.tag
    if tag is None or "\t" in entry.line.rstrip():
        return False
    if entry.frequency:
        return is_known_tag(tag) or lines.is_score(tag)
    return tag in KNOWN_TAGS and ends_in_han(entry.word) and (len(tag) > 1 or tag in "nv")


def _all_have_fields(entries: list[Entry], size: int, lines: ListLines) -> bool:
    """`机器学习 100` and `小米 14` look alike, so a file left in doubt gets a warning."""
    split = [entry for entry in entries if entry.word != _up_to_tab(entry.line)]
    doubtful = [entry for entry in split if "\t" not in entry.line and ends_in_han(entry.word)]
    all_have = bool(doubtful) and sum(bool(e.frequency or e.tag) for e in entries) == size > 1
    in_doubt = size < FEW_LINES if all_have else 2 * len(doubtful) > size
    if in_doubt:
        line, word = doubtful[0].line.rstrip(), doubtful[0].word
        reading = f"the word {word!r}" if all_have else "one phrase"
        lines.warn_of_file(f"{line!r} is read as {reading}; a tab after each word leaves no doubt")
    return all_have


def _word_column(lines: ListLines) -> list[tuple[int, str]]:
    """A table's only column, the one under a header such as `word`, or a dictionary's first."""
    from fastseg._wordlists.tables import WORD_HEADERS, column_named, refuse_cells_past

    rows = lines.rows()
    for start, (_, header) in enumerate(rows[:FEW_LINES], 1):
        is_header = start == 1 or len(header) > 1
        if is_header and (at := column_named(header, WORD_HEADERS)) is not None:
            refuse_cells_past(header, rows[start:], lines.error)
            column = [(n, cells[at]) for n, cells in rows[start:] if any(cells[at : at + 1])]
            if rows[start:] and not column:
                raise ValueError(f"{lines.name}: the column {header[at]!r} is empty")
            return column
    for lines.number, cells in rows:
        word, *rest = filter(None, cells)
        if rest and not (is_numeral(rest[0]) or rest[0] in KNOWN_TAGS):
            raise lines.error(
                f"{word!r} has {rest[0]!r} beside it; keep one column, or head the words `word`"
            )
    return [(number, "\t".join([*filter(None, cells)][:2])) for number, cells in rows]
