"""The built-in model, mapped on first use and shared by every Tokenizer."""

from functools import cache

from fastseg._core.dictionary.word_store import WordStore
from fastseg._core.sections import map_sections


@cache
def words() -> WordStore:
    return WordStore.from_sections(*map_sections("words.bin"))


@cache
def hmm() -> memoryview:
    """The kernel's `Hmm` struct."""
    return map_sections("hmm.bin")[0]


@cache
def tag_hmm() -> tuple[memoryview, list[str]]:
    """The kernel's `TagHmm` struct, and the names of its tags."""
    tables, names = map_sections("tags.bin")
    return tables, str(names, "utf-8").split()
