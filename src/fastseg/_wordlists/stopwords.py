"""Stop lists. The built-in ones hold function words only, so `system` and `test` are counted."""

import os
from collections.abc import Iterable
from functools import cache
from typing import Any, Self

from fastseg._core.normalizing import fold
from fastseg._core.sections import FOLDER
from fastseg._wordlists.lists import WordLists, items_of
from fastseg._wordlists.words import read_words

BUILT_IN = ("zh", "en")


class StopWords(frozenset[str]):
    """All the words in lower case. It knows which are the user's, since those always drop."""

    built_in: tuple[str, ...]  # the lists' names
    own: frozenset[str]

    def __new__(cls, own: Iterable[str] = (), names: Iterable[str] = ()) -> Self:
        words, chosen = frozenset(map(str.lower, own)), set(names)
        self = super().__new__(cls, words.union(*map(built_in, chosen)))
        self.own, self.built_in = words, tuple(name for name in BUILT_IN if name in chosen)
        return self

    def __repr__(self) -> str:
        return f"<{len(self)} words>"

    def __reduce__(self) -> tuple[Any, ...]:
        return stop_words, (*self.built_in, self.own)


def stop_words(*sources: WordLists, encoding: str | None = None) -> StopWords:
    """The union, in lower case, of word lists and of the built-in lists "zh" and "en"."""
    return read_stop_words(sources, encoding)


stop_words.__module__ = "fastseg"  # as pickles name it


def read_stop_words(
    sources: Iterable[WordLists], encoding: str | None, *, strict: bool = True
) -> StopWords:
    names: list[str] = []
    own: list[str] = []
    for lists, words in map(_divided, sources):
        names += lists
        own += read_words(words, encoding, strict=strict)
    return StopWords(own, names)


def _divided(source: Any) -> tuple[Iterable[str], Any]:
    """The names of built-in lists, and the words or files beside them."""
    if isinstance(source, StopWords):
        return source.built_in, source.own
    if isinstance(source, str) and (names := built_in_names(source)):
        return names, ()
    if (items := items_of(source)) is None:
        return (), source
    names = [item for item in items if isinstance(item, str) and item in BUILT_IN]
    return names, [item for item in items if not (isinstance(item, str) and item in names)]


def built_in_names(text: str) -> list[str]:
    """Of "zh" or "zh,en". Any other text has none."""
    names = [name.strip() for name in text.replace("，", ",").split(",")]
    return names if set(names) <= set(BUILT_IN) else []


def not_kept(words: Iterable[str], kept: Iterable[str]) -> frozenset[str]:
    keys = {fold(word).lower() for word in kept}
    return frozenset(word for word in words if fold(word) not in keys)


@cache
def built_in(name: str) -> frozenset[str]:
    with open(os.path.join(FOLDER, f"stop_{name}.txt"), encoding="utf-8") as file:
        return frozenset(file.read().split())
