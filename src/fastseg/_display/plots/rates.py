"""Each category's rate across the groups, on one scale: lines for periods, and else bars."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from fastseg._display.captions import Captions, Language, Names
from fastseg._display.paths import without_folders
from fastseg._display.plots import canvas, marks
from fastseg._display.plots.canvas import File, Picture
from fastseg._display.plots.fonts import Font, find_font
from fastseg._display.plots.panels import ems
from fastseg._display.text import group_name, percent

Rates: TypeAlias = dict[str, list[float]]  # by name. Where there is no text, the rate is NaN

MAX_BARS = 40
MAX_LINES = len(marks.COLOURS)
FEW_TEXTS, FEW_WORDS = 30, 1000  # in a period
WORDS = 10_000  # that a rate of uses is in


def draw(
    labels: Sequence[Any],
    sizes: Sequence[int],
    counts: Mapping[str, Sequence[int]],
    path: File | None,
    *,
    documents: bool,
    names: Names = (),
    period: int | None = None,
    font: File | None = None,
    language: Language | None = None,
) -> Picture:
    """Each label has a size, and a count in each category: of texts with `documents`, or of words.

    `period` is the position of the part of each label that is a period, if any is.
    """
    canvas.check(path, cloud=False, font=font)
    if not any(sizes) or not counts:
        raise ValueError(f"{path or 'the plot'} was not drawn, because nothing was counted")
    say, categories = Captions(language), list(counts)
    unit = 1 if documents else WORDS
    rates = {
        group_name(categories[i]): [
            unit * count / size if size else math.nan
            for count, size in zip(counts[categories[i]], sizes, strict=True)
        ]
        for i in canvas.largest([*map(sum, counts.values())], canvas.MAX_PANELS, "categories")
    }
    caption = say(f"Uses in {WORDS:,} words", "每万词出现次数")
    if documents:
        caption = say("Share of the texts that have any of the words", "含该类词的文本占比")
    short = without_folders(labels, names)
    labels = [short[label] for label in labels]
    titles = [say.group(label, names) for label in labels]
    face = find_font("".join([caption, *rates, *titles]), font)

    def amount(size: int) -> str:
        return say.texts(size) if documents else say(f"{size:,} words", f"{size:,} 词")

    # A rate that rests on one short text can dwarf the rest, so its base must show.
    if period is None:
        rows = canvas.largest(sizes, MAX_BARS, "groups")
        rates = {name: [values[row] for row in rows] for name, values in rates.items()}
        groups = [f"{marks.short_title(titles[row])} · {amount(sizes[row])}" for row in rows]
        return canvas.save(_bars(groups, rates, documents, caption, face), path)
    periods, series = _by_period(labels, sizes, period, names, say)
    series = [series[i] for i in canvas.largest([s[1] for s in series], MAX_LINES, "groups")]
    few = min(FEW_TEXTS if documents else FEW_WORDS, max(sizes) // 10)

    def line(values: list[float], rows: dict[Any, int]) -> marks.Line:
        found = [rows.get(each) for each in periods]
        return [(math.nan, True) if i is None else (values[i], sizes[i] >= few) for i in found]

    panels = {
        category: {name: line(values, rows) for name, _, rows in series}
        for category, values in rates.items()
    }
    if len(series) == 1 and len(rates) <= MAX_LINES:  # the categories can share a panel
        [(name, _, _)] = series
        panels = {name: {category: lines[name] for category, lines in panels.items()}}
    picture = _lines([*map(group_name, periods)], panels, documents, caption, face)
    if any(0 < size < few for size in sizes):
        note = say(
            f"Faint points rest on under {amount(few)}", f"浅色的点样本较少，不足 {amount(few)}"
        )
        marks.footnote(picture, note, face)
    return canvas.save(picture, path)


def _by_period(
    labels: Sequence[Any], sizes: Sequence[int], period: int, names: Names, say: Captions
) -> tuple[list[Any], list[tuple[str, int, dict[Any, int]]]]:
    """The periods, and for each value of the other groupings its name, size and row by period.

    Texts without a date have no place on a line.
    """
    rows: dict[Any, dict[Any, int]] = {}
    totals: Counter[Any] = Counter()
    for row, label in enumerate(labels):
        parts = list(label) if isinstance(label, tuple) else [label]
        if (when := parts.pop(period)) is not None:
            rows.setdefault(tuple(parts), {})[when] = row
            totals[tuple(parts)] += sizes[row]
    if not rows:
        raise ValueError("the plot was not drawn, because no text has a date")
    others = [name for position, name in enumerate(names) if position != period]
    periods = sorted({when for by_period in rows.values() for when in by_period})
    return periods, [(say.group(rest, others), totals[rest], rows[rest]) for rest in rows]


def _bars(groups: list[str], rates: Rates, documents: bool, caption: str, font: Font) -> Picture:
    def label(rate: float) -> str:
        return "–" if math.isnan(rate) else percent(rate) if documents else f"{rate:,.1f}"

    if len(groups) == 1:  # one bar to a panel would compare nothing
        groups, rates = (
            [*map(marks.short_title, rates)],
            {groups[0]: [rate for [rate] in rates.values()]},
        )
    lengths = {name: [0 if math.isnan(r) else r for r in values] for name, values in rates.items()}
    every = [length for values in lengths.values() for length in values]
    scale = marks.room(every, list(map(label, every)))
    width = (6 if len(rates) == 1 else 3) + 0.15 * max(5, *map(ems, groups))
    picture, places = canvas.grid(len(rates), width, 0.27 * max(len(groups), 3))
    for number, (axes, name) in enumerate(zip(places, rates, strict=True)):
        marks.title(axes, name, "", font)
        marks.bars(axes, lengths[name], list(map(label, rates[name])), number, font)
        marks.frame(axes, groups, len(groups), scale, font)
        axes.set_xlabel(caption, loc="left", **font.style(9, marks.NOTE))
    return picture


def _lines(
    periods: list[str],
    panels: dict[str, dict[str, marks.Line]],
    documents: bool,
    caption: str,
    font: Font,
) -> Picture:
    every = [r for lines in panels.values() for line in lines.values() for r, _ in line if r > 0]
    ticks = canvas.ticks(max(every, default=1), 5)
    scale = {tick: f"{100 * tick:g}%" if documents else f"{tick:,g}" for tick in ticks}
    width, height = (9, 3.8) if len(panels) == 1 else (4.6, 2.3)
    picture, places = canvas.grid(len(panels), width, height)
    step = math.ceil(len(periods) * (0.13 * max(map(ems, periods)) + 0.3) / (width - 0.8))
    for axes, (name, lines) in zip(places, panels.items(), strict=True):
        marks.title(axes, name, "", font)
        marks.lines(axes, list(lines.values()), dict([*enumerate(periods)][::step]), scale, font)
    keys = [name for name in next(iter(panels.values())) if name]
    marks.legend(picture, caption, keys, marks.COLOURS, font)
    return picture
