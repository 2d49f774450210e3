"""jieba's dicts and sets, as views that read and edit a Tokenizer's words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, MutableMapping, MutableSet

from fastseg._core.dictionary.live_dictionary import LiveDictionary
from fastseg._core.dictionary.snapshot import REMOVED
from fastseg._core.dictionary.word_store import WordStore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    Value = TypeVar("Value")


class _View(MutableMapping[str, "Value"]):
    """Its copies and pickles are plain dicts."""

    def __init__(self, dictionary: LiveDictionary) -> None:
        self.dictionary = dictionary

    def __iter__(self) -> Iterator[str]:
        return iter(self.copy())

    def __len__(self) -> int:
        return len(self.copy())

    def __repr__(self) -> str:
        return repr(self.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self.copy(),)

    def copy(self) -> dict[str, Value]:
        raise NotImplementedError

    def clear(self) -> None:
        self.replace({})

    def replace(self, content: Mapping[str, Value]) -> None:
        """Makes only the edits that are needed, since most of a dictionary usually stays."""
        old, new = self.copy(), dict(content)
        for word in old.keys() - new.keys():
            del self[word]
        for word, value in new.items():
            if old.get(word) != value:
                self[word] = value


class Frequencies(_View[int]):
    def __getitem__(self, word: str) -> int:
        with self.dictionary.reading() as snapshot:
            frequency = snapshot.frequency(word, None)
        if frequency is None:
            raise KeyError(word)
        return frequency

    def __setitem__(self, word: str, frequency: int) -> None:
        self.dictionary.set_frequency(word, whole_number(frequency))

    def __delitem__(self, word: str) -> None:
        self.dictionary.remove(word)

    def __len__(self) -> int:
        with self.dictionary.reading() as snapshot:
            return len(snapshot.main) + sum(
                (frequency != REMOVED) - (word in snapshot.main)
                for word, frequency, _ in snapshot.user.entries()
            )

    def copy(self) -> dict[str, int]:
        with self.dictionary.reading() as snapshot:
            frequencies = {word: frequency or 0 for word, frequency, _ in snapshot.main.entries()}
            for word, frequency, _ in snapshot.user.entries():
                if frequency == REMOVED:
                    frequencies.pop(word, None)
                elif frequency is None:  # it only starts a user word
                    frequencies.setdefault(word, 0)
                else:
                    frequencies[word] = frequency
        return frequencies

    def clear(self) -> None:
        # Until first use jieba's is empty, and is then filled whatever was done to it.
        if self.dictionary.used:
            super().clear()


class Tags(_View[str]):
    """The user's tags, over those of `main` if it is given. Only the user's can be deleted."""

    def __init__(self, dictionary: LiveDictionary, main: WordStore | None = None) -> None:
        super().__init__(dictionary)
        self._main = WordStore() if main is None else main

    def __getitem__(self, word: str) -> str:
        with self.dictionary.reading() as snapshot:
            tag = snapshot.tagged.tag(word) or self._main.tag(word)
        if tag is None:
            raise KeyError(word)
        return tag

    def __setitem__(self, word: str, tag: str) -> None:
        self.dictionary.set_tag(word, tag)

    def __delitem__(self, word: str) -> None:
        if word not in self:
            raise KeyError(word)
        if self._main.tag(word):
            raise TypeError(f"the main dictionary's tag of {word!r} can be changed, not deleted")
        self.dictionary.set_tag(word, None)

    def copy(self) -> dict[str, str]:
        with self.dictionary.reading() as snapshot:
            entries = self._main.entries() + snapshot.tagged.entries()
        return {word: tag for word, _, tag in entries if tag}


class ForcedSplits(MutableSet[str]):
    """The words that the HMM must not guess."""

    def __init__(self, dictionary: LiveDictionary) -> None:
        self._dictionary = dictionary

    @classmethod
    def _from_iterable(cls, words: Any) -> set[Any]:  # the type that set operations give
        return set(words)

    def __contains__(self, word: object) -> bool:
        with self._dictionary.reading() as snapshot:
            return bool(snapshot.deleted.frequency(word))

    def __iter__(self) -> Iterator[str]:
        return iter(self.copy())

    def __len__(self) -> int:
        return len(self.copy())

    def copy(self) -> set[str]:
        with self._dictionary.reading() as snapshot:
            return {word for word, is_forced, _ in snapshot.deleted.entries() if is_forced}

    def add(self, value: str) -> None:
        self._dictionary.force_split(value, True)

    def discard(self, value: str) -> None:
        self._dictionary.force_split(value, False)

    def update(self, words: Any) -> None:
        for word in words:
            self.add(word)

    def clear(self) -> None:
        for word in self:
            self.discard(word)


def whole_number(value: Any) -> int:
    if value != int(value):
        raise ValueError(f"expected a whole number, not {value!r}")
    return int(value)
