"""Counts a copied passage once: a footer, a standard reply, or a complaint that is filed again."""

from functools import cached_property

from fastseg._core.pipeline.passages import without_repeats
from fastseg._engine.spool import Sample
from fastseg._methods.comparing.one_cut import DocumentCounts
from fastseg.analyzer import Analyzer
from fastseg.counts import GroupedCounts


def originals(sample: Sample) -> Sample:
    """The same texts, with line breaks in place of the passages that their group has had."""
    return {label: without_repeats(texts) for label, texts in sample.items()}


def counted_once(count: int, in_sample: int, in_originals: int) -> int:
    """How many of `count` texts have a word outside a copy, judging by those of a sample."""
    if in_originals >= in_sample or in_sample < 2:
        return count
    # The first text with a word is never a copy, so it tells nothing of the others.
    return min(count, 1 + round((count - 1) * max(in_originals - 1, 0) / (in_sample - 1)))


class Copied:
    """A sample's document counts with and without its copied passages, made when first needed."""

    def __init__(self, analyzer: Analyzer, samples: list[DocumentCounts]) -> None:
        self._analyzer, self._samples = analyzer, samples

    @cached_property
    def counts(self) -> list[GroupedCounts]:
        """Of the sample, and of its `originals`."""
        return [sample.take(self._analyzer) for sample in self._samples]
