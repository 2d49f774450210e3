"""What all charts share: the checks, the grid of panels, the limits and the file."""

import math
import os
import warnings
from collections.abc import Iterable, Sequence
from heapq import nlargest
from io import BytesIO
from pathlib import Path
from typing import Any, TypeAlias

from fastseg._base.extras import require
from fastseg._display.plots.fonts import Font
from fastseg._files.atomic import replacing

require("matplotlib", "plot")  # says how to install it
from matplotlib.figure import Figure  # noqa: E402
from matplotlib.ticker import MaxNLocator  # noqa: E402

File: TypeAlias = str | os.PathLike[str]

FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
MAX_PANELS = 24
MAX_COLUMNS = 4


class Picture(Figure):
    """A Figure that a notebook displays, though pyplot knows nothing of it."""

    def _repr_png_(self) -> bytes:
        self.savefig(image := BytesIO(), format="png")
        return image.getvalue()


def check(path: File | None, *, cloud: bool, font: File | None) -> None:
    """Fail before the counting on what would surely fail after it."""
    if path is not None and _format(path) not in FORMATS:
        raise ValueError(
            f"{path}: unknown picture format; end the name with .{', .'.join(FORMATS)}"
        )
    if cloud:
        with warnings.catch_warnings():
            # wordcloud turns the GIL back on where it was off, which does no harm here.
            warnings.filterwarnings("ignore", "The global interpreter lock")
            require("wordcloud", "plot")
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


def grid(panels: int, width: float, *heights: float) -> tuple[Picture, list[Any]]:
    """The picture and its axes, from a panel's width and each row's height, or all's, in inches."""
    columns = columns_for(panels)
    heights *= math.ceil(panels / columns) // len(heights)
    size = (width * columns, sum(heights) + 0.75 * len(heights) + 0.3)
    picture = Picture(figsize=size, layout="constrained", facecolor="white")
    picture.set_layout_engine("constrained", h_pad=0.14, w_pad=0.14)
    places = picture.add_gridspec(len(heights), columns, height_ratios=heights)
    return picture, [picture.add_subplot(places[number]) for number in range(panels)]


def ticks(highest: float, steps: int) -> Iterable[float]:
    return MaxNLocator(steps, steps=[1, 2, 5, 10]).tick_values(0, highest)


def save(picture: Picture, path: File | None) -> Picture:
    if path is not None:
        with replacing(os.fspath(path)) as file:
            picture.savefig(file, format=_format(path), dpi=150)
    return picture


def _format(path: File) -> str:
    return Path(path).suffix.lower().removeprefix(".")
