"""Results for a person at a terminal."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

from fastseg._display.text import printable
from fastseg._files.cells import as_text

MAX_CELL_LENGTH = 2000  # a screenful


def show_lines(blocks: Iterable[bytes]) -> None:
    for block in blocks:
        sys.stdout.write(printable(block.decode(), allow="\t\n"))
        sys.stdout.flush()


def show_rows(
    names: Sequence[str], rows: Iterable[Sequence[Any]], footer: str, figures: int = 0
) -> None:
    """So many columns after the first are `figures`, which go to the right."""
    from rich.text import Text

    table = new_table()
    for at, name in enumerate(names):
        side = "right" if 0 < at <= figures else "left"
        table.add_column(Text(printable(name)), overflow="fold", justify=side)
    for row in rows:
        table.add_row(*(Text(printable(_shortened(as_text(value)))) for value in row))
    show_table(table, footer)


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_CELL_LENGTH else f"{text[:MAX_CELL_LENGTH]}..."


def new_table() -> Any:
    from rich import box, table

    return table.Table(box=box.SIMPLE_HEAD, show_edge=False)


def show_table(table: Any, footer: str) -> None:
    from rich.console import Console

    if table.row_count:
        Console().print(table)
    if footer:
        Console(stderr=True).print(footer, style="dim", highlight=False)
