"""Charts of ranked words, with a panel for each group."""

import math
import os
import warnings
from collections.abc import Sequence
from heapq import nlargest
from operator import index
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from fastseg._display.plots import marks
from fastseg._display.plots.fonts import Font, find_font
from fastseg._display.plots.panels import Panel, ems
from fastseg._extras import require
from fastseg._files.atomic import replacing

if TYPE_CHECKING:
    from fastseg._display.plots.picture import Picture

File: TypeAlias = str | os.PathLike[str]

FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
MAX_PANELS = 24
MAX_COLUMNS = 4
BARS, MAX_BARS = 20, 60
CLOUD_WORDS, MAX_CLOUD_WORDS = 150, 500
MEASURES = {
    "count": "Count",
    "documents": "Texts that have the word",
    "distinctive": "Log-likelihood",
    "tfidf": "TF-IDF",
    "share": "Share of the texts that have each word, with the most distinctive word first",
}


def check(path: File | None, *, cloud: bool, font: File | None) -> None:
    """Fail before the counting on what would surely fail after it."""
    if path is not None and _format(path) not in FORMATS:
        raise ValueError(
            f"{path}: unknown picture format; end the name with .{', .'.join(FORMATS)}"
        )
    with warnings.catch_warnings():
        # wordcloud turns the GIL back on where it was off, which does no harm here.
        warnings.filterwarnings("ignore", "The global interpreter lock")
        require("wordcloud" if cloud else "matplotlib", "plot")
    if font:
        Font.load(os.fspath(font))


def words_wanted(top: int | None, cloud: bool) -> int:
    """How many to rank for each panel: at most one too many, so that `draw` can say so."""
    usual, most = (CLOUD_WORDS, MAX_CLOUD_WORDS) if cloud else (BARS, MAX_BARS)
    if top is not None and index(top) < 1:
        raise ValueError(f"top must be at least 1, not {top}")
    return min(top or usual, most + 1)


def draw(
    panels: Sequence[Panel], measure: str, path: File | None, *, cloud: bool, font: File | None
) -> "Picture":
    """Draws the panels, and saves them if there is a path. `measure` names the bars' length."""
    check(path, cloud=cloud, font=font)
    from fastseg._display.plots.picture import Picture

    panels = _within_limits(panels, MAX_CLOUD_WORDS if cloud else MAX_BARS)
    if not panels:
        raise ValueError(f"{path or 'the plot'} was not drawn, because no word has a value above 0")
    face = find_font("".join(panel.text() for panel in panels), os.fspath(font) if font else None)

    rows = 2 if len(panels) == 4 else math.ceil(len(panels) / MAX_COLUMNS)
    columns = math.ceil(len(panels) / rows)
    grid = [panels[first : first + columns] for first in range(0, len(panels), columns)]
    paired = not cloud and panels[0].bars[0].elsewhere is not None
    # Each row of panels is as tall as its words need, so that all bars are equally thick.
    slots = [max(3, *(len(panel.bars) for panel in row)) for row in grid]
    longest = 0 if cloud else max(ems(bar.name()) for panel in panels for bar in panel.bars)
    width = (6 if columns == 1 else 3.6) + 0.15 * max(longest, 5)  # in inches
    heights = [0.65 * width if cloud else (0.34 if paired else 0.27) * n for n in slots]
    size = (width * columns, sum(heights) + 0.75 * len(grid) + (0.7 if paired else 0.3))

    picture = Picture(figsize=size, layout="constrained", facecolor="white")
    picture.set_layout_engine("constrained", h_pad=0.14, w_pad=0.14)
    places = picture.add_gridspec(len(grid), columns, height_ratios=heights)
    for number, panel in enumerate(panels):
        axes = picture.add_subplot(places[number])
        marks.title(axes, panel, face)
        if cloud:
            marks.cloud(axes, panel, face)
        elif paired:
            marks.paired_bars(axes, panel, face, slots[number // columns])
        else:
            marks.bars(axes, panel, face, slots[number // columns], number, MEASURES[measure])
    if paired:
        marks.legend(picture, face, MEASURES[measure])
    if path is not None:
        with replacing(os.fspath(path)) as file:
            picture.savefig(file, format=_format(path), dpi=150)
    return picture


def _within_limits(panels: Sequence[Panel], most_words: int) -> list[Panel]:
    """The largest groups that have something to show, in their own order."""
    panels = [panel for panel in panels if panel.bars]
    largest = nlargest(MAX_PANELS, range(len(panels)), key=lambda i: panels[i].size)
    if len(largest) < len(panels):
        _warn(f"the plot shows the largest {MAX_PANELS} of {len(panels):,} groups")
    if any(len(panels[i].bars) > most_words for i in largest):
        _warn(f"the plot shows at most {most_words} words of each group")
    return [panels[i]._replace(bars=panels[i].bars[:most_words]) for i in sorted(largest)]


def _format(path: File) -> str:
    return Path(path).suffix.lower().removeprefix(".")


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=4)  # at the caller of `.plot()`
