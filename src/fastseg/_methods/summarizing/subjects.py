"""Which words of a sample name things, and how well each would sum up the texts."""

from collections.abc import Collection
from math import log
from typing import NamedTuple

from fastseg._core.normalizing import fold
from fastseg._display.private import is_private
from fastseg._methods.comparing.evidence import MIN_TEXTS
from fastseg._methods.comparing.fitting import Fit
from fastseg._methods.terms.grammar import CLOSED_TAGS, MEASURE, is_latin
from fastseg._methods.terms.tags import KINDS

SUBJECT, PERSON = "n", "nr"
NOUNS = frozenset({"n", "nz", "vn", "an", *KINDS})  # a name that isn't sure is a subject
# A subject is at least so many times as common here as in the dictionary. Nouns that any text
# has, such as those for time and cause, are not.
COMMONER = 10
LEAST_WEIGHT = -1  # a noun down to here is no subject, but may rise or fall
NAME_WEIGHT = 2.5  # that of a fairly unusual noun
LONGEST_LATIN = 40  # characters; a longer word is a key or a code
SURE_CHARACTER = 0.9  # of its uses that are nouns; most characters are several words
RARE = 300  # added to each frequency in the dictionary, whose low ones say little

# Texts are about people if one is in this part of them, or of those with the best subject. In
# other texts, most of the few names are brands and the tagger's mistakes.
PEOPLE_IN_TEXTS, PEOPLE_BESIDE_SUBJECT = 0.02, 0.1


class Candidate(NamedTuple):
    kind: str  # SUBJECT, or the tag of a name
    weight: float  # what each text that has the word adds to its rank


def candidates(fit: Fit, chosen: Collection[str] | None, most: int) -> dict[str, Candidate]:
    """The `most` likeliest words of each kind, best first. `chosen` are the subjects, if given."""
    shared, copied, uncopied = (part.combined() for part in fit.copied(fit.analyzer).counts)
    every, once = shared + copied, shared + uncopied
    uses = fit.count(fit.analyzer).combined()
    total, terms, tags = uses.total(), {fold(term).lower() for term in fit.terms}, fit.tags
    names = {word.lower(): name.kind for word, name in tags.names.items()} if tags else {}

    def is_noun(word: str, listed_tag: str | None) -> bool:
        if tags is None:
            return True
        if is_latin(word):
            return (
                1 < len(word) <= LONGEST_LATIN and word[0].isalpha() and not MEASURE.fullmatch(word)
            )
        if len(word) == 1 and tags.uses(word, NOUNS) < SURE_CHARACTER * tags.uses(word):
            return False
        tag = tags.usual(word) or tags.usual(word.upper())
        return (tag in NOUNS or word in terms) and CLOSED_TAGS.isdisjoint((tag, listed_tag))

    found = {}
    with fit.analyzer._dictionary.reading() as dictionary:
        # The tagger often misses a given name without its surname, as in 少安 for 孙少安.
        given = [name[1:] for name, kind in names.items() if kind == PERSON and len(name) == 3]
        names |= {name: PERSON for name in given if dictionary.main.tag(name) in (None, PERSON)}
        for word, texts in once.most_common():
            if texts < MIN_TEXTS:
                break
            key, original = fold(word).lower(), texts / max(every[word], texts)
            usual = ((dictionary.main.frequency(key) or 0) + RARE) / dictionary.total
            weight = original * log(uses[word] / total / usual / COMMONER)
            if key in names:
                found[word] = Candidate(names[key], original * NAME_WEIGHT)
            elif (
                chosen is None
                and weight > LEAST_WEIGHT
                and word not in fit.vague
                and is_noun(key, dictionary.main.tag(key))
            ):
                found[word] = Candidate(SUBJECT, weight)
    found |= dict.fromkeys(chosen or (), Candidate(SUBJECT, 1))

    by_kind: dict[str, list[str]] = {}
    for word in sorted(found, key=lambda word: (-every[word] * found[word].weight, word)):
        if not is_private(word):
            by_kind.setdefault(found[word].kind, []).append(word)
    if PERSON in by_kind and SUBJECT in by_kind and not fit.analyzer.options.names:
        person, subject = (every[by_kind[kind][0]] for kind in (PERSON, SUBJECT))
        if person < min(PEOPLE_IN_TEXTS * every.size, PEOPLE_BESIDE_SUBJECT * subject):
            del by_kind[PERSON]
    return {word: found[word] for words in by_kind.values() for word in words[:most]}
