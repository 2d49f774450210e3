"""Chooses between terms that contain or overlap each other."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from fastseg._methods.terms import costs, grammar
from fastseg._methods.terms.candidates import MIN_QUALITY, Candidate, Clauses, Runs
from fastseg._methods.terms.lexicon import Lexicon

MIN_OWN_SHARE = 0.4  # of a term's uses, which no other term may overlap


def discount_extensions(terms: list[Candidate]) -> Iterator[Candidate]:
    """A term with one of its many companions is a phrase, and would take uses from the term."""
    counts: dict[str, int] = {}
    for term in terms:
        counts[term.spelling] = counts.get(term.spelling, 0) + len(term.starts)
    for term in terms:
        text = term.spelling
        if text[-1] in costs.TRAILERS and text[:-1] in counts:
            continue  # 官网上, which the dictionary cuts as 官 and 网上
        ends = (end for cut in range(2, len(text)) for end in (text[:cut], text[-cut:]))
        if base := max((counts.get(end, 0) for end in ends), default=0):
            cost = 3 * max(1 - len(term.starts) / base, 0)
            term = term._replace(quality=term.quality - cost)
        yield term


def without_overlaps(terms: list[Candidate], size: int, min_count: int) -> list[Candidate]:
    """Each term in turn takes the uses that start and end outside those of better terms."""
    joined = np.zeros(size + 1, bool)  # whether a term holds both this token and the one before

    def own_uses(term: Candidate) -> NDArray[np.uint32] | None:
        own = term.starts[~(joined[term.starts] | joined[len(term.words) :][term.starts])]
        return own if len(own) >= max(min_count, MIN_OWN_SHARE * len(term.starts)) else None

    chosen = []
    for term in terms:
        if (own := own_uses(term)) is not None:
            for offset in range(1, len(term.words)):
                joined[offset:][own] = True
            chosen.append(term)
    # A longer term that came later may have swallowed most uses of a shorter one.
    return [term for term in chosen if own_uses(term) is not None]


def overruns(
    terms: list[Candidate], clauses: Clauses, lexicon: Lexicon, runs: Runs
) -> Iterator[Candidate]:
    """Where the second word of a term often runs on, the longer spelling is a term too.

    Without that, 大数据处理 would leave a stray 大, and C端 would tear C端口.
    """
    endings: defaultdict[int, list[str]] = defaultdict(list)
    for first, second in (term.words for term in terms if len(term.words) == 2):
        if len(lexicon.forms[first]) == 1 or grammar.is_latin(lexicon.forms[first]):
            endings[first].append(lexicon.forms[second])
    pairs = runs.records[runs.records["length"] == 2]
    pairs = pairs[np.isin(clauses.tokens[runs.starts[pairs["first"]]], list(endings))]
    for offset, count in pairs[["first", "count"]].tolist():
        starts = runs.starts[offset : offset + count]
        first, second = numbers = tuple(clauses.tokens[starts[0] : starts[0] + 2].tolist())
        word, may_tear = lexicon.forms[second], grammar.is_latin(lexicon.forms[first])
        rests = (word.removeprefix(end) for end in endings[first] if word.startswith(end))
        runs_on = any(rest if may_tear else len(rest) > 1 and lexicon.has(rest) for rest in rests)
        if runs_on and lexicon.may_add(numbers):
            spelling = clauses.words[first] + clauses.words[second]
            yield Candidate(spelling, numbers, starts, MIN_QUALITY)
