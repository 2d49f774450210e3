"""Counts a copied passage once: a footer, a standard reply, or a complaint that is filed again."""

from functools import cached_property
from itertools import compress
from operator import eq, ne

from fastseg._base.threads import map_in_order, thread_count
from fastseg._core.pipeline.passages import without_repeats
from fastseg._engine.spool import Sample
from fastseg._methods.comparing.one_cut import DocumentCounts
from fastseg.analyzer import Analyzer
from fastseg.counts import GroupedCounts


def originals(sample: Sample, threads: int | None) -> Sample:
    """The same texts, with line breaks in place of the passages that their group has had."""
    found = map_in_order(without_repeats, sample.values(), thread_count(threads))
    return dict(zip(sample, found, strict=True))


def counted_once(count: int, in_sample: int, in_originals: int) -> int:
    """How many of `count` texts have a word outside a copy, judging by those of a sample."""
    if in_originals >= in_sample or in_sample < 2:
        return count
    # The first text with a word is never a copy, so it tells nothing of the others.
    return min(count, 1 + round((count - 1) * max(in_originals - 1, 0) / (in_sample - 1)))


def parted(sample: Sample, once: Sample) -> list[Sample]:
    """The texts that have no copied passage; the others; and their `originals`."""
    return [
        {x: [*compress(texts[x], map(test, sample[x], once[x]))] for x in sample}
        for texts, test in ((sample, eq), (sample, ne), (once, ne))
    ]


class Copied:
    """The document counts of a sample's parts, made when first needed."""

    def __init__(self, analyzer: Analyzer, parts: list[DocumentCounts]) -> None:
        self._analyzer, self._parts = analyzer, parts

    @cached_property
    def counts(self) -> list[GroupedCounts]:
        """Of each part that `parted` gives."""
        return [part.take(self._analyzer) for part in self._parts]
