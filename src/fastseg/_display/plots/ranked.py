"""Charts of ranked words, with a panel for each group and one scale for all."""

import warnings
from collections.abc import Sequence
from operator import index
from typing import Any

from fastseg._display.captions import Captions, Language, Names
from fastseg._display.order import in_order
from fastseg._display.paths import without_folders
from fastseg._display.plots import canvas, marks
from fastseg._display.plots.canvas import File, Picture
from fastseg._display.plots.fonts import Font, find_font
from fastseg._display.plots.panels import Bar, Panel, ems
from fastseg._display.text import figure, percent

BARS, MAX_BARS = 20, 60
CLOUD_WORDS, MAX_CLOUD_WORDS = 150, 500
NAMED_WITHOUT_WORDS = 6
MEASURES = {
    "count": ("Count", "词频"),
    "documents": ("Texts that have the word, and their share", "含该词的文本数及占比"),
    "distinctive": ("Log-likelihood", "对数似然比"),
    "tfidf": ("TF-IDF", "TF-IDF"),
    "share": (
        "Share of the texts that have each word, with the most distinctive word first",
        "含该词的文本占比，最有区分度的词在前",
    ),
}


def words_wanted(top: int | None, cloud: bool) -> int:
    """How many to rank for each panel: at most one too many, so that `draw` can say so."""
    usual, most = (CLOUD_WORDS, MAX_CLOUD_WORDS) if cloud else (BARS, MAX_BARS)
    if top is not None and index(top) < 1:
        raise ValueError(f"top must be at least 1, not {top}")
    return min(top or usual, most + 1)


def draw(
    panels: Sequence[Panel],
    measure: str,
    path: File | None,
    *,
    cloud: bool,
    font: File | None,
    names: Names = (),
    within: Sequence[int] = (),
    language: Language | None = None,
) -> Picture:
    """Draws the panels, and saves them if there is a path. `measure` is one of `MEASURES`."""
    canvas.check(path, cloud=cloud, font=font)
    say = Captions(language)
    by_label = {panel.label: panel for panel in panels}
    short = without_folders(by_label, names)
    panels = [by_label[label]._replace(label=short[label]) for label in in_order(by_label, within)]
    footnote = _without_words([say.group(p.label, names) for p in panels if not p.bars], say)
    panels = [panel for panel in panels if panel.bars]
    if not panels and measure != "share":  # for a comparison, no words is an answer
        raise ValueError(f"{path or 'the plot'} was not drawn, because no word has a value above 0")
    shown = canvas.largest([panel.size for panel in panels], canvas.MAX_PANELS, "groups")
    most = MAX_CLOUD_WORDS if cloud else MAX_BARS
    if any(len(panels[i].bars) > most for i in shown):
        warnings.warn(f"the plot shows at most {most} words of each group", stacklevel=3)
    panels = [panels[i]._replace(bars=panels[i].bars[:most]) for i in shown]

    titles = [say.group(panel.label, names) for panel in panels]
    words = [bar.name() for panel in panels for bar in panel.bars]
    caption = say(*MEASURES[measure])
    face = find_font("".join([*titles, *words, caption, footnote]), font)
    paired = measure == "share" and not cloud
    picture, places = _grid(panels, cloud, paired)
    for axes, panel, title in zip(places, panels, titles, strict=True):
        size = "" if panel.documents is None else say.texts(panel.documents)
        marks.title(axes, title, size, face)
        if cloud:  # backwards, so that of two words shortened alike the larger wins
            marks.cloud(axes, {bar.name(): bar.value for bar in reversed(panel.bars)}, face)
    if panels and paired:
        _paired_bars(places, panels, face)
        keys = [say("In the group", "本组"), say("In the other groups", "其他组")]
        marks.legend(picture, caption, keys, [marks.HERE, marks.ELSEWHERE], face)
    elif not cloud and panels:
        _bars(places, panels, face, caption)
    if footnote:
        marks.footnote(picture, footnote, face)
    return canvas.save(picture, path)


def _without_words(titles: list[str], say: Captions) -> str:
    if not titles:
        return ""
    some = say(", ", "、").join(map(marks.short_title, titles[:NAMED_WITHOUT_WORDS]))
    if (more := len(titles) - NAMED_WITHOUT_WORDS) > 0:
        some += say(f" and {more:,} more", f" 等 {len(titles):,} 组")
    return say(f"No words to show for {some}", f"没有可列出的词：{some}")


def _slots(panels: Sequence[Panel]) -> list[int]:
    """Each row of panels is as tall as its words need, so that all bars are equally thick."""
    columns = canvas.columns_for(len(panels))
    rows = (panels[first : first + columns] for first in range(0, len(panels), columns))
    return [max(3, *(len(panel.bars) for panel in row)) for row in rows]


def _grid(panels: Sequence[Panel], cloud: bool, paired: bool) -> tuple[Picture, list[Any]]:
    if not panels:
        picture, [axes] = canvas.grid(1, 7, 0.1)
        axes.remove()
        return picture, []
    longest = 0 if cloud else max(ems(bar.name()) for panel in panels for bar in panel.bars)
    width = (6 if len(panels) == 1 else 3.6) + 0.15 * max(longest, 5)
    heights = [0.65 * width if cloud else (0.34 if paired else 0.27) * n for n in _slots(panels)]
    return canvas.grid(len(panels), width, *heights)


def _bars(places: list[Any], panels: Sequence[Panel], font: Font, caption: str) -> None:
    def length(bar: Bar) -> float:
        return bar.value if bar.share is None else bar.share

    def label(bar: Bar) -> str:
        return figure(bar.value) + ("" if bar.share is None else f" ({percent(bar.share)})")

    every = [bar for panel in panels for bar in panel.bars]
    for number, (axes, panel) in enumerate(zip(places, panels, strict=True)):
        marks.bars(axes, [*map(length, panel.bars)], [*map(label, panel.bars)], number, font)
        axes.set_xlabel(caption, loc="left", **font.style(9, marks.NOTE))
    _frames(places, panels, font, marks.room([*map(length, every)], [*map(label, every)]))


def _paired_bars(places: list[Any], panels: Sequence[Panel], font: Font) -> None:
    for axes, panel in zip(places, panels, strict=True):
        here = [bar.share or 0 for bar in panel.bars]
        marks.paired_bars(axes, here, [bar.elsewhere or 0 for bar in panel.bars], font)
    _frames(places, panels, font, 1.15 * max(bar.share or 0 for p in panels for bar in p.bars))


def _frames(places: list[Any], panels: Sequence[Panel], font: Font, scale: float) -> None:
    slots, columns = _slots(panels), canvas.columns_for(len(panels))
    for number, (axes, panel) in enumerate(zip(places, panels, strict=True)):
        marks.frame(axes, [bar.name() for bar in panel.bars], slots[number // columns], scale, font)
