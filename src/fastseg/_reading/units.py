"""`unit`: a long text as its paragraphs or sentences."""

import re
from collections.abc import Callable, Iterator, Sequence

CLOSERS = "”’」』）》】\"')"
# Latin marks end a sentence only before a space or Chinese, so 3.14 and a.com/?q=1 stay whole.
SENTENCE_END = re.compile(
    rf"""(?x)
    (?: [。！？｡] | (?<![!?]) [!?]++ (?![!-~]) | (?<=[\u4e00-\u9fff]) [!?]
      | (?<=[a-z]{{3}}) \. (?=\ +[A-Z]) | (?<=[\u4e00-\u9fff]) \. (?=\s|[\u4e00-\u9fff]) )
    [。！？!?{CLOSERS}]*"""
)


def paragraphs(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line]


def sentences(text: str) -> list[str]:
    return paragraphs(SENTENCE_END.sub(lambda end: f"{end[0]}\n", text))


UNITS: dict[str, Callable[[str], list[str]]] = {"paragraph": paragraphs, "sentence": sentences}


def divided(
    columns: Sequence[Sequence[str | None]], unit: str
) -> tuple[list[int], list[list[str | None]]]:
    """The columns with a row for each unit, and the row that each came from.

    A unit stays in its own column, and the others are empty there. A blank row stays as one row.
    """
    pieces = list(_pieces(columns, UNITS[unit]))
    texts = [[text if own == at else None for _, own, text in pieces] for at in range(len(columns))]
    return [row for row, _, _ in pieces], texts


def _pieces(
    columns: Sequence[Sequence[str | None]], divide: Callable[[str], list[str]]
) -> Iterator[tuple[int, int, str | None]]:
    for row, cells in enumerate(zip(*columns, strict=True)):
        found = [(row, at, text) for at, cell in enumerate(cells) for text in divide(cell or "")]
        yield from found
        if not found:
            yield row, 0, None
