"""Counts as charts and as a notebook's tables."""

from itertools import islice
from typing import TYPE_CHECKING

from fastseg._display import notebook, plots, text
from fastseg._display.plots import File
from fastseg._display.plots.panels import Bar, Panel
from fastseg._scores import Ranking
from fastseg.counts import GroupedCounts, Score, WordCounter

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot_one(
    counts: WordCounter, path: File | None, top: int | None, *, cloud: bool, font: File | None
) -> "Figure":
    panel = _panel("", counts, [*counts.most_common(plots.words_wanted(top, cloud))], "count")
    return plots.draw([panel], _measure("count", counts.per_document), path, cloud=cloud, font=font)


def plot_groups(
    groups: GroupedCounts,
    path: File | None,
    top: int | None,
    score: Score,
    *,
    cloud: bool,
    font: File | None,
) -> "Figure":
    panels = [
        _panel(text.group_name(label), groups[label], ranking, score)
        for label, ranking in groups.top(plots.words_wanted(top, cloud), score).items()
    ]
    measure = _measure(score, any(counts.per_document for counts in groups.values()))
    return plots.draw(panels, measure, path, cloud=cloud, font=font)


def _panel(group: str, counts: WordCounter, ranking: Ranking, score: Score) -> Panel:
    with_shares = counts.per_document and score == "count"
    bars = [
        Bar(word, value, value / counts.size if with_shares else None)
        for word, value in ranking
        if value > 0
    ]
    return Panel(group, counts.size, counts.documents if counts.per_document else None, bars)


def _measure(score: Score, per_document: bool) -> str:
    count = "Texts that have the word" if per_document else "Count"
    return {"count": count, "distinctive": "Log-likelihood", "tfidf": "TF-IDF"}[score]


def html_of_one(counts: WordCounter) -> str:
    return notebook.side_by_side([_table("", counts, 20)], 1)


def html_of_groups(groups: GroupedCounts) -> str:
    shown = islice(groups.items(), notebook.MAX_GROUPS)
    tables = [_table(f"{text.group_name(label)}: ", counts, 10) for label, counts in shown]
    return notebook.side_by_side(tables, len(groups))


def _table(group: str, counts: WordCounter, top: int) -> str:
    names = ["word", "texts", "share"] if counts.per_document else ["word", "count"]
    rows = [
        [word, text.figure(count), text.percent(count / counts.size)][: len(names)]
        for word, count in counts.most_common(top)
    ]
    texts = f" in {text.number_of_texts(counts.size)}" if counts.per_document else ""
    return notebook.table(f"{group}{len(rows)} of {len(counts):,} words{texts}", names, rows)
