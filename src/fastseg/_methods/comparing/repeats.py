"""Finds the words of a list that say again what a better one says."""

from collections.abc import Container, Iterator

from fastseg._methods.terms.grammar import is_latin
from fastseg._methods.terms.phrases import FIXED
from fastseg._methods.terms.tags import Tags


def repeats(tags: Tags, chosen: Container[str], ranked: list[str]) -> set[str]:
    """The words that start or end a better one, as 司机 does 出租车司机, and the longer forms of
    a better name or long word. An adjective or a word that the user has `chosen` is never one.
    """
    place = {word: number for number, word in enumerate(ranked)}
    found = set()
    for word in ranked:
        for part in _ends(word, place):
            if place[word] < place[part] or _is_torn_from(word, part, tags):
                found.add(part)
            elif _is_specific(part) or part in tags.names or word in tags.names:
                found.add(word)
    return {word for word in found if word not in chosen and tags.usual(word) != "a"}


def _ends(word: str, among: Container[str]) -> Iterator[str]:
    """Only beside a Chinese character, since javascript doesn't repeat java."""
    for cut in range(1, 0 if " " in word else len(word)):
        if word[:cut] in among and not is_latin(word[cut]):
            yield word[:cut]
        if word[cut:] in among and not is_latin(word[cut - 1]):
            yield word[cut:]


def _is_specific(word: str) -> bool:
    """产品 leaves much for 产品规划 to add, but 成果转化 leaves little for 科技成果转化."""
    return len(word) > 2 and not is_latin(word)


def _is_torn_from(word: str, part: str, tags: Tags) -> bool:
    """Whether a Latin part is nearly always typed in the word, as the K3 that K3县政府 leaves."""
    return is_latin(part) and tags.text.count(word) >= FIXED * tags.uses(part) > 0
