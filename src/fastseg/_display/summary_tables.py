"""A summary's parts as tables, for files, dataframes, terminals and notebooks."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from fastseg._display.text import figure, group_name, percent

NAMES = ("people", "places", "organizations")
TRENDS = ("rising", "falling")
FIELDS = {
    "subjects": ("word", "texts", "share", "opinions"),
    "opinions": ("word", "said", "texts"),
    **dict.fromkeys(NAMES, ("word", "uses", "texts")),
    "pairs": ("first", "second", "texts", "strength"),
    **dict.fromkeys(TRENDS, ("word", "score")),
}


class Shown(NamedTuple):
    """What only a summary's page and pictures need."""

    texts: Mapping[str, int]  # how many have each word or opinion that is shown
    cloud: Mapping[str, float]  # the best words of all kinds, in order, with their scores
    uses: Mapping[str, Any]  # the companions and excerpts of each
    files: Sequence[str] = ()  # without their folders, since a report is handed on
    columns: Sequence[str] = ()
    where: Sequence[str] = ()
    skipped: Sequence[str] = ()


def columns(summary: Any, part: str) -> dict[str, list[Any]]:
    """Plain values. A subject's opinions are one text, and a trend has a column for each period."""
    if part not in FIELDS:
        raise ValueError(f"there is no part {part!r}; these exist: {', '.join(FIELDS)}")
    names, rows = list(FIELDS[part]), getattr(summary, part, [])
    if part == "subjects":
        rows = [(*row[:-1], _opinions(row)) for row in rows]
    elif part == "opinions":
        rows = [(row.word, *opinion) for row in summary.subjects for opinion in row.opinions]
    elif part in TRENDS and rows:
        names += map(group_name, rows[0].rates)
        rows = [(word, score, *rates.values()) for word, score, rates in rows]
    return {name: [row[at] for row in rows] for at, name in enumerate(names)}


def for_reading(summary: Any) -> list[tuple[list[str], list[list[str]]]]:
    """The headings and the rows of each part that has any, apart from the pairs."""
    subjects = [[row.word, percent(row.share), _opinions(row)] for row in summary.subjects]
    has_opinions = any(row.opinions for row in summary.subjects)
    tables = [
        (["subjects", "share", "what is said, and in how many texts" * has_opinions], subjects)
    ]
    for part in NAMES:
        names = [
            [word, figure(uses), figure(texts)] for word, uses, texts in getattr(summary, part)
        ]
        tables.append(([part, "uses", "texts"], names))
    for part in TRENDS:
        if trends := getattr(summary, part):
            spans = [f"{group_name(x[0])} to {group_name(x[-1])}" for x in _halves(trends[0].rates)]
            rows = [[trend.word, *early_and_late(trend.rates)] for trend in trends]
            tables.append(([f"{part}, in 10,000 words", *spans], rows))
    return [table for table in tables if table[1]]


def early_and_late(rates: Mapping[Any, float]) -> list[str]:
    """The mean rate in each half of the periods, since the first or the last may be an odd one."""
    return [rate(sum(half) / len(half)) for half in _halves(rates.values())]


def _halves(values: Collection[Any]) -> tuple[list[Any], list[Any]]:
    return [*values][: len(values) // 2], [*values][len(values) // 2 :]


def rate(value: float) -> str:
    return f"{value:,.1f}"


def _opinions(subject: Any) -> str:
    return ", ".join(f"{said} {texts}" for said, texts in subject.opinions)
