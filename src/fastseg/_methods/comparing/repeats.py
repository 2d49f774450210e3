"""Finds the words of a list that say again what a better one says."""

from collections.abc import Container, Iterator

from fastseg._methods.terms.grammar import is_latin
from fastseg._methods.terms.tags import Tags


def repeats(tags: Tags, chosen: Container[str], ranked: list[str]) -> set[str]:
    """The words that start or end a better one, as 司机 does 出租车司机, and the longer forms of
    a better name. An adjective or a word that the user has `chosen` is never one.
    """
    place = {word: number for number, word in enumerate(ranked)}
    found = set()
    for word in ranked:
        for part in filter(place.__contains__, _ends(word)):
            if place[word] < place[part]:
                found.add(part)
            elif part in tags.names or word in tags.names:
                found.add(word)
    return {word for word in found if word not in chosen and tags.usual(word) != "a"}


def _ends(word: str) -> Iterator[str]:
    """Only beside a Chinese character, since javascript doesn't repeat java."""
    for cut in range(1, 0 if " " in word else len(word)):
        if not is_latin(word[cut]):
            yield word[:cut]
        if not is_latin(word[cut - 1]):
            yield word[cut:]
