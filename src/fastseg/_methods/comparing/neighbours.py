"""Which neighbours a word has so often that they belong together."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container, Iterator, Sequence
from itertools import chain, compress, count, pairwise
from typing import TypeAlias

from fastseg._core.normalizing import fold_script
from fastseg._grammar.classes import words_of
from fastseg._methods.terms.costs import NUMERALS
from fastseg._methods.terms.grammar import DETERMINERS, FUNCTION_WORDS, is_latin

Phrase: TypeAlias = tuple[str, ...]

NEARLY_ALWAYS = 0.8  # the share of their texts in which two linked words must be neighbours
USUALLY = 2 / 3  # the share of a word's texts in which it must have the same neighbour
MOSTLY = 0.5  # the same for a word of one character, which says little by itself
COMMON = 100  # a dictionary frequency; a rarer word is likely to be a name
MIN_LINKS, MIN_HOMES = 3, 5  # texts with words that are nearly always neighbours; or less often
LONGEST_GAP = 2  # tokens between two significant words
LONGEST = 24  # bytes of UTF-8, or eight Chinese characters: more would be a sentence
SIGNS = frozenset("/-&·. ")  # the only ones that a term may hold
# With one of these between them, two words are a subject and what is said of it.
DIVIDERS = words_of("degree", "emphasis")
CONNECTIVES = FUNCTION_WORDS | words_of("conjunction")  # only a term of two characters holds one
PARTICLES = words_of("clitic")
FIRST_USES = 40  # a word's first uses, which show whether the rest are worth examining


def joined_terms(
    texts: Sequence[list[str]],
    significant: set[str],
    is_barred: Callable[[Phrase], bool],
    frequency: Callable[[str], int],
) -> set[str]:
    """New terms, given every token of a group's texts. None is a phrase that `is_barred`.

    Two things become terms: significant words that are nearly always neighbours; and a significant
    word with the neighbour that most of its uses have, as 地理位置 for 地理.
    """
    having = Counter(chain.from_iterable(map(significant.intersection, texts)))
    examined = _with_a_usual_neighbour(texts, significant)
    texts = [tokens for tokens in texts if not examined.isdisjoint(tokens)]
    places = [list(compress(count(), map(examined.__contains__, tokens))) for tokens in texts]
    spans: Counter[Phrase] = Counter()
    pairs: Counter[Phrase] = Counter()
    for tokens, found in zip(texts, places, strict=True):
        spans.update({_span(tokens, i, j) for i, j in pairwise(found) if j - i <= LONGEST_GAP + 1})
        starts = (i for at in found for i in (at - 1, at) if 0 <= i < len(tokens) - 1)
        pairs.update({_span(tokens, i, i + 1) for i in starts})

    def is_link(span: Phrase, texts: int) -> bool:
        return texts >= max(MIN_LINKS, NEARLY_ALWAYS * max(having[span[0]], having[span[-1]]))

    def is_home(pair: Phrase, texts: int) -> bool:
        share, word = max((texts / having[word], word) for word in pair if word in examined)
        if texts < (MIN_HOMES if share < NEARLY_ALWAYS else MIN_LINKS):
            return False
        other = pair[pair[0] == word]
        if frequency("".join(pair)):
            return share >= (USUALLY if len(word) > 1 else MOSTLY)
        is_rare = frequency(word) < COMMON
        is_fragment = is_rare and fold_script(word[0]) in FUNCTION_WORDS  # as 之城 is
        if len(other) == 1 or is_fragment:
            return share >= NEARLY_ALWAYS and PARTICLES.isdisjoint(map(fold_script, pair))
        if other not in significant:
            return share >= USUALLY and not is_latin(word)
        # A join splits the other's count, so it must take most of that. A name stays by itself,
        # as a car's model does beside its make, and so does a character such as 去.
        is_ordinary = len(word) > 1 and not is_rare
        return share >= USUALLY and is_ordinary and texts >= MOSTLY * having[other]

    def usual(phrases: Counter[Phrase], is_enough: Callable[[Phrase, int], bool]) -> set[Phrase]:
        common = (each for each, n in phrases.items() if is_enough(each, n))
        return {phrase for phrase in common if _may_join(phrase) and not is_barred(phrase)}

    links = usual(spans, is_link)
    chains: Counter[Phrase] = Counter()
    for tokens, found in zip(texts, places, strict=True) if links else ():
        chains.update(set(_chains(tokens, found, links)))
    joined = [phrase for phrase, n in chains.items() if 2 * n >= having[phrase[0]]]
    inside = set(chain.from_iterable(joined))
    joined += filter(inside.isdisjoint, usual(pairs, is_home))
    return {term for term in map("".join, joined) if len(term.encode(errors="replace")) <= LONGEST}


def _with_a_usual_neighbour(texts: Sequence[list[str]], significant: Collection[str]) -> set[str]:
    """A quick test on the first uses, which rules out most words."""
    beside: defaultdict[str, list[Phrase]] = defaultdict(list)
    wanted = set(significant)
    for tokens in texts:
        for word in wanted.intersection(tokens):
            at = tokens.index(word)
            beside[word] += _span(tokens, max(at - 1, 0), at), _span(tokens, at, at + 1)
            if len(beside[word]) == 2 * FIRST_USES:
                wanted.remove(word)
    return {
        word
        for word, pairs in beside.items()
        for pair, n in Counter(pairs).most_common(4)
        if 3 * n >= len(pairs) // 2 and len(pair) == 2 and all(map(_may_be_part, pair))
    }


def _may_be_part(token: str) -> bool:
    return token in SIGNS or (token[0].isalnum() and fold_script(token) not in DIVIDERS)


def _span(tokens: list[str], first: int, last: int) -> Phrase:
    return tuple(tokens[first : last + 1])


def _may_join(phrase: Phrase) -> bool:
    phrase = tuple(map(fold_script, phrase))  # the lists are in simplified characters
    if phrase[0] == phrase[-1] or not SIGNS.isdisjoint((phrase[0], phrase[-1])):
        return False
    # 一股 and 第二天 say no more than their parts.
    if phrase[0] in NUMERALS or phrase[0][0] in DETERMINERS:
        return False
    if len("".join(phrase)) > 2 and not CONNECTIVES.isdisjoint(phrase):
        return False
    for i, token in enumerate(phrase):
        if not _may_be_part(token):
            return False
        # Between Han words, a space or a dot is typed for a comma.
        if token in " ." and not (is_latin(phrase[i - 1]) and is_latin(phrase[i + 1])):
            return False
    return True


def _chains(tokens: list[str], found: list[int], links: Container[Phrase]) -> Iterator[Phrase]:
    """The longest runs of tokens in which each significant word is linked to the next."""
    first = None
    for i, j in pairwise([*found, None]):
        assert i is not None
        if j is not None and _span(tokens, i, j) in links:
            first = i if first is None else first
        elif first is not None:
            yield _span(tokens, first, i)
            first = None
