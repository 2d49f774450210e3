"""jieba's Tokenizer: its names, arguments and results."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from fastseg._core.dictionary.live_dictionary import LiveDictionary
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.segmenters import Accurate
from fastseg._core.sinks import words
from fastseg._jieba.routes import RouteSteps
from fastseg._jieba.state import readers
from fastseg._jieba.subclassing import FollowsOverrides
from fastseg._jieba.text import NotText, strdecode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

    import numpy as np
    from numpy.typing import NDArray

    from fastseg._wordlists.lists import WordList

__all__ = ["Tokenizer", "dt"]

WORTH_SHARING = 1 << 17  # characters, with enable_parallel


class Tokenizer(RouteSteps, FollowsOverrides):
    """Cuts text with the built-in dictionary, or with `dictionary`, and with words of your own.

    Tokenizers don't affect each other. Threads may cut while another edits: each call sees the
    dictionary wholly before or wholly after an edit.
    """

    def __init__(self, dictionary: WordList | None = None, *, encoding: str | None = None) -> None:
        self._adopt(LiveDictionary())
        self._parallel_threads = 1
        if dictionary is not None:
            self.set_dictionary(dictionary, encoding=encoding)

    @classmethod
    def _over(cls, dictionary: LiveDictionary) -> Self:
        """For fastseg's own use: a Tokenizer that reads and edits this native dictionary."""
        tokenizer = cls()
        tokenizer._adopt(dictionary)
        return tokenizer

    def __repr__(self) -> str:
        return f"<Tokenizer dictionary={self.dictionary!r}>"

    lcut = words.lcut
    cut = words.cut

    def lcut_for_search(self, sentence: str | bytes, HMM: bool = True) -> list[str]:
        """The words, each after the dictionary words of two and three characters within it."""
        return self._words_of(self._recipe(HMM, search=True), sentence)

    def cut_for_search(self, sentence: str | bytes, HMM: bool = True) -> Iterator[str]:
        """As `lcut_for_search`, as an iterator."""
        return iter(self._words_of(self._recipe(HMM, search=True), sentence))

    def _recipe(self, hmm: bool, search: bool = False) -> Recipe:
        recipe = Recipe(self._live_dictionary, Accurate(hmm))
        if search:
            recipe.add_inner_words()
        return recipe

    def _words_of(self, recipe: Recipe, sentence: str | bytes) -> list[str]:
        """For fastseg's own use: takes bytes too, and shares a long text out if asked to."""
        if type(sentence) is not str:
            sentence = strdecode(sentence)
        if self._parallel_threads > 1 and len(sentence) > WORTH_SHARING:
            from fastseg._engine import parallel

            return parallel.word_lists(recipe, [sentence], self._parallel_threads)[0]
        return words.words(recipe, sentence)

    def tokenize(
        self, unicode_sentence: str, mode: str = "default", HMM: bool = True
    ) -> Iterator[tuple[str, int, int]]:
        """(word, start, end) for each word of `cut`, or with mode="search" of `cut_for_search`."""
        if not isinstance(unicode_sentence, str):
            raise NotText(f"expected text, not {type(unicode_sentence).__name__}")
        recipe = self._recipe(HMM, search=mode != "default")
        return iter(words.located_words(recipe, unicode_sentence))

    def spans(self, text: str, HMM: bool = True) -> NDArray[np.int64]:
        """Each word's start and end, in an array of shape (n, 2)."""
        import numpy as np

        bounds = words.spans(self._recipe(HMM), text)
        return np.frombuffer(bounds, np.int64).reshape(-1, 2)

    def load_userdict(self, f: WordList, *, encoding: str | None = None) -> None:
        """Adds a word list's entries, `word [frequency] [tag]`: all of them, or none on failure."""
        self._live_dictionary.add_all(readers().read_user_dictionary(f, encoding))
        self._live_dictionary.used = True

    def add_word(self, word: str | bytes, freq: int | None = None, tag: str | None = None) -> None:
        """Adds or changes a word. Without `freq`, it gets what `suggest_freq` gives."""
        tag = str(tag) if tag and tag == tag else None  # an empty cell of a dataframe is NaN
        self._live_dictionary.add(strdecode(word), None if freq is None else int(freq), tag)

    def del_word(self, word: str | bytes) -> None:
        """Removes a word, and keeps the HMM from guessing it."""
        self.add_word(word, 0)

    def suggest_freq(self, segment: str | Iterable[str | bytes], tune: bool = False) -> int:
        """The frequency that keeps a word whole, or parts a sequence of words. `tune` sets it."""
        if isinstance(segment, str | bytes):
            return self._live_dictionary.suggest(strdecode(segment), tune)
        return self._live_dictionary.suggest(tuple(map(strdecode, segment)), tune)

    def copy(self) -> Self:
        """An independent Tokenizer with the same words. It costs nothing until one is edited."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._adopt(self._live_dictionary.copy(), self.dictionary)
        return twin

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        from fastseg._files import pickles

        return pickles.state(
            vocabulary=pickles.dump_dictionary(self._live_dictionary),
            attributes={key: value for key, value in vars(self).items() if key not in _NOT_STORED},
            initialized=self.initialized,
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        from fastseg._files import pickles

        pickles.check_format(state)
        Tokenizer.__init__(self)
        vars(self).update(state["attributes"])
        self._adopt(pickles.load_dictionary(state["vocabulary"]))
        self._live_dictionary.used = state.get("initialized", True)  # which format 1 lacks


dt = Tokenizer()
_NOT_STORED = frozenset(vars(dt))  # which leaves the attributes that users and subclasses add
