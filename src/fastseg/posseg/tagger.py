"""jieba's POSTokenizer."""

from collections.abc import Iterator, MutableMapping
from functools import lru_cache
from typing import Any

from fastseg._base.limits import NO_PADDLE
from fastseg._core.dictionary.word_store import WordStore
from fastseg._core.pair import pair
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.segmenters import Tagging
from fastseg._core.sinks import words
from fastseg._files import pickles
from fastseg._jieba.subclassing import FollowsOverrides
from fastseg._jieba.text import strdecode
from fastseg._jieba.views import Tags
from fastseg._wordlists.lists import WordList
from fastseg.tokenizer import Tokenizer


class POSTokenizer(FollowsOverrides):
    """Cuts and tags with a Tokenizer's words, and passes its other methods through.

    As in jieba, the main dictionary's tags are those it had at construction or `initialize`.
    """

    def __init__(self, tokenizer: Tokenizer | None = None) -> None:
        self.tokenizer = tokenizer or Tokenizer()
        self._take_tags()

    def __repr__(self) -> str:
        return f"<POSTokenizer tokenizer={self.tokenizer!r}>"

    def __getattr__(self, name: str) -> Any:
        if name in ("cut_for_search", "lcut_for_search", "tokenize"):
            raise NotImplementedError(f"{name} has no tags: call it on a Tokenizer")
        if name == "tokenizer" or name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.tokenizer, name)

    def initialize(self, dictionary: WordList | None = None) -> None:
        self.tokenizer.initialize(dictionary)
        self._take_tags()

    def _take_tags(self) -> None:
        with self.tokenizer._live_dictionary.reading() as snapshot:
            self._main = snapshot.main

    @property
    def word_tag_tab(self) -> MutableMapping[str, str]:
        """Each dictionary word's tag."""
        return Tags(self.tokenizer._live_dictionary, self._main)

    def lcut(self, sentence: str | bytes, HMM: bool = True, use_paddle: bool = False) -> list[pair]:
        if use_paddle:
            raise NotImplementedError(NO_PADDLE)
        recipe = Recipe(self.tokenizer._live_dictionary, Tagging(HMM), self._main)
        return words.pairs(recipe, strdecode(sentence))

    def cut(
        self, sentence: str | bytes, HMM: bool = True, use_paddle: bool = False
    ) -> Iterator[pair]:
        return iter(POSTokenizer.lcut(self, sentence, HMM, use_paddle))

    def __getstate__(self) -> dict[str, Any]:
        attributes = {key: value for key, value in vars(self).items() if key != "_main"}
        with self.tokenizer._live_dictionary.reading() as snapshot:
            main = None if snapshot.main is self._main else _dump_main(self._main)
        return pickles.state(attributes=attributes, main=main)

    def __setstate__(self, state: dict[str, Any]) -> None:
        pickles.check_format(state)
        vars(self).update(state["attributes"])
        self._take_tags()
        if state["main"] is not None:
            self._main = _restore_main(state["main"])


@lru_cache(pickles.RESTORED)
def _dump_main(main: WordStore) -> bytes:
    return pickles.dump(pickles.dump_main(main))


@lru_cache(pickles.RESTORED)
def _restore_main(data: bytes) -> WordStore:
    return pickles.load_main(pickles.load(data))
