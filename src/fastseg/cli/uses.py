"""A word's uses in the input, as rows of a table and as lines on a terminal."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from fastseg._display.text import group_name, printable
from fastseg.cli import outputs, terminal
from fastseg.cli.inputs import Passage

if TYPE_CHECKING:
    from fastseg._lookup import Sought

ROWS_PER_BATCH = 1 << 14


class Use(NamedTuple):
    file: str
    sheet: str | None
    row: int
    column: str
    group: Any
    before: str
    word: str  # as it is in the text
    after: str


def uses_in(
    passages: Iterable[Passage], sought: "Sought", context: int, threads: int | None
) -> Iterator[Use]:
    for passage in passages:
        found = [
            (row, column, start, end)
            for column, texts in passage.texts.items()
            for row, start, end in sought.uses(texts, threads)
        ]
        for row, column, start, end in sorted(found, key=lambda use: use[0]):
            label = passage.labels[row] if passage.labels else None
            text = passage.texts[column][row]
            yield Use(
                passage.file,
                passage.sheet,
                passage.rows[row],
                column,
                group_name(label) if isinstance(label, tuple) else label,
                text[max(start - context, 0) : start],
                text[start:end],
                text[end : end + context],
            )


def batches(uses: Iterator[Use], fields: list[str]) -> Iterator[list[Any]]:
    """The last may be empty."""
    while True:
        batch = list(islice(uses, ROWS_PER_BATCH))
        columns: dict[str, Any] = {name: [getattr(use, name) for use in batch] for name in fields}
        yield list((columns | {"row": array("q", columns["row"])}).values())
        if len(batch) < ROWS_PER_BATCH:
            return


def show(uses: list[Use], place: list[str], more: int) -> None:
    """A line for each use, with the words under each other."""
    from rich.cells import cell_len, set_cell_size
    from rich.console import Console
    from rich.text import Text

    places = [" ".join(group_name(getattr(use, name)) for name in place) for use in uses]
    words = [printable(use.word) for use in uses]
    room = (Console().width - max(map(cell_len, places)) - max(map(cell_len, words))) // 2 - 5

    def cropped(text: str) -> str:
        return set_cell_size(text, max(room, 10)) if cell_len(text) > max(room, 10) else text

    table = terminal.new_table()
    table.show_header = False
    table.add_column(style="dim", overflow="fold")
    table.add_column(justify="right", overflow="fold")
    table.add_column(overflow="fold")
    for use, where, word in zip(uses, places, words, strict=True):
        before = cropped(printable(use.before)[::-1])[::-1]
        after = Text.assemble((word, "bold cyan"), " ", cropped(printable(use.after)))
        table.add_row(Text(where), Text(before), after)
    footer = f"{len(uses):,} of {len(uses) + more:,} uses. {outputs.SEE_ALL}" if more else ""
    terminal.show_table(table, footer)
