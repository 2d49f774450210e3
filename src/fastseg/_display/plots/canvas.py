"""What all charts share: the checks, the grid of panels, the limits and the file."""

import math
import os
import warnings
from collections.abc import Sequence
from heapq import nlargest
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from fastseg._base.extras import require
from fastseg._display.plots.fonts import Font
from fastseg._files.atomic import replacing

if TYPE_CHECKING:
    from fastseg._display.plots.picture import Picture

File: TypeAlias = str | os.PathLike[str]

FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
MAX_PANELS = 24
MAX_COLUMNS = 4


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


def largest(sizes: Sequence[float], most: int, what: str) -> list[int]:
    """The positions of the `most` largest, in their own order."""
    if len(sizes) > most:
        message = f"the plot shows the largest {most} of {len(sizes):,} {what}"
        warnings.warn(message, stacklevel=4)  # at the caller of `.plot()`
    return sorted(nlargest(most, range(len(sizes)), key=sizes.__getitem__))


def columns_for(panels: int) -> int:
    rows = 2 if panels == 4 else math.ceil(panels / MAX_COLUMNS)
    return math.ceil(panels / rows)


def grid(panels: int, width: float, heights: Sequence[float]) -> "tuple[Picture, list[Any]]":
    """The picture and its axes. A panel's width and each row's height are in inches."""
    from fastseg._display.plots.picture import Picture

    columns = columns_for(panels)
    size = (width * columns, sum(heights) + 0.75 * len(heights) + 0.3)
    picture = Picture(figsize=size, layout="constrained", facecolor="white")
    picture.set_layout_engine("constrained", h_pad=0.14, w_pad=0.14)
    places = picture.add_gridspec(len(heights), columns, height_ratios=heights)
    return picture, [picture.add_subplot(places[number]) for number in range(panels)]


def save(picture: "Picture", path: File | None) -> "Picture":
    if path is not None:
        with replacing(os.fspath(path)) as file:
            picture.savefig(file, format=_format(path), dpi=150)
    return picture


def _format(path: File) -> str:
    return Path(path).suffix.lower().removeprefix(".")
