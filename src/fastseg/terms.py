"""Finds the words and phrases of a text that the dictionary lacks."""

from operator import index
from typing import Any, NamedTuple, Unpack

from fastseg._base.threads import thread_count
from fastseg._core.pipeline.rows import Rows
from fastseg._engine.source import source_of
from fastseg._engine.spool import Spool
from fastseg._engine.stages import folding
from fastseg._methods.comparing.defaults import starting_analyzer
from fastseg._methods.terms.discovery import MIN_COUNT, discover, tags_in, unfiltered, with_terms
from fastseg.analyzer import Analyzer, AnalyzerKeywords, analyzer_for
from fastseg.counts import count_rows

__all__ = ["Term", "find_terms"]


class Term(NamedTuple):
    word: str
    count: int  # type: ignore[assignment]  # it hides tuple.count
    score: float


def find_terms(
    texts: Any,
    analyzer: Analyzer | None = None,
    min_count: int = MIN_COUNT,
    top: int | None = None,
    threads: int | None = None,
    **options: Unpack[AnalyzerKeywords],
) -> list[Term]:
    """The technical terms, products and names that the dictionary lacks, best first.

    Args:
        texts: One string, an iterable of strings, a column or a Corpus.
        analyzer: Gives the dictionary and the spelling of words. Its stop words are left out.
        min_count: A term is used in at least this many different clauses.
        top: The most terms to give.
    """
    return list_terms(texts, analyzer, options, min_count, top, threads)


def list_terms(
    texts: Any,
    analyzer: Analyzer | None,
    options: Any,
    min_count: int,
    top: int | None,
    threads: int | None,
    as_compare: bool = False,
) -> list[Term]:
    """Each count is what the analyzer gives once it has all the terms.

    `as_compare` takes `compare`'s defaults, and adds the dictionary's words that are cut apart.
    """
    if top is not None and index(top) < 0:
        raise ValueError(f"top must be at least 0, not {top}")
    analyzer = (starting_analyzer if as_compare else analyzer_for)(analyzer, options)
    if not analyzer.options._uses_dictionary:
        raise ValueError('terms are what the dictionary lacks, so split must be "words" or "jieba"')
    if index(min_count) < 1:
        raise ValueError(f"min_count must be at least 1, not {min_count}")
    source, threads = source_of(texts, None, analyzer, threads), thread_count(threads)
    counter = unfiltered(analyzer, "hmm", "model")
    folded = folding(analyzer.options)
    stops = frozenset(
        map(folded, analyzer.options.stop_words.own | analyzer.options._function_words)
    )
    with source, Spool(map(_without_labels, source.rows(per_row=False))) as spool:
        tags = tags_in(analyzer, spool, threads)
        scores = discover(analyzer, tags, threads, min_count, rejoin=as_compare)
        while scores:
            counts = count_rows(with_terms(counter, scores)._recipe, spool, threads)
            found = [Term(word, counts[word], score) for word, score in scores.items()]
            if all(term.count >= min_count for term in found):
                return [term for term in found if folded(term.word).lower() not in stops][:top]
            # Other terms took these uses. Those that are left will get back what these took.
            scores = {term.word: term.score for term in found if term.count >= min_count}
    return []


def _without_labels(rows: Rows) -> Rows:
    rows.labels = None
    return rows
