"""Counts the words and the opinions of some rows from one cut, which is most of the work."""

from collections.abc import Callable, Iterable

from fastseg._core.pipeline.rows import Rows
from fastseg._engine.counting import count_by_label
from fastseg.analyzer import Analyzer
from fastseg.counts import GroupedCounts, count_groups, grouped


def shares_cut(words: Analyzer) -> bool:
    """Whether the analyzer's opinions may lead. It divides a long text wherever they do, and
    cuts as they do unless it tags in jieba's way.
    """
    return words.options.split != "jieba" or words.options.pos is None


class DocumentCounts:
    """A count of the opinions brings that of the words with it, and keeps it until it is taken."""

    def __init__(
        self, words: Analyzer, rows: Callable[[], Iterable[Rows]], threads: int | None
    ) -> None:
        self._words, self._rows, self._threads = words, rows, threads
        self._kept: GroupedCounts | None = None

    def take(self, analyzer: Analyzer) -> GroupedCounts:
        """Of the analyzer of the words, or of the one that `Fit.for_opinions` makes from it."""
        words = self._words
        if analyzer is words and self._kept is not None:
            kept, self._kept = self._kept, None
            return kept
        if analyzer is words or not shares_cut(words):
            return count_groups(analyzer._recipe, self._rows(), self._threads, True)
        both = count_by_label(
            analyzer._recipe, self._rows(), self._threads, True, branch=words._recipe
        )
        opinions, self._kept = map(grouped, both)
        return opinions
