"""A Python list that is given as a word list may hold words, files, or both."""

import os
from collections.abc import Callable
from typing import Any

from fastseg._wordlists.lists import WordList

SUFFIXES = (".txt", ".dic", ".dict", ".csv", ".tsv", ".lst", ".list", ".stop", ".utf8", ".dat")


def looks_like_a_file(item: object) -> bool:
    return isinstance(item, str) and item.lower().endswith(SUFFIXES)


def sources_in(
    source: Any, names_a_list: Callable[[Any], bool] = lambda _: False
) -> list[WordList]:
    """The lists that `source` names, and then its own words as one more."""
    if not isinstance(source, list | tuple):
        return [source]
    named: list[Any] = []
    words: list[Any] = []
    for item in source:
        (named if isinstance(item, os.PathLike) or names_a_list(item) else words).append(item)
    for word in words:
        if isinstance(word, str) and (named or looks_like_a_file(word)) and os.path.isfile(word):
            raise ValueError(
                f"{word!r} may be a word or the file of that name: to read the file, give "
                f"pathlib.Path({word!r}); if they are all words, give them as a set"
            )
    return [*named, words] if named else [source]
