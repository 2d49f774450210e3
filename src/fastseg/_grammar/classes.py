"""The closed classes of words, such as negators, and the model-labelled open ones."""

import os
from functools import cache

from fastseg._core.sections import FOLDER

FILES = ("closed_classes.txt", "adjectives.txt", "vague.txt", "alike.txt")


@cache
def _classes() -> dict[str, list[str]]:
    classes: dict[str, list[str]] = {}
    for name in FILES:
        with open(os.path.join(FOLDER, name), encoding="utf-8") as file:
            for line in file:
                if line.strip() and not line.startswith("#"):
                    label, *words = line.split()
                    classes.setdefault(label, []).extend(words)
    return classes


@cache
def words_of(*classes: str) -> frozenset[str]:
    """The words that are in any of these classes, in simplified characters."""
    return frozenset(word for label in classes for word in _classes()[label])
