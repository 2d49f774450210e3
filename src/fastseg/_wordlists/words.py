"""Lists of plain words: keep, only and stop lists."""

import re
from collections.abc import Mapping
from numbers import Number

from fastseg._wordlists.fields import KNOWN_TAGS, ends_in_han, is_known_tag, is_score
from fastseg._wordlists.headers import as_entries
from fastseg._wordlists.lines import ListLines
from fastseg._wordlists.lists import WordLists, is_file, read_list, sources_in

# Patterns with Han characters are slow to compile, so that waits for their first use.
HAN = "[㐀-鿿]"
LETTER = r"[^\W\d_]"
SEVERAL_WORDS = rf"""(?x)
    {HAN} \s* [,，、;；|:：] \s* \w | {LETTER} \s* [，、；：] \s* \w | {LETTER} [,;|] {LETTER}
    | {LETTER} [,;|:] \s* {HAN} | {LETTER} ,\d+ (,|$) | {LETTER} ,\s {LETTER} | {HAN} \s+ {HAN}
    | {HAN}{{2}} \s* [/／] \s* {HAN}{{2}} | {HAN} \.? \* $ | {HAN} \s* (=>?|->|→) \s* \w
    | ^ -\s+ \w | ^ \w{{2,}} \s* [:：,，、] $ | ^ [\[{{]? \s* ["'“「] \w .* ["'”」] [\]}},]* $"""
ADVICE = "put each word alone on its line, or a tab after a phrase that is meant as it is"
ADVICE_FOR_TABLES = "give each word a row, and keep one column or head the words `word`"
FEW_LINES = 10  # so few may all end in a number by chance


def read_words(source: WordLists, encoding: str | None = None, *, strict: bool = True) -> list[str]:
    """Without `strict`, a file that can mean two things gets only a warning."""
    if isinstance(source, Mapping) and not all(isinstance(n, Number) for n in source.values()):
        raise TypeError(
            "expected words, not a mapping, whose keys or values could be meant; "
            "fastseg.tally counts a mapping from categories to words"
        )
    words = []
    for part in sources_in(source):
        lines = read_list(part, encoding)
        if is_file(part):
            words += words_of_file(lines, strict=strict)
        else:
            words += (lines.checked(_up_to_tab(line)) for line in lines)
    return words


def words_of_file(lines: ListLines, *, strict: bool = True) -> list[str]:
    """Each line of a dictionary gives its word, and any other file has a phrase on each line."""
    if strict:
        lines.refuse_other_formats()
    texts = as_entries(lines).numbered()
    spaced = (n for n, line in texts.items() if not (line.isalnum() or "\t" in line.strip()))
    fields = {number: lines.fields(texts[number]) for number in spaced}
    is_dictionary = any(_is_tagged(*each) for each in fields.values())
    if not is_dictionary:
        several = [n for n, line in texts.items() if _holds_several(line, lines.is_table)]
        report_several(lines, several, list(texts), strict)
        divided = [n for n, (_, *rest) in fields.items() if any(rest) and "\t" not in texts[n]]
        # `机器学习 100` and `小米 14` look alike.
        doubtful = [number for number in divided if ends_in_han(fields[number][0])]
        is_dictionary = bool(doubtful) and len(divided) == len(texts)
        cause = "this may be a phrase, or a word and its fields; put a tab after the word"
        if strict and is_dictionary and len(texts) < FEW_LINES:
            raise lines.error(f"{cause} or the phrase", doubtful[0])
        counted = [number for number in doubtful if fields[number][1] and not is_dictionary]
        lines.warn(counted, f"{cause}, or it is read as a phrase")
    words = []
    for lines.number, line in texts.items():
        has_fields = is_dictionary and lines.number in fields
        words.append(lines.checked(fields[lines.number][0] if has_fields else _up_to_tab(line)))
    return words


def report_several(lines: ListLines, several: list[int], every: list[int], strict: bool) -> None:
    """Warns of the lines that look like several words, which may be sayings: 一不做，二不休. It is
    an error if a text file starts with one, or if every line but a title is one.
    """
    advice = ADVICE_FOR_TABLES if lines.is_table else ADVICE
    is_first = several[:1] == every[:1] and not lines.is_table
    if strict and several and (is_first or several in (every, every[1:])):
        raise lines.error(f"this may be one phrase or several words; {advice}", several[0])
    lines.warn(several, f"this is read as one word, up to any tab; {advice}")


def has_label(cells: list[str]) -> bool:
    """Whether what stands beside the word is neither a number nor a tag."""
    beside = "".join([*filter(None, cells)][1:2])
    return bool(beside) and not (re.match(r"[-+.]?\d", beside) or is_known_tag(beside))


def _holds_several(line: str, is_table: bool) -> bool:
    """In a text file, a tab ends a phrase that is meant as it is, and a tag may follow."""
    if line.isalnum():
        return False
    cells = line.split("\t")
    if (is_table or len(cells) > 2) and has_label(cells):
        return True
    return (is_table or len(cells) == 1) and bool(re.search(SEVERAL_WORDS, cells[0]))


def _is_tagged(word: str, frequency: str | None, tag: str | None) -> bool:
    """Whether the line ends in one of jieba's tags, as `维生素 c` is not taken to."""
    if tag and frequency:
        return is_known_tag(tag) or is_score(tag)
    return tag in KNOWN_TAGS and ends_in_han(word) and (len(tag) > 1 or tag in "nv")


def _up_to_tab(line: str) -> str:
    return line.partition("\t")[0].rstrip()
