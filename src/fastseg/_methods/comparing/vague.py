"""Which words say too little by themselves to take a row, by how a sample uses them."""

import re
from collections.abc import Iterable

from fastseg._grammar.classes import words_of
from fastseg._methods.terms.tags import Tags
from fastseg.options import Options

# Adverbs, measure words, pronouns, prepositions, conjunctions and particles
GRAMMATICAL = frozenset({"d", "q", "r", "p", "c", "u", "y"})
DATE = re.compile(r"(?:[\d〇○零一二三四五六七八九十]+(?:年代?|月份?|[日号点时]))+")
ALONE = 0.1  # of a character's uses, in which it must show itself to be a word


def vague_words(words: Iterable[str], tags: Tags | None, options: Options) -> set[str]:
    """They go with the built-in stop words, so there are none without those, or with `pos`."""
    if tags is None or "zh" not in options.stop_words.built_in or options.pos is not None:
        return set()
    return {word for word in words if _is_vague(word, tags, options.numbers)}


def _is_vague(word: str, tags: Tags, keeps_numbers: bool) -> bool:
    tag = tags.usual(word)
    if tag == "m" or DATE.fullmatch(word):
        return not keeps_numbers
    if tag is None or tag in ("eng", "x"):
        return False
    if len(word) > 1:
        return tag in GRAMMATICAL or (word in words_of("grammar") and tag != "a")
    if word in words_of("adjective") or tags.places(word).graded >= ALONE:
        return False
    # A verb says little without its object, and a character that never stands free is a fragment.
    return tag[0] not in "na" or tags.places(word).free < ALONE
