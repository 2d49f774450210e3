"""`unit`: a long text as its paragraphs or sentences."""

import re
from collections.abc import Callable, Iterator, Sequence

from fastseg._engine.source import Passage
from fastseg._files.cells import as_list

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
    [。！？!?{CLOSERS}]*"""


def paragraphs(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line]


def sentences(text: str) -> list[str]:
    return paragraphs(re.sub(SENTENCE_END, lambda end: f"{end[0]}\n", text))


UNITS: dict[str, Callable[[str], list[str]]] = {"paragraph": paragraphs, "sentence": sentences}


def divided(passage: Passage, unit: str) -> Passage:
    """With a row for each unit. A blank row stays as one row.

    A unit stays in its own column, and the other columns of text are empty there.
    """
    pieces = list(_pieces([*map(as_list, passage.texts.values())], UNITS[unit]))
    texts = {
        name: [text if own == at else None for _, own, text in pieces]
        for at, name in enumerate(passage.texts)
    }
    # Each unit takes its cell's place, or a long cell would be written again for every one.
    rest = [(name, column) for name, column in passage.others if name not in texts]
    passage, names = passage._replace(texts={}, others=rest), [name for name, _ in passage.others]
    passage = passage.taken([row for row, _, _ in pieces])
    taken = iter(passage.others)
    others = [(name, texts[name]) if name in texts else next(taken) for name in names]
    return passage._replace(texts=texts, others=others)


def _pieces(
    columns: Sequence[Sequence[str | None]], divide: Callable[[str], list[str]]
) -> Iterator[tuple[int, int, str | None]]:
    for row, cells in enumerate(zip(*columns, strict=True)):
        found = [(row, at, text) for at, cell in enumerate(cells) for text in divide(cell or "")]
        yield from found
        if not found:
            yield row, 0, None
