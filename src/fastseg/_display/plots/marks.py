"""What goes in a picture: titles, bars, lines, clouds and notes."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from fastseg._base.extras import require
from fastseg._display.plots.fonts import Font
from fastseg._display.plots.panels import ems, shortened
from fastseg._display.text import percent

Line = list[tuple[float, bool]]  # each point's value, and whether enough text is behind it
# Each word's left, top, width and height, as parts of its panel's.
Places = dict[str, tuple[float, float, float, float]]

COLOURS = ("#2f6690", "#c8553d", "#3a7d5c", "#7d5ba6", "#b07d12", "#52616b")
HERE, ELSEWHERE, NOTE, RULE = COLOURS[0], "#bcc3c9", "#6b7278", "#e4e7ea"
TITLE_WIDTH = 14  # in ems: what fits beside the number of texts
MAX_TITLE_LENGTH = 40
MAX_DOTS = 60  # on a line; more would run together
CLOUD_SIZE = (1000, 650)


def short_title(name: str) -> str:
    return shortened(name, MAX_TITLE_LENGTH)


def title(axes: Any, name: str, size: str, font: Font) -> None:
    axes.set_title(
        _wrapped(font.spell(short_title(name)), TITLE_WIDTH), loc="left", **font.style(13)
    )
    axes.set_title(size, loc="right", **font.style(9, NOTE))


def footnote(picture: Any, text: str, font: Font) -> None:
    text = _wrapped(font.spell(text), 6.5 * picture.get_figwidth())
    picture.supxlabel(text, x=0.14 / picture.get_figwidth(), ha="left", **font.style(10, NOTE))


def _wrapped(text: str, width: float) -> str:
    """`width` is in ems."""
    return "\n".join(textwrap.wrap(text, int(width * len(text) / max(ems(text), 1)) or 1))


def legend(
    picture: Any, caption: str, names: Sequence[str], colours: Sequence[str], font: Font
) -> None:
    patch = require("matplotlib.patches", "plot").Patch
    keys = [patch(color=colour) for colour in colours[: len(names)]]
    names = [font.spell(short_title(name)) for name in names]
    fitting = int(6.5 * picture.get_figwidth() / (max(map(ems, names), default=0) + 5))
    layout = {"loc": "upper left", "alignment": "left", "frameon": False}
    drawn = picture.legend(keys, names, title=caption, ncols=max(fitting, 1), **layout)
    for text in [drawn.get_title(), *drawn.get_texts()]:
        text.set(**font.style(10))
    # The picture grows by the legend's height, and the panels keep below it.
    panels = picture.get_figheight()
    picture.set_figheight(panels + drawn.get_window_extent().height / picture.dpi + 0.1)
    picture.get_layout_engine().set(rect=(0, 0, 1, panels / picture.get_figheight()))


def bars(axes: Any, lengths: list[float], labels: list[str], number: int, font: Font) -> None:
    drawn = axes.barh(range(len(lengths)), lengths, 0.7, color=COLOURS[number % len(COLOURS)])
    axes.bar_label(drawn, labels, padding=3, **font.style(9))


def room(lengths: list[float], labels: list[str]) -> float:
    """The scale on which all these bars and their labels fit."""
    return (max(lengths) or 1) * (1 + 0.035 * max(map(len, labels)))


def paired_bars(axes: Any, here: list[float], elsewhere: list[float], font: Font) -> None:
    """Each word's share in the group, over a thinner bar for its share elsewhere."""
    for shares, shift, thickness, colour, style in (
        (here, -0.15, 0.46, HERE, font.style(9)),
        (elsewhere, 0.24, 0.26, ELSEWHERE, font.style(7, NOTE)),
    ):
        drawn = axes.barh([i + shift for i in range(len(shares))], shares, thickness, color=colour)
        axes.bar_label(drawn, list(map(percent, shares)), padding=3, **style)


def frame(axes: Any, names: list[str], slots: int, scale: float, font: Font) -> None:
    """For bars, with room for `slots` of them."""
    axes.set_yticks(range(len(names)), list(map(font.spell, names)), **font.style(10.5))
    axes.set(xticks=[], xlim=(0, scale), ylim=(slots - 0.4, -0.6))
    _bare(axes, "left")


def lines(
    axes: Any, series: list[Line], x: Mapping[int, str], y: Mapping[float, str], font: Font
) -> None:
    """`x` and `y` are the ticks. A NaN is a gap, and the dots show a value between two gaps."""
    for line, colour in zip(series, COLOURS, strict=False):
        size = 4 if len(line) <= MAX_DOTS else 2
        style = {"color": colour, "marker": "o", "markersize": size, "clip_on": False}
        if not all(is_firm for _, is_firm in line):
            axes.plot([value for value, _ in line], linewidth=1, alpha=0.3, **style)
        axes.plot([value if is_firm else math.nan for value, is_firm in line], **style)
    axes.set_xticks(list(x), list(map(font.spell, x.values())), **font.style(9))
    axes.set_yticks(list(y), list(y.values()), **font.style(9))
    axes.set(xlim=(-0.5, len(series[0]) - 0.5), ylim=(0, max(y)))
    _bare(axes, "bottom")
    axes.tick_params("x", length=3, color=NOTE)
    axes.grid(True, axis="y", color=RULE)


def _bare(axes: Any, baseline: str) -> None:
    axes.set_facecolor("white")
    axes.grid(False)
    axes.tick_params(length=0)
    for side, spine in axes.spines.items():
        spine.set(visible=side == baseline, color=NOTE)


def cloud(axes: Any, sizes: Mapping[str, float], font: Font) -> Places:
    spelled = {font.spell(word): word for word in sizes}
    sizes = {text: sizes[word] for text, word in spelled.items()}
    width, height = CLOUD_SIZE
    words = require("wordcloud", "plot").WordCloud(
        font_path=font.path,
        width=width,
        height=height,
        max_words=len(sizes),
        max_font_size=140,
        min_font_size=10,
        margin=8,
        background_color="white",
        prefer_horizontal=1,
        color_func=lambda *_, random_state, **__: random_state.choice(COLOURS),
        random_state=0,
    )
    axes.imshow(words.generate_from_frequencies(sizes).to_image())
    axes.set_axis_off()
    return {
        spelled[text]: (x / width, y / height, ems(text) * size / width, size / height)
        for (text, _), size, (y, x), *_ in words.layout_
    }
