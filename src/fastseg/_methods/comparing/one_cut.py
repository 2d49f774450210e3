"""Counts the words and the opinions of some rows from one cut, which is most of the work."""

from collections.abc import Callable, Iterable

from fastseg._core.pipeline.rows import Rows
from fastseg._engine.counting import count_by_label
from fastseg.analyzer import Analyzer
from fastseg.counts import GroupedCounts, count_groups, grouped


class DocumentCounts:
    """A count of the opinions brings that of the words with it, and keeps it until it is taken."""

    def __init__(
        self, words: Analyzer, rows: Callable[[], Iterable[Rows]], threads: int | None
    ) -> None:
        self._words, self._rows, self._threads = words, rows, threads
        self._kept: GroupedCounts | None = None

    def take(self, analyzer: Analyzer) -> GroupedCounts:
        """Of the analyzer of the words, or of the one that `Fit.for_opinions` makes from it."""
        words, options = self._words, self._words.options
        if analyzer is words and self._kept is not None:
            kept, self._kept = self._kept, None
            return kept
        # To tag, jieba cuts in another way.
        if analyzer is words or (options.split == "jieba" and options.pos is not None):
            return count_groups(analyzer._recipe, self._rows(), self._threads, True)
        # The opinions lead: a long text may be divided for words wherever it may for them.
        both = count_by_label(
            analyzer._recipe, self._rows(), self._threads, True, branch=words._recipe
        )
        opinions, self._kept = map(grouped, both)
        return opinions
