"""Finds the words and phrases of a text that the dictionary lacks."""

from collections.abc import Iterable
from operator import index
from typing import Any, NamedTuple, Unpack

from fastseg import _counting
from fastseg._batch.rows import read_texts
from fastseg._batch.spool import Spool
from fastseg._core.dictionary.respelling import respelled
from fastseg._core.dictionary.snapshot import FOUND_TERM
from fastseg._core.pipeline.rows import Rows
from fastseg._stages import folding
from fastseg._terms import candidates, grammar, ranking
from fastseg._terms.lexicon import Lexicon
from fastseg._threads import thread_count
from fastseg._wordlists.dictionaries import Entry
from fastseg.analyzer import Analyzer, analyzer_for
from fastseg.options import AnalyzerKeywords, reset_outside

MIN_COUNT = 5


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
        texts: One string, an iterable of strings or a column.
        analyzer: Gives the dictionary and the spelling of words. Its stop words are left out.
        min_count: A term is used in at least this many different clauses.
        top: The most terms to give.
    """
    if top is not None and index(top) < 0:
        raise ValueError(f"top must be at least 0, not {top}")
    return count_terms(analyzer_for(analyzer, options), read_texts(texts), min_count, threads)[:top]


def count_terms(
    analyzer: Analyzer,
    texts: Iterable[Rows],
    min_count: int,
    threads: int | None,
    *,
    rejoin: bool = False,
) -> list[Term]:
    """As `find_terms`. Each count is what the analyzer gives once it has all the terms."""
    if not analyzer.options.uses_dictionary:
        raise ValueError('terms are what the dictionary lacks, so split must be "words" or "jieba"')
    if index(min_count) < 1:
        raise ValueError(f"min_count must be at least 1, not {min_count}")
    threads = thread_count(threads)
    counter = unfiltered(analyzer, "hmm", "model")
    folded = folding(analyzer.options)
    stops = frozenset(
        map(folded, analyzer.options.stop_words.own | analyzer.options.function_words)
    )
    with Spool(texts) as spool:
        scores = discover(analyzer, spool, threads, min_count, rejoin=rejoin)
        while scores:
            counts = _counting.count_rows(with_terms(counter, scores)._recipe, spool, threads)
            found = [Term(word, counts[word], score) for word, score in scores.items()]
            if all(term.count >= min_count for term in found):
                return [term for term in found if folded(term.word).lower() not in stops]
            # Other terms took these uses. Those that are left will get back what these took.
            scores = {term.word: term.score for term in found if term.count >= min_count}
    return []


def discover(
    analyzer: Analyzer,
    texts: Iterable[Rows],
    threads: int | None,
    min_count: int = MIN_COUNT,
    *,
    rejoin: bool = False,
) -> dict[str, float]:
    """Each term's score, best first, from one pass over the texts.

    `rejoin` also admits words that the dictionary has, but so rarely that they are cut apart.
    """
    if not analyzer.options.uses_dictionary:
        return {}
    threads = thread_count(threads)
    # Fewer than three uses can't have varied neighbours, and nothing has more than the sample.
    min_count = min(max(min_count, 3), candidates.SAMPLE)
    cutter = unfiltered(analyzer, hmm=False, punctuation=True)
    clauses = candidates.distinct_clauses(cutter._recipe, texts, threads)
    options, live = analyzer.options, analyzer.tokenizer._live_dictionary
    folded = folding(options)
    with (live if folded is str else respelled(live, folded)).reading() as dictionary:
        # No word holds a line end, and one call is quicker than one for each.
        forms = folded("\n".join(clauses.words)).split("\n")
        lexicon = Lexicon(clauses, forms, dictionary, rejoin)
        listed = [*options.keep, *(word for _, word in options.synonyms)]
        barred = {folded(word).lower() for word in listed}
        roles = lexicon.roles(min_count, barred)
        weights = candidates.context_weights(clauses, lexicon.nouns())
        runs = candidates.recurring_runs(clauses, roles, weights, min_count, threads)
        return ranking.rank(clauses, lexicon, runs, min_count)


def with_terms(analyzer: Analyzer, words: Iterable[str]) -> Analyzer:
    """An analyzer that also gives these words whole.

    A Han term joins the dictionary as an uncommon word, so 大数据 leaves 庞大数据 alone.
    One with letters is a keep word, which matches in either case and splits no run of letters.
    """
    options = analyzer.options
    if options.only is not None:
        return analyzer
    # A keep word would get past `pos`.
    may_keep = options.pos is None
    tokenizer, keep = analyzer.tokenizer, list(options.keep)
    entries: list[Entry] = []
    for word in words:
        if not analyzer.options.uses_dictionary or (may_keep and grammar.is_latin(min(word))):
            keep.append(word)
        else:
            entries.append((word, FOUND_TERM, None))
    tokenizer._live_dictionary.add_all(entries)
    return analyzer.replace(tokenizer, keep=keep)


def unfiltered(analyzer: Analyzer, *also: str, **options: Any) -> Analyzer:
    """With only the options that say what a word is, those named in `also`, and those given."""
    others = reset_outside("split", "remove", "spell")
    return analyzer.replace(**{name: others[name] for name in others.keys() - also} | options)
