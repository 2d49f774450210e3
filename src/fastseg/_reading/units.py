"""`unit`: a long text as its paragraphs or sentences."""

import re
from collections.abc import Callable
from typing import Any

from fastseg._core.normalizing import read_markup
from fastseg._engine.source import Passage
from fastseg._files.cells import as_list
from fastseg._files.documents.shown import guarded
from fastseg._files.tables.json_nesting import without_key

HAN = r"\u4e00-\u9fff"
CLOSERS = "”’」』）》】\"')"
# Latin marks end a sentence only before a space or Chinese, so 3.14 and a.com/?q=1 stay whole.
SENTENCE_END = rf"""(?x)
    [。！？｡!?.]
    (?: (?<=[。！？｡])
      | (?<=[!?]) (?<![!?]{{2}}) [!?]*+ (?![!-~])
      | (?<=[{HAN}][!?])
      | (?<=[{HAN}]\.) (?=\s|[{HAN}])
      | (?<=[a-z]{{3}}\.) (?=\ +[A-Z]) )
    [。！？!?{CLOSERS}]*
    (?: [^\w\n]{{1,40}}+ (?=\n|\Z) )?  # emoji or marks that end the line are no further sentence
"""


def paragraphs(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line]


def sentences(text: str) -> list[str]:
    return paragraphs(re.sub(SENTENCE_END, lambda end: f"{end[0]}\n", text))


UNITS: dict[str, Callable[[str], list[str]]] = {"paragraph": paragraphs, "sentence": sentences}


def divided(passage: Passage, unit: str, reads_markup: bool) -> Passage:
    """With a row for each unit. A blank row stays as one row.

    A unit stays in its own column, and the other columns of text are empty there. Markup is read
    first, since `<br>` ends a paragraph, and half a tag would be counted as words.
    """
    divide = UNITS[unit]

    def units_of(cell: str) -> list[str]:
        shown = read_markup(cell) if reads_markup else cell
        return divide(cell) if shown == cell else list(map(guarded, divide(shown)))

    pieces: list[tuple[int, int, str | None]] = []  # each with its row and its column
    for row, cells in enumerate(zip(*map(as_list, passage.texts.values()), strict=True)):
        found = [(row, at, text) for at, cell in enumerate(cells) for text in units_of(cell or "")]
        pieces += found or [(row, 0, None)]
    texts = {
        name: [text if own == at else None for _, own, text in pieces]
        for at, name in enumerate(passage.texts)
    }
    # Each unit takes its cell's place, or a long cell would be written again for every one.
    others = passage.others
    for name in texts:
        others = [(own, _without(name, own, column)) for own, column in others]
    passage = passage._replace(texts={}, others=others).taken([row for row, _, _ in pieces])
    others = [(name, texts.get(name, column)) for name, column in passage.others]
    return passage._replace(texts=texts, others=others)


def _without(text_name: str, name: str, column: Any) -> Any:
    """The column without the texts, if it is theirs, or if it holds them as nested JSON."""
    if name == text_name:
        return [None] * len(column)
    if not (isinstance(column, list) and text_name.startswith(f"{name}.")):
        return column
    return [without_key(cell, text_name.removeprefix(f"{name}.")) for cell in column]
