"""Word lists whose lines have fields: user dictionaries, main dictionaries and IDF files."""

import math
from collections.abc import Mapping
from typing import TypeAlias

from fastseg._core.dictionary.entries import Entries
from fastseg._core.dictionary.entry_reader import read_entries
from fastseg._core.dictionary.snapshot import FOUND_TERM
from fastseg._core.dictionary.word_store import WordStore
from fastseg._wordlists.fields import holds_fields, is_score
from fastseg._wordlists.headers import as_entries
from fastseg._wordlists.lines import ListLines
from fastseg._wordlists.lists import WordList, read_list

Entry: TypeAlias = tuple[str, int | None, str | None]
"""A word, its frequency and its tag."""

MAX_DIGITS = 300  # the total must fit a double
HOLDS_FIELDS = "the word seems to hold other fields; put spaces between word, frequency and tag"


def _whole_number(field: str | None, lines: ListLines) -> int | None:
    if field is None or not field.isdecimal():
        return None
    if len(field) > MAX_DIGITS:
        raise lines.error(f"a frequency has over {MAX_DIGITS} digits")
    return int(field)


def read_user_dictionary(source: WordList, encoding: str | None = None) -> Entries:
    if isinstance(source, Mapping):
        raise TypeError("a user dictionary is lines, and a mapping's values would be lost")
    lines = as_entries(read_list(source, encoding))
    damaged, suspect = [], []

    def read_line(line: str, number: int) -> Entry:
        lines.number = number
        word, written, tag = lines.fields(line)
        frequency = _whole_number(written, lines)
        if tag and is_score(tag):
            # Its count is from other text than the dictionary's, so it is no frequency.
            frequency, tag = FOUND_TERM, None
        elif written is not None and frequency is None:
            damaged.append(number)
        elif not word.isalpha() and "\t" not in line and holds_fields(word):
            suspect.append(number)
        return lines.checked(word), frequency, tag

    entries = read_entries(lines.text, read_line, False)
    lines.warn(damaged, "the frequency is no whole number, so the word gets a suggested one")
    lines.warn(suspect, HOLDS_FIELDS)
    return entries


def read_main_dictionary(source: WordList, encoding: str | None = None) -> WordStore:
    lines = as_entries(read_list(source, encoding))

    def read_line(line: str, number: int) -> Entry:
        lines.number = number
        parts = line.split()
        if "\t" not in line.rstrip() and len(parts) > 2 and parts[1].isdecimal():
            # jieba reads these from the left.
            return lines.checked(parts[0]), _whole_number(parts[1], lines), parts[2]
        word, written, tag = lines.fields(line if len(parts) > 2 else line.rstrip())
        if (frequency := _whole_number(written, lines)) is None:
            raise lines.error("a main dictionary needs a whole-number frequency after each word")
        return lines.checked(word), frequency, None if tag and is_score(tag) else tag

    entries = read_entries(lines.text, read_line, True)
    store = WordStore()
    store.total = sum(filter(None, entries.frequencies))
    if not store.total:
        raise ValueError(f"{lines.name}: a main dictionary needs a word with a frequency above 0")
    store.put_all(entries)
    store.make_compact()
    return store


def read_idf(source: WordList, encoding: str | None = None) -> dict[str, float]:
    lines = read_list(source, encoding)
    idf = {}
    for line in lines:
        try:
            word, written = line.rsplit(None, 1)
            value = float(written)
        except ValueError:
            raise lines.error("expected a word, then its IDF") from None
        if not math.isfinite(value):
            raise lines.error(f"the IDF is {value}")
        idf[lines.checked(word)] = value
    if not idf:
        raise ValueError(f"{lines.name}: the IDF table is empty")
    return idf
