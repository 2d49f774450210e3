"""The steps of `compare` on a DataFrame. Spark holds the rows and the counts."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Any

from fastseg._engine.spool import Spool, in_drawn_order, rates_for, rows_of
from fastseg._methods.comparing import evidence, fitting, groups, uses
from fastseg._methods.comparing.one_cut import DocumentCounts
from fastseg._methods.comparing.settings import Settings
from fastseg._methods.comparing.tables import Table, Tested
from fastseg._spark.sifting import Key, Sifted, sift
from fastseg._spark.texts import Texts
from fastseg.analyzer import Analyzer


class SparkTable(Table):
    def __init__(self, texts: Texts, analyzer: Analyzer, settings: Settings) -> None:
        found = texts.groups()
        sizes = {group.label: group.size for group in found.values()}
        chosen = groups.comparable(sizes, settings)
        self.blank = sum(group.blank for group in found.values())
        self.copies = sum(group.copies for group in found.values())

        characters = [group.characters for group in found.values()]
        rates = rates_for(characters, fitting.sample_size(len(found)))
        drawn = texts.sample(dict(zip(found, rates, strict=True)))
        sample = in_drawn_order({group.label: drawn[number] for number, group in found.items()})
        fit = fitting.Fit(analyzer, sample, settings, threads=None)
        lengths = {group.label: group.length for group in found.values()}
        super().__init__(fit, sizes, lengths, list(chosen), settings)

        self._is_all_sampled = characters == [sum(map(len, some)) for some in sample.values()]
        self._sample_counts = DocumentCounts(fit.analyzer, partial(rows_of, sample), None)
        self._texts = texts
        self._words: Sifted | None = None  # once they have been counted beside the opinions
        strata: dict[Hashable, int] = {}
        self._keys: dict[Any, Key] = {
            label: (strata.setdefault(settings.stratum(label), len(strata)), number)
            for number, (label, *_) in found.items()
        }

    def test(self, analyzer: Analyzer) -> Tested:
        if self._is_all_sampled:
            return self._test_all(analyzer, self._sample_counts.take(analyzer))
        settings, keys, sifted = self.settings, self._keys, self._sifted(analyzer)
        if +sifted.texts != {keys[label]: size for label, size in self.sizes.items() if size}:
            raise RuntimeError(
                "the DataFrame gave other rows when it was read again, as after limit() or while "
                "its table is written: save or cache it first"
            )
        no_words = [x for x, size in self.sizes.items() if size and keys[x] not in sifted.counts]
        counts = {label: sifted.counts[key] for label, key in keys.items()}
        tested = {settings.stratum(label): sifted.tested[key[:1]] for label, key in keys.items()}
        strata = {
            key: stratum._replace(words=tested[key])
            for key, stratum in evidence.strata_of(counts, settings).items()
        }
        result = self._test(analyzer, counts, strata, no_words)
        if settings.fdr == 1:
            result.verdict.passing.update({x: sifted.passing[keys[x]] for x in self.chosen})
        return result

    def _sifted(self, analyzer: Analyzer) -> Sifted:
        """A count of the opinions brings that of the words with it."""
        if analyzer is self.fit.analyzer and self._words is not None:
            return self._words
        analyzers = [analyzer] if analyzer is self.fit.analyzer else [analyzer, self.fit.analyzer]
        chosen = {self._keys[label] for label in self.chosen}
        found = sift(self._texts.counted(), analyzers, list(map(self._judge, analyzers)), chosen)
        self._words = found[-1]
        return found[0]

    def _judge(self, analyzer: Analyzer) -> evidence.Judge:
        """One for the executors, which lack the sample."""
        sizes = {self._keys[label]: size for label, size in self.weights(analyzer).items()}
        vague = set(self.fit.vague) if self.settings.fdr == 1 else ()
        return evidence.Judge(sizes, replace(self.settings, within=(0,)), vague)

    def uses(self, analyzer: Analyzer, verdict: evidence.Verdict, examples: int) -> dict[Any, Any]:
        """From the sample."""
        with Spool(rows_of(self.fit.sample)) as rows:
            return uses.gather(analyzer, rows, verdict.texts(rows.sizes()), examples, 1)
