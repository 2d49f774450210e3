"""Which words say too little by themselves to take a row, by how a sample uses them."""

import re
from collections.abc import Iterable

from fastseg._core.dictionary import builtin
from fastseg._grammar.classes import words_of
from fastseg._methods.terms.phrases import NOUNS
from fastseg._methods.terms.tags import Tags
from fastseg._wordlists.stopwords import built_in
from fastseg.options import Options

# Adverbs, measure words, pronouns, prepositions, conjunctions, particles and words of position
GRAMMATICAL = frozenset({"d", "q", "r", "p", "c", "u", "y", "f"})
SETTINGS = frozenset({"t", "s", "vd", "ad"})  # words of time, place and manner
DATE = re.compile(r"(?:[\d〇○零一二三四五六七八九十]+(?:年代?|月份?|[日号点时]))+|[年月日]")
NEGATED = re.compile(r"(?:不|没有?)(.+)")
ALONE = 0.1  # of a word's uses, in which it must show that it says something by itself
MOSTLY = 0.5  # of its uses, in which a word such as 结果 opens a clause if it is a conjunction
SELDOM = 0.25  # of its uses, in which a verb that needs an object ends a clause
MIN_USES = 5  # fewer don't show how a word is used
EVERYDAY = 10_000  # a dictionary frequency, which about 800 words reach


def vague_words(words: Iterable[str], tags: Tags | None, options: Options) -> set[str]:
    """They go with the built-in stop words, so there are none without those, or with `pos`."""
    if tags is None or "zh" not in options.stop_words.built_in or options.pos is not None:
        return set()
    return {word for word in words if _is_vague(word, tags, options.numbers)}


def _is_vague(word: str, tags: Tags, keeps_numbers: bool) -> bool:
    tag = tags.usual(word)
    if tag == "m" or DATE.fullmatch(word):
        return not keeps_numbers
    if len(word) > 1 and word in words_of("grammar", "ending") and tag != "a":
        return True
    if tag is None:
        return _negates_nothing(word)
    if tag in ("eng", "x"):
        return False
    places = tags.places(word)
    if len(word) > 1:
        return (
            tag in GRAMMATICAL
            or (word in words_of("turn", "linking") and places.first >= MOSTLY)
            or _is_light(word, tags)
        )
    if places.graded >= ALONE or (word in words_of("adjective") and tag != "d"):
        return False
    # A verb says little without its object, and a character that never stands free is a fragment.
    return tag[0] not in "na" or places.free < ALONE


def _is_light(word: str, tags: Tags) -> bool:
    """Whether it is an everyday word of time, place or manner, or such a verb with an object."""
    tag, places = tags.usual(word), tags.places(word)
    return (
        (tag in SETTINGS or (tag == "v" and places.last < SELDOM))
        and tags.uses(word) >= MIN_USES
        and places.graded < ALONE
        and tags.uses(word, NOUNS) < ALONE * tags.uses(word)
        and (builtin.words().frequency(word) or 0) >= EVERYDAY
    )


def _negates_nothing(word: str) -> bool:
    """As 不给 and 不知道 do. Other verbs are news once negated, as in 不支持, and so is 没到."""
    if not (negated := NEGATED.fullmatch(word)):
        return False
    head = negated[1]
    return word in words_of("unreal") or (
        head in built_in("zh") and head not in words_of("complement")
    )
