"""A summary as a web page: what its template and its script are given."""

import os
from base64 import b64encode
from collections.abc import Mapping
from io import BytesIO
from typing import Any

from fastseg._base.extras import require
from fastseg._display import page
from fastseg._display.captions import Captions, Language
from fastseg._display.plots import fonts
from fastseg._display.private import masked
from fastseg._display.summary_tables import Shown, early_and_late, rate
from fastseg._display.text import group_name, visible

SCRIPTS = ("elements.js", "detail.js", "summary.js", "search.js", "keys.js")


def save(
    path: str | os.PathLike[str], summary: Any, title: str | None, language: Language | None
) -> None:
    shown: Shown = summary._shown
    say, trends = Captions(language), {x.word: x.rates for x in summary.rising + summary.falling}

    def details(word: str) -> list[Any]:
        sample, companions, excerpts = shown.uses.get(word, (0, [], []))
        companions = [(visible(masked(other)), texts) for other, texts in companions]
        rates = [(value, rate(value)) for value in trends.get(word, {}).values()]
        return [visible(word), shown.texts[word], (sample, companions, excerpts), rates]

    periods = [*map(group_name, next(iter(trends.values()), summary.periods))]
    page.save(
        path,
        "summary.html",
        SCRIPTS,
        say,
        title=title,
        summary=summary,
        shown=shown,
        periods=periods,
        number={word: number for number, word in enumerate(shown.texts)},
        pictures=_pictures(summary, shown),
        line=_line,
        early_and_late=early_and_late,
        data={"size": summary.documents, "periods": periods, "words": [*map(details, shown.texts)]},
    )


def _pictures(summary: Any, shown: Shown) -> dict[str, Any] | None:
    """Each as a PNG in Base64, with its words' places and its width. None without the extra."""
    try:
        for module in "matplotlib", "networkx", "wordcloud", fonts.FONT_PACKAGE:
            require(module, "plot")
    except ImportError:
        return None
    from fastseg._display.plots import summary_plots

    drawn = {}
    if shown.cloud:
        drawn["cloud"] = summary_plots.cloud(shown, None, None)
    if summary.pairs:
        drawn["network"] = summary_plots.network(summary.pairs, shown, None, None)
    pictures = {}
    for name, (picture, places) in drawn.items():
        picture.savefig(image := BytesIO(), format="png", dpi=150)
        pictures[name] = b64encode(image.getvalue()).decode(), places, picture.get_figwidth()
    return pictures


def _line(rates: Mapping[Any, float]) -> str:
    """The points of an SVG line in a box of 100 by 100, from 0 up to the highest rate."""
    last, most = len(rates) - 1, max(rates.values())
    points = ((100 * at / last, 100 - 100 * y / most) for at, y in enumerate(rates.values()))
    return " ".join(f"{x:.1f},{y:.0f}" for x, y in points)
