"""A summary's pictures: a cloud of its words, a network of its pairs, and its trends."""

import math
from collections import Counter
from operator import index
from typing import Any

import numpy as np

from fastseg._display.captions import Captions, Language
from fastseg._display.plots import canvas, marks
from fastseg._display.plots.canvas import File, Picture
from fastseg._display.plots.fonts import find_font
from fastseg._display.plots.marks import Places
from fastseg._display.plots.network import layout
from fastseg._display.plots.panels import MAX_WORD_LENGTH, ems, shortened
from fastseg._display.summary_tables import Shown
from fastseg._display.text import group_name, visible

LINKED_WORDS, MAX_LINKED_WORDS = 40, 100
LINKS = 5  # a pair is drawn if it is a word's strongest, or among so many strongest of both
TRENDS = 8  # each way
LACKS = {
    "subjects": "there are no subjects",
    "pairs": "no two words go together beyond chance",
    "trends": "no word rises or falls steadily beyond chance",
}


def draw(
    summary: Any,
    part: str,
    top: int | None,
    path: File | None,
    font: File | None,
    language: Language | None,
) -> Picture:
    if part not in LACKS:
        raise ValueError(f"there is no plot of {part!r}; these exist: {', '.join(LACKS)}")
    if top is not None and index(top) < 1:
        raise ValueError(f"top must be at least 1, not {top}")
    canvas.check(path, cloud=part == "subjects", font=font)
    say, shown = Captions(language), summary._shown
    if part == "subjects" and shown.cloud:
        picture, _ = cloud(shown, top, font)
    elif part == "pairs" and summary.pairs:
        picture, _ = network(summary.pairs, shown, top, font)
    elif part == "trends" and (summary.rising or summary.falling):
        most = min(top or TRENDS, canvas.MAX_PANELS // 2)
        picture = _trends(summary.rising[:most] + summary.falling[:most], font, say)
    else:
        raise ValueError(f"{path or 'the plot'} was not drawn, because {LACKS[part]}")
    return canvas.save(picture, path)


def cloud(shown: Shown, top: int | None, font: File | None) -> tuple[Picture, Places]:
    words = {_label(word): word for word in reversed([*shown.cloud][:top])}
    face = find_font("".join(words), font)
    width, height = marks.CLOUD_SIZE
    picture, axes = _whole(width / 150, height / 150)
    boxes = marks.cloud(axes, {label: shown.cloud[words[label]] for label in words}, face)
    return picture, {words[label]: box for label, box in boxes.items()}


def network(
    pairs: list[Any], shown: Shown, top: int | None, font: File | None
) -> tuple[Picture, Places]:
    """A word's size follows its number of texts, and its colour its community."""
    most = min(max(top or LINKED_WORDS, 2), MAX_LINKED_WORDS)
    seen: Counter[str] = Counter()
    drawn = []
    for pair in pairs:
        ends = pair[:2]
        if len(seen.keys() | ends) <= most:
            ranks = seen[pair.first], seen[pair.second]
            if min(ranks) == 0 or max(ranks) < LINKS:
                drawn.append(pair)
            seen.update(ends)
    words = sorted(seen, key=lambda word: (-shown.texts[word], word))
    face = find_font("".join(map(_label, words)), font)
    labels = [face.spell(_label(word)) for word in words]
    points = [10.5 + 6 * math.sqrt(shown.texts[word] / shown.texts[words[0]]) for word in words]
    picture, axes = _whole(1, 1)
    links = [(words.index(pair.first), words.index(pair.second), pair.strength) for pair in drawn]
    pill = {"boxstyle": "round,pad=0.25,rounding_size=0.5", "facecolor": "white", "linewidth": 1}
    texts = [
        axes.text(0, 0, label, ha="center", va="center", bbox=pill, **face.style(size))
        for label, size in zip(labels, points, strict=True)
    ]
    sizes = np.array([text.get_window_extent().size for text in texts]) / picture.dpi
    sizes += np.array(points)[:, None] * 0.5 / 72
    centres, communities = layout(sizes, links)

    for text, centre, community in zip(texts, centres, communities, strict=True):
        colour = marks.COLOURS[community % len(marks.COLOURS)]
        text.set(position=centre, color=colour)
        text.get_bbox_patch().set_edgecolor(colour)
    for first, second, strength in links:
        is_inside = communities[first] == communities[second]
        colour = texts[first].get_color() if is_inside else marks.NOTE
        width = 0.6 + 3.4 * (strength / drawn[0].strength) ** 0.7
        axes.plot(*centres[[first, second]].T, color=colour, alpha=0.4, linewidth=width)
    corners = centres - sizes / 2
    low, high = corners.min(0) - 0.1, (corners + sizes).max(0) + 0.1
    picture.set_size_inches(high - low)
    axes.set(xlim=(low[0], high[0]), ylim=(high[1], low[1]))
    boxes = np.hstack([(corners - low) / (high - low), sizes / (high - low)]).tolist()
    return picture, dict(zip(words, map(tuple, boxes), strict=True))


def _trends(trends: list[Any], font: File | None, say: Captions) -> Picture:
    periods = [*map(group_name, trends[0].rates)]
    ways = say("rising", "上升"), say("falling", "下降")
    caption = say("Uses in 10,000 words, each on its own scale", "每万词出现次数，各图刻度不同")
    face = find_font("".join([caption, *ways, *periods, *(_label(x.word) for x in trends)]), font)
    picture, places = canvas.grid(len(trends), 3.2, 1.4)
    step = math.ceil(len(periods) * (0.13 * max(map(ems, periods)) + 0.25) / 2.6)
    for axes, (word, score, rates) in zip(places, trends, strict=True):
        ticks = canvas.ticks(max(rates.values()), 3)
        line = [(rate, True) for rate in rates.values()]
        marks.title(axes, _label(word), ways[score < 0], face)
        x, y = dict([*enumerate(periods)][::step]), {tick: f"{tick:,g}" for tick in ticks}
        marks.lines(axes, [line], x, y, face)
        axes.lines[0].set(color=marks.COLOURS[score < 0], markersize=2.5)
    marks.footnote(picture, caption, face)
    return picture


def _whole(width: float, height: float) -> tuple[Picture, Any]:
    """A picture with one panel that fills it, so that a word's place in both is the same."""
    picture = Picture(figsize=(width, height), facecolor="white")
    picture.set_layout_engine("none")
    axes = picture.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    return picture, axes


def _label(word: str) -> str:
    return shortened(visible(word), MAX_WORD_LENGTH)
