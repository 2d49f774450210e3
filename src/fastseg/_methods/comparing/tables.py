"""The rows of a comparison, wherever they are held, and how one machine holds them."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from fastseg._engine.source import Source
from fastseg._methods.comparing import evidence, groups, uses
from fastseg._methods.comparing.fitting import Fit
from fastseg._methods.comparing.one_cut import DocumentCounts
from fastseg._methods.comparing.settings import Settings
from fastseg._methods.comparing.study import Study
from fastseg.analyzer import Analyzer
from fastseg.counts import WordCounter


class Tested(NamedTuple):
    verdict: evidence.Verdict
    texts_with: dict[str, dict[Any, int]]  # for each word shown, its count in each group
    no_words: list[Any]  # the labels of the groups that have texts, but no word at all


class Table(ABC):
    blank: int  # rows
    copies: int
    empty_groups: tuple[Any, ...] = ()  # the labels of files and sheets that had no row

    def __init__(
        self,
        fit: Fit,
        sizes: Mapping[Any, int],
        lengths: Mapping[Any, int],
        chosen: list[Any],
        settings: Settings,
    ) -> None:
        """Every group has a size in texts and a length in characters. The `chosen` get lists."""
        self.fit, self.sizes, self.chosen, self.settings = fit, sizes, chosen, settings
        self._lengths = lengths
        self.alone = set(groups.alone_in([label for label in sizes if sizes[label]], settings))

    def weights(self, analyzer: Analyzer) -> Mapping[Any, evidence.Sizes]:
        """The sizes by which the analyzer's counts are tested."""
        if self.settings.fdr == 1:  # which asks for every word whose share is higher
            return evidence.sizes_of(self.sizes, self.sizes, self.settings)
        return self._opinion_weights if analyzer.options.opinions else self._word_weights

    @cached_property
    def _word_weights(self) -> Mapping[Any, evidence.Sizes]:
        """A group's length is in words outside copies, so no markup or footer adds to it."""
        totals = {x: max(n, self.sizes[x]) for x, n in self._totals(self.fit.words).items()}
        return evidence.sizes_of(self.sizes, totals, self.settings)

    @cached_property
    def _opinion_weights(self) -> Mapping[Any, evidence.Sizes]:
        """Longer texts weigh more only as far as they hold more opinions. A long complaint that
        tells a story has no more than a short review.
        """
        totals = self._totals(self.fit.count(self.fit.for_opinions().replace(only=None)))
        by_opinions = evidence.sizes_of(self.sizes, totals, self.settings)
        return {label: min(size, by_opinions[label]) for label, size in self._word_weights.items()}

    def _totals(self, in_sample: Mapping[Any, WordCounter]) -> dict[Any, int]:
        """About how many words or opinions each whole group has, by their rate in the sample."""
        return dict(self.sizes) | {
            label: self._lengths[label] * counts.total() // sum(map(len, self.fit.sample[label]))
            for label, counts in in_sample.items()
        }

    @abstractmethod
    def test(self, analyzer: Analyzer) -> Tested:
        """Counts every text."""

    @abstractmethod
    def uses(self, analyzer: Analyzer, verdict: evidence.Verdict, examples: int) -> dict[Any, Any]:
        """Of each word shown in each group."""

    def _test_all(self, analyzer: Analyzer, counts: Mapping[Any, WordCounter]) -> Tested:
        no_words = [label for label, group in counts.items() if group.size and not group]
        return self._test(analyzer, counts, evidence.strata_of(counts, self.settings), no_words)

    def _test(
        self,
        analyzer: Analyzer,
        counts: Mapping[Any, WordCounter],
        strata: Mapping[Hashable, evidence.Stratum],
        no_words: list[Any],
    ) -> Tested:
        """The counts may lack the words that can't be listed."""
        judge = self.fit.judge(analyzer, self.weights(analyzer))
        verdict = judge.verdict({label: counts[label] for label in self.chosen}, strata)
        compared = {label: group for label, group in counts.items() if label not in self.alone}
        texts_with = groups.texts_with(evidence.words_in(verdict.shown()), compared)
        return Tested(verdict, texts_with, no_words)


class LocalTable(Table):
    def __init__(self, study: Study, source: Source, settings: Settings, threads: int) -> None:
        self._rows, self._threads, sizes = study.rows, threads, study.rows.sizes()
        self.blank, self.copies = study.rows.blank, study.rows.copies
        self._counts = DocumentCounts(study.fit.analyzer, lambda: study.rows, threads)
        self.empty_groups = source.empty_groups()
        chosen = source.in_order(groups.comparable(sizes, settings))
        super().__init__(study.fit, sizes, study.rows.lengths(), list(chosen), settings)

    def test(self, analyzer: Analyzer) -> Tested:
        return self._test_all(analyzer, self._counts.take(analyzer))

    def uses(self, analyzer: Analyzer, verdict: evidence.Verdict, examples: int) -> dict[Any, Any]:
        shown = verdict.texts(self.sizes)
        return uses.gather(analyzer, self._rows, shown, examples, self._threads)
