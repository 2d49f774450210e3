"""What goes in a panel: its title, and its bars or its cloud."""

import textwrap
from typing import Any

from fastseg._display.plots.fonts import Font
from fastseg._display.plots.panels import Panel, ems
from fastseg._display.text import figure, number_of_texts, percent
from fastseg._extras import require

COLOURS = ("#2f6690", "#c8553d", "#3a7d5c", "#7d5ba6", "#b07d12", "#52616b")
HERE, ELSEWHERE, NOTE = COLOURS[0], "#bcc3c9", "#6b7278"
TITLE_WIDTH = 14  # in ems: what fits beside the number of texts
CLOUD_SIZE = (1000, 650)


def title(axes: Any, panel: Panel, font: Font) -> None:
    name = font.spell(panel.name())
    lines = textwrap.wrap(name, int(TITLE_WIDTH * len(name) / max(ems(name), 1)) or 1)
    axes.set_title("\n".join(lines), loc="left", **font.style(13))
    if panel.documents is not None:
        axes.set_title(number_of_texts(panel.documents), loc="right", **font.style(9, NOTE))


def bars(axes: Any, panel: Panel, font: Font, slots: int, number: int, measure: str) -> None:
    values = [bar.value for bar in panel.bars]
    labels = [
        figure(bar.value) + ("" if bar.share is None else f" ({percent(bar.share)})")
        for bar in panel.bars
    ]
    drawn = axes.barh(range(len(values)), values, 0.7, color=COLOURS[number % len(COLOURS)])
    axes.bar_label(drawn, labels, padding=3, **font.style(9))
    axes.set_xlabel(measure, loc="left", **font.style(9, NOTE))
    _frame(axes, panel, font, slots, max(values) * (1 + 0.035 * max(map(len, labels))))


def paired_bars(axes: Any, panel: Panel, font: Font, slots: int) -> None:
    """Each word's share in the group, over a thinner bar for its share elsewhere."""
    here = [bar.share or 0 for bar in panel.bars]
    elsewhere = [bar.elsewhere or 0 for bar in panel.bars]
    for shares, shift, thickness, colour, style in (
        (here, -0.15, 0.46, HERE, font.style(9)),
        (elsewhere, 0.24, 0.26, ELSEWHERE, font.style(7, NOTE)),
    ):
        drawn = axes.barh([i + shift for i in range(len(shares))], shares, thickness, color=colour)
        axes.bar_label(drawn, list(map(percent, shares)), padding=3, **style)
    _frame(axes, panel, font, slots, max(here) * 1.15)


def legend(picture: Any, font: Font, measure: str) -> None:
    patch = require("matplotlib.patches", "plot").Patch
    keys = [patch(color=HERE), patch(color=ELSEWHERE)]
    names = ["In the group", "In all other groups"]
    layout = {"loc": "outside upper left", "alignment": "left", "ncols": 2, "frameon": False}
    drawn = picture.legend(keys, names, title=measure, **layout)
    for text in [drawn.get_title(), *drawn.get_texts()]:
        text.set(**font.style(10))


def _frame(axes: Any, panel: Panel, font: Font, slots: int, length: float) -> None:
    names = [font.spell(bar.name()) for bar in panel.bars]
    axes.set_yticks(range(len(names)), names, **font.style(10.5))
    axes.set(xticks=[], xlim=(0, length), ylim=(slots - 0.4, -0.6), facecolor="white")
    axes.grid(False)
    axes.tick_params(length=0)
    axes.spines[["top", "right", "bottom"]].set_visible(False)
    axes.spines["left"].set_color(NOTE)


def cloud(axes: Any, panel: Panel, font: Font) -> None:
    # Backwards, so that of two words shortened alike the larger wins.
    sizes = {font.spell(bar.name()): bar.value for bar in reversed(panel.bars)}
    width, height = CLOUD_SIZE
    placer = require("wordcloud", "plot").WordCloud(
        font_path=font.path,
        width=width,
        height=height,
        max_words=len(sizes),
        max_font_size=140,
        min_font_size=10,
        margin=8,
        prefer_horizontal=1,
        color_func=lambda *_, random_state, **__: random_state.choice(COLOURS),
        random_state=0,
    )
    # wordcloud only places the words, since it would draw them in a collection's first face.
    image = require("PIL.Image", "plot").new("RGB", CLOUD_SIZE, "white")
    pen, fonts = require("PIL.ImageDraw", "plot").Draw(image), require("PIL.ImageFont", "plot")
    for (word, _), size, (y, x), _, colour in placer.generate_from_frequencies(sizes).layout_:
        pen.text((x, y), word, colour, fonts.truetype(font.path, size, font.index), anchor="lt")
    axes.imshow(image)
    axes.set_axis_off()
