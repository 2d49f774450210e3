"""Weighs the evidence on each recurring run of words, and ranks the best.

The weights are round numbers, chosen by reading the results on texts of many kinds.
"""

from collections.abc import Iterator
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastseg._methods.terms import costs, grammar, overlaps
from fastseg._methods.terms.candidates import MIN_QUALITY, SPACE, Candidate, Clauses, Runs
from fastseg._methods.terms.lexicon import Lexicon
from fastseg._methods.terms.phrases import Phrases

MIN_ENTROPY = 1.0  # nats on each side: about three equally likely neighbours
MIN_COHESION = 2.0  # nats: some seven times as often as by chance
UNSEEN_WORDS = 10_000  # cohesion takes a text to be this much longer, or a short one shows none
LONGEST = 12  # Han characters
COINED_CONTEXT = -1.5  # the most that its context tells against a run of single characters


def rank(
    clauses: Clauses, lexicon: Lexicon, runs: Runs, phrases: Phrases, min_count: int
) -> list[Candidate]:
    """The terms, best first. One spelling may be there twice, as different words."""
    size = len(clauses.tokens)
    judged = overlaps.discount_extensions(list(_judge(clauses, lexicon, runs)))
    good = [
        term
        for term in judged
        if term.quality >= _quality_needed(len(term.starts), size)
        and not _is_counted(term, clauses, lexicon)
        and not phrases.is_statement(term.spelling, len(term.starts))
    ]
    chosen = overlaps.without_overlaps(_best_first(good, clauses), size, min_count)
    return _best_first([*chosen, *overlaps.overruns(chosen, clauses, lexicon, runs)], clauses)


def _best_first(terms: list[Candidate], clauses: Clauses) -> list[Candidate]:
    return sorted(
        terms, key=lambda term: (-term.score, term.spelling, [clauses.words[n] for n in term.words])
    )


def _unity(records: NDArray[Any], size: int) -> NDArray[Any]:
    """How much each run behaves as one word: its parts stay together, and its neighbours vary."""
    entropy = records["sides"]["entropy"].min(1)
    cohesion = records["cohesion"] + log(1 + UNSEEN_WORDS / size)
    dependence = np.log(records["count"] / np.maximum(records["part"], 1))
    # A text's own subject, such as 数据, is so frequent that nothing has much cohesion with it.
    credited = np.minimum(np.maximum(cohesion, dependence + 6), 8)
    unity = dependence + 0.35 * credited + 0.6 * np.minimum(entropy, 2.5)
    return np.where((entropy >= MIN_ENTROPY) & (cohesion >= MIN_COHESION), unity, -np.inf)


def _context(records: NDArray[Any]) -> NDArray[Any]:
    """How much each run stands where nouns do."""
    before, after = np.minimum(records["sides"]["context"], 0.25).T
    # A noun that modifies others, as in 大数据平台, isn't followed by what follows most nouns.
    after = np.where(before > 0.1, np.maximum(after, -0.1), after)
    return np.asarray(4 * before + 3 * after)


def _judge(clauses: Clauses, lexicon: Lexicon, runs: Runs) -> Iterator[Candidate]:
    unity, context = _unity(runs.records, len(clauses.tokens)), _context(runs.records)
    hopeful = unity + np.maximum(context, COINED_CONTEXT) + 2 >= MIN_QUALITY
    records = runs.records[hopeful][["first", "count", "length", "head", "tail"]]
    evidence = zip(
        records.tolist(), unity[hopeful].tolist(), context[hopeful].tolist(), strict=True
    )
    tokens, positions = clauses.tokens.data, runs.starts.data  # quicker to index than arrays
    for (first, count, length, head, tail), quality, place in evidence:
        numbers = tuple(tokens[positions[first] : positions[first] + length])
        words = [lexicon.word(number) for number in numbers if number != SPACE]
        # Stray characters are the mark of a word that the dictionary lacks, and not always a noun.
        strays = sum(len(word.text) == 1 for word in words)
        quality += 2 + max(place, COINED_CONTEXT) if strays == len(words) else bool(strays) + place
        if quality >= MIN_QUALITY:
            quality -= costs.of_run(words, count / head, count / tail)
        if quality >= MIN_QUALITY and _is_fit(words, count) and lexicon.may_add(numbers):
            spelling = "".join(clauses.words[number] for number in numbers)
            yield Candidate(spelling, numbers, runs.starts[first : first + count], quality)


def _is_fit(words: list[costs.Word], count: int) -> bool:
    length = sum(len(word.text) for word in words if not grammar.is_latin(word.text))
    return length <= LONGEST and not costs.hides_latin_word(words, count)


def _is_counted(term: Candidate, clauses: Clauses, lexicon: Lexicon) -> bool:
    """Whether it is the end of a quantity, whose numerals only look like varied neighbours."""
    if len(lexicon.forms[term.words[0]]) > 1:
        return False
    before = clauses.tokens[term.starts - 1].tolist()
    return sum(lexicon.forms[number] in costs.NUMERALS for number in before) > 0.8 * len(before)


def _quality_needed(count: int, size: int) -> float:
    """In a longer text more runs recur by chance, so a rare one needs better evidence."""
    rarity = min(size, 300_000) / count / 4000  # over 1 for less than a use in 4,000 words
    return MIN_QUALITY + 0.5 * log(max(rarity, 1))
