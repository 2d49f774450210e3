"""A comparison as a chart and as a notebook's tables."""

from itertools import islice
from typing import TYPE_CHECKING

from fastseg._display import notebook, plots, text
from fastseg._display.plots import File
from fastseg._display.plots.panels import Bar, Panel
from fastseg.comparison import Comparison

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_WORDS = 100  # of each group, in a notebook


def plot(
    result: Comparison, path: File | None, top: int | None, *, cloud: bool, font: File | None
) -> "Figure":
    wanted = plots.words_wanted(max([1, *map(len, result.values())]) if top is None else top, cloud)
    panels = [
        Panel(text.group_name(label), size, size, [Bar(*row) for row in result[label][:wanted]])
        for label, size in result.documents.items()
    ]
    measure = "Share of the texts that have each word, with the most distinctive word first"
    return plots.draw(panels, measure, path, cloud=cloud, font=font)


def html(result: Comparison) -> str:
    tables = [
        notebook.table(
            f"{text.group_name(label)}: {text.number_of_texts(result.documents[label])}",
            ["word", "score", "share", "elsewhere"],
            (
                [word, text.figure(score), *map(text.percent, shares)]
                for word, score, *shares in words[:MAX_WORDS]
            ),
        )
        for label, words in islice(result.items(), notebook.MAX_GROUPS)
    ]
    return notebook.side_by_side(tables, len(result))
