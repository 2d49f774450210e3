"""Stop lists. The built-in ones hold function words only, so `system` and `test` are counted."""

import os
import re
from collections.abc import Iterable
from functools import cache

from fastseg._core.normalizing import fold
from fastseg._core.sections import FOLDER
from fastseg._wordlists.list_sources import looks_like_a_file, sources_in
from fastseg._wordlists.lists import WordList, read_words

BUILT_IN = ("zh", "en")


def stop_words(*sources: WordList, encoding: str | None = None) -> frozenset[str]:
    """The union, in lower case, of word lists and of the built-in lists "zh" and "en"."""
    words: list[str] = []
    for source in sources:
        for part in _parts(source):
            if isinstance(part, str) and part in BUILT_IN:
                words += built_in(part)
            else:
                words += read_words(part, encoding)
    return frozenset(map(str.lower, words))


def _parts(source: WordList) -> list[WordList]:
    if isinstance(source, set):  # a frozenset, such as `stop_words` gives, holds only words
        return [*source.intersection(BUILT_IN), source.difference(BUILT_IN)]
    has_built_in = isinstance(source, list | tuple) and any(name in source for name in BUILT_IN)

    def names_a_list(item: object) -> bool:
        is_path = has_built_in and isinstance(item, str) and re.search(r"\w[/\\]\w{2}", item)
        return item in BUILT_IN or looks_like_a_file(item) or bool(is_path)

    return sources_in(source, names_a_list)


def without_kept(stops: Iterable[str], kept: Iterable[str]) -> list[str]:
    """A word that the user keeps beats a built-in list, wherever `stops` holds all of one."""
    left, keys = set(stops), {fold(word).lower() for word in kept}
    for words in map(built_in, BUILT_IN):
        beaten = {word for word in words if fold(word) in keys}
        if words - beaten <= left:
            left -= beaten
    return sorted(left)


@cache
def built_in(name: str) -> frozenset[str]:
    with open(os.path.join(FOLDER, f"stop_{name}.txt"), encoding="utf-8") as file:
        return frozenset(file.read().split())
