"""Fits an analyzer to a sample of a table, so that each thing is one word."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import accumulate, chain, compress
from typing import Any, TypeAlias
from zlib import crc32

from fastseg._core.pipeline.rows import Rows
from fastseg._display.private import is_private
from fastseg._engine.rows import read_columns, read_texts
from fastseg._engine.stages import folding
from fastseg._methods.comparing import evidence, neighbours, spellings
from fastseg._methods.comparing.names import with_names_whole
from fastseg._methods.comparing.settings import FDR, Settings
from fastseg._methods.terms.discovery import discover, unfiltered, with_terms
from fastseg.analyzer import Analyzer
from fastseg.counts import GroupedCounts, count_groups, count_rows

Sample: TypeAlias = Mapping[Any, list[str]]  # each group's texts

# The characters in a sample. Every text is still counted.
SMALLEST_SAMPLE = 4_000_000
SAMPLE_PER_GROUP = 100_000
LARGEST_SAMPLE = 32_000_000

JOINING_ROUNDS = 2  # once 交易平台 is a term, 平台 may be left only in 发布平台
EXAMINED_WORDS = 60  # how many of each group's best words have their neighbours examined
EXAMINED_TEXT = 100_000  # how many characters of the group's texts are searched for them


def sample_size(groups: int) -> int:
    return min(max(SAMPLE_PER_GROUP * groups, SMALLEST_SAMPLE), LARGEST_SAMPLE)


def rows_of(sample: Sample) -> Iterator[Rows]:
    labels = [label for label, texts in sample.items() for _ in texts]
    return read_columns(chain.from_iterable(sample.values()), [labels])


def fit(
    analyzer: Analyzer, sample: Sample, settings: Settings, threads: int | None
) -> tuple[Analyzer, list[str]]:
    """The analyzer to count with, and its terms. Neither depends on the order of the texts."""
    options, texts = analyzer.options, list(chain.from_iterable(sample.values()))
    terms = settings.terms or []
    if options.only is not None:
        return analyzer, terms
    joins = settings.terms != [] and options._uses_dictionary
    if joins or options.model is not None:
        cutter = unfiltered(analyzer, hmm=False)
        words = dict(count_rows(cutter._recipe, read_texts(texts), threads).most_common())
    if settings.terms is None:
        terms = _public(discover(analyzer, read_texts(texts), threads, rejoin=True))
    runs = []
    if joins:
        text = "\n".join(texts)
        terms = terms + _public(spellings.spaced_spellings(text, words, options.stop_words))
        runs = _public(spellings.runs_in(text))
    chosen = {folding(options)(word).lower() for word in options._kept_words}
    if options.model is not None:
        analyzer = with_names_whole(analyzer, words)
    analyzer = with_terms(analyzer, terms + runs)

    joined: list[str] = []
    for _ in range(JOINING_ROUNDS):
        counts = _document_counts(analyzer, sample, threads)
        if not joins or options.search:
            break
        found = {*_public(_joined_terms(analyzer, sample, counts, chosen, settings, threads))}
        if not found:
            break
        analyzer = with_terms(analyzer, sorted(found))
        joined += sorted(found)
    spelled = dict.fromkeys(joined, 0) | dict(counts.combined().most_common())
    variants = spellings.variants(spelled, chosen, options.negation)
    variants = {
        word: variants[word] for word in _public(variants) if not is_private(variants[word])
    }
    return analyzer._with_variants(variants), list(dict.fromkeys(terms + joined))


def _public(words: Iterable[str]) -> list[str]:
    """Without phone numbers and the like, since a result holds its terms and may be shared."""
    return [word for word in words if not is_private(word)]


def _document_counts(analyzer: Analyzer, sample: Sample, threads: int | None) -> GroupedCounts:
    if analyzer.options.ngrams != (1, 1):
        analyzer = analyzer.replace(ngrams=1)
    return count_groups(analyzer._recipe, rows_of(sample), threads, documents=True)


def _joined_terms(
    analyzer: Analyzer,
    sample: Sample,
    counts: GroupedCounts,
    chosen: set[str],
    settings: Settings,
    threads: int | None,
) -> Iterator[str]:
    """Phrase merging, which is the only step that uses the group labels.

    It looks only at words that are already significant. Labels that mean nothing have nearly none
    of those, so it adds no false positives.
    """
    settings = replace(settings, top=EXAMINED_WORDS, fdr=FDR)
    listed, _ = evidence.distinctive_words(counts, evidence.strata_of(counts, settings), settings)
    if not any(listed.values()):
        return
    cutter = unfiltered(analyzer, "hmm", "model", "negation", punctuation=True)
    folded = folding(analyzer.options)
    with analyzer._dictionary.reading() as dictionary:
        for label, rows in listed.items():
            if rows:
                yield from neighbours.joined_terms(
                    cutter.batch(_some_of(sample[label]), threads),
                    {row.word for row in rows},
                    chosen,
                    lambda word: bool(dictionary.frequency(folded(word), 0)),
                )


def _some_of(texts: list[str]) -> Iterator[str]:
    """Chosen by their hashes, so that the order of the texts doesn't matter."""
    texts = sorted(texts, key=lambda text: crc32(text.encode("utf-8", "surrogatepass")))
    before = accumulate(map(len, texts), initial=0)
    return compress(texts, (size < EXAMINED_TEXT for size in before))
