"""Discovers terms, and makes the analyzers that give them whole."""

from collections.abc import Iterable
from typing import Any

from fastseg._base.threads import thread_count
from fastseg._core.dictionary.respelling import respelled
from fastseg._core.dictionary.snapshot import FOUND_TERM
from fastseg._core.pipeline.rows import Rows
from fastseg._engine.rows import read_texts
from fastseg._engine.stages import folding
from fastseg._methods.terms import candidates, grammar, ranking
from fastseg._methods.terms.lexicon import Lexicon
from fastseg._methods.terms.phrases import Phrases
from fastseg._methods.terms.tags import Tags, with_names
from fastseg._wordlists.dictionaries import Entry
from fastseg.analyzer import Analyzer
from fastseg.options import reset_outside

MIN_COUNT = 5


def tags_in(analyzer: Analyzer, texts: Iterable[Rows], threads: int | None) -> Tags:
    """From one pass over the texts. The analyzer must use a dictionary."""
    threads = thread_count(threads)
    return Tags(analyzer, _clauses(analyzer, texts, threads), threads)


def _clauses(analyzer: Analyzer, texts: Iterable[Rows], threads: int) -> candidates.Clauses:
    cutter = unfiltered(analyzer, hmm=False, punctuation=True)
    return candidates.distinct_clauses(cutter._recipe, texts, threads)


def discover(
    analyzer: Analyzer,
    tags: Tags,
    threads: int | None,
    min_count: int = MIN_COUNT,
    *,
    rejoin: bool = False,
) -> dict[str, float]:
    """The score of each term and name in the tagged clauses, best first.

    `rejoin` also admits words that the dictionary has, but that the route or a model cuts apart.
    """
    threads = thread_count(threads)
    # Fewer than three uses can't have varied neighbours, and nothing has more than the sample.
    min_count = min(max(min_count, 3), candidates.SAMPLE)
    known, analyzer = analyzer.tokenizer, with_names(analyzer, tags.names)
    clauses = _clauses(analyzer, read_texts(tags.text), threads)
    options, live = analyzer.options, analyzer.tokenizer._live_dictionary
    folded = folding(options)
    with (live if folded is str else respelled(live, folded)).reading() as dictionary:
        # No word holds a line end, and one call is quicker than one for each.
        forms = folded("\n".join(clauses.words)).split("\n")
        lexicon = Lexicon(clauses, forms, dictionary, tags, rejoin)
        listed = [*options.keep, *(word for _, word in options.synonyms)]
        barred = {folded(word).lower() for word in listed}
        roles = lexicon.roles(min_count, barred)
        weights = candidates.context_weights(clauses, lexicon.nouns())
        runs = candidates.recurring_runs(clauses, roles, weights, min_count, threads)
        phrases = Phrases(analyzer, tags)
        terms = ranking.rank(clauses, lexicon, runs, phrases, min_count)
        scores = {term.spelling: term.score for term in reversed(terms)}
        if rejoin and options.model is not None:
            counts = {w: n for w, n in lexicon.common(min_count) if w not in tags.names}
            for word in phrases.compounds(counts):
                if not phrases.is_statement(word, counts[word]):
                    scores[word] = candidates.score(candidates.MIN_QUALITY, counts[word])
    for word, (_, uses) in tags.names.items():
        if uses >= min_count and not known.FREQ.get(folded(word)) and folded(word) not in barred:
            scores[word] = candidates.score(candidates.SURE, uses)
    return dict(sorted(scores.items(), key=lambda item: (-item[1], item[0])))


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
        if not analyzer.options._uses_dictionary or (may_keep and grammar.is_latin(min(word))):
            keep.append(word)
        else:
            entries.append((word, FOUND_TERM, None))
    tokenizer._live_dictionary.add_all(entries)
    return analyzer.replace(tokenizer, keep=keep)


def unfiltered(analyzer: Analyzer, *also: str, **options: Any) -> Analyzer:
    """With only the options that say what a word is, those named in `also`, and those given."""
    others = reset_outside("split", "remove", "spell")
    return analyzer.replace(**{name: others[name] for name in others.keys() - also} | options)
