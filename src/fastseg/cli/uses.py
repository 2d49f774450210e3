"""A word's uses, as lines on a terminal."""

from typing import Any

from fastseg._display.text import group_name, printable
from fastseg.cli import outputs, terminal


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
