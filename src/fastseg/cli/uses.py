"""A word's uses in the input, as rows of a table and as lines on a terminal."""

import sys
from array import array
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

from fastseg._display.text import group_name, printable, visible
from fastseg._files.cells import as_list
from fastseg._files.writers import Table
from fastseg._methods.concordance import Concordance, Texts
from fastseg.cli import outputs, terminal
from fastseg.cli.inputs import Passage

PLACES = ("file", "sheet", "row", "column", "group")
HOLDERS_SHOWN = 10


def texts_of(passage: Passage, places: Sequence[str]) -> Texts:
    """The cells row by row, which is the order of the uses."""
    cells, *others = passage.texts.values()
    if others:
        cells = [cell for row in zip(*map(as_list, [cells, *others]), strict=True) for cell in row]
    return Texts(cells, partial(_places, passage, places))


def _places(passage: Passage, places: Sequence[str], cells: Sequence[int]) -> list[Any]:
    names = list(passage.texts)
    rows = [cell // len(names) for cell in cells]
    labels = [passage.labels[row] for row in rows] if passage.labels else []
    columns = {
        "file": [passage.file] * len(cells),
        "sheet": [passage.sheet] * len(cells),
        "row": array("q", [passage.rows[row] for row in rows]),
        "column": [names[cell % len(names)] for cell in cells],
        "group": [group_name(label) if isinstance(label, tuple) else label for label in labels],
    }
    return [columns[name] for name in places]


def first(batches: Iterator[list[Any]], count: int | None) -> Iterator[list[Any]]:
    """With only the first `count` uses. No more is read than those need."""
    left = count or sys.maxsize
    for batch in batches:
        yield batch if len(batch[-1]) <= left else [column[:left] for column in batch]
        if (left := left - len(batch[-1])) <= 0:
            return


def table(places: Sequence[str], batches: Iterator[list[Any]], unit: str) -> Table:
    """`unit` is the name of the column of row numbers."""
    names = [*places, "before", "word", "after"]
    empty = [array("q") if name == "row" else [] for name in names]  # a table needs one batch
    return Table([unit if name == "row" else name for name in names], chain([empty], batches))


def remark(word: str, found: Concordance) -> str:
    """What there is to say beside the uses, if anything."""
    commonest = found.holders.most_common(HOLDERS_SHOWN)
    holders = ", ".join(f"{visible(other)} ({count:,})" for other, count in commonest)
    if rest := len(found.holders) - len(commonest):
        uses = found.holders.total() - sum(count for _, count in commonest)
        holders += f" and {rest:,} more ({uses:,})"
    if found.uses:
        return holders and f"other words hold '{word}', and are counted apart: {holders}"
    said = f"'{word}' is not among the words that are counted"
    if holders:
        said += f", but these hold it: {holders}"
    if len(parts := [part for part in found.parts if part.strip()]) > 1:
        said += f"; alone it is cut as {' / '.join(parts)}, unless a --keep list has it"
    return said


def show(uses: list[tuple[Any, ...]], total: int) -> None:
    """A line for each use, with the words under each other."""
    from rich.cells import cell_len, set_cell_size
    from rich.console import Console
    from rich.text import Text

    places = [" ".join(map(group_name, use[:-3])) for use in uses]
    words = [printable(use[-2]) for use in uses]
    room = (Console().width - max(map(cell_len, places)) - max(map(cell_len, words))) // 2 - 5

    def cropped(text: str) -> str:
        return set_cell_size(text, max(room, 10)) if cell_len(text) > max(room, 10) else text

    lines = terminal.new_table()
    lines.show_header = False
    lines.add_column(style="dim", overflow="fold")
    lines.add_column(justify="right", overflow="fold")
    lines.add_column(overflow="fold")
    for (*_, before, _, after), where, word in zip(uses, places, words, strict=True):
        left = cropped(printable(before)[::-1])[::-1]
        right = Text.assemble((word, "bold cyan"), " ", cropped(printable(after)))
        lines.add_row(Text(where), Text(left), right)
    footer = f"{len(uses):,} of {total:,} uses. {outputs.SEE_ALL}" if len(uses) < total else ""
    terminal.show_table(lines, footer)
