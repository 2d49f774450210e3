"""Fits an analyzer to a sample of a table, so that each thing is one word."""

from collections.abc import Mapping
from itertools import chain
from typing import Any, TypeAlias

from fastseg._batch.rows import read_texts
from fastseg._compare.settings import Settings
from fastseg.analyzer import Analyzer
from fastseg.terms import discover, with_terms

Sample: TypeAlias = Mapping[Any, list[str]]  # each group's texts

# The characters in a sample. Every text is still counted.
SMALLEST_SAMPLE = 4_000_000
SAMPLE_PER_GROUP = 100_000
LARGEST_SAMPLE = 32_000_000


def sample_size(groups: int) -> int:
    return min(max(SAMPLE_PER_GROUP * groups, SMALLEST_SAMPLE), LARGEST_SAMPLE)


def fit(
    analyzer: Analyzer, sample: Sample, settings: Settings, threads: int | None
) -> tuple[Analyzer, list[str]]:
    """The analyzer to count with, and its terms. Neither depends on the order of the texts."""
    terms = settings.terms
    if terms is None:
        texts = read_texts(chain.from_iterable(sample.values()))
        terms = list(discover(analyzer, texts, threads, rejoin=True))
    return with_terms(analyzer, terms), terms
