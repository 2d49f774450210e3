"""Keywords by term frequency times inverse document frequency."""

import os
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from statistics import median_high
from typing import Any

from fastseg import posseg
from fastseg._core.counting import keywords
from fastseg._core.counting.builtin_idf import builtin_idf
from fastseg._core.counting.idf import NativeIdf
from fastseg._files import pickles
from fastseg._wordlists.dictionaries import read_idf
from fastseg._wordlists.lists import WordList
from fastseg.analyse.extractor import KeywordExtractor
from fastseg.tokenizer import dt

DEFAULT_IDF = os.path.join(os.path.dirname(__file__), "idf.txt")


class IDFLoader:
    """Reads a word list of `word idf` lines."""

    def __init__(self, idf_path: WordList | None = None) -> None:
        self.path: WordList = ""
        self.idf_freq: dict[str, float] = {}
        self.median_idf = 0.0
        if idf_path:
            self.set_new_path(idf_path)

    def set_new_path(self, new_idf_path: WordList) -> None:
        """Replaces the table, unless it came from that path."""
        if new_idf_path != self.path:
            self.idf_freq = read_idf(new_idf_path)
            self.path, self.median_idf = new_idf_path, median_high(self.idf_freq.values())

    def get_idf(self) -> tuple[dict[str, float], float]:
        return self.idf_freq, self.median_idf


class TFIDF(KeywordExtractor):
    _own_idf: NativeIdf | None = None

    def __init__(self, idf_path: WordList | Mapping[str, float] | None = None) -> None:
        super().__init__()
        self.tokenizer = dt
        self.postokenizer = posseg.dt
        if idf_path not in (None, ""):
            self.set_idf_path(idf_path)

    @property
    def _native_idf(self) -> NativeIdf:
        return self._own_idf or builtin_idf()

    @cached_property
    def idf_freq(self) -> dict[str, float]:
        """Each word's IDF. Until this is set or asked for, a quicker native table stands in."""
        return self._native_idf.to_dict()

    @cached_property
    def median_idf(self) -> float:
        """The IDF of a word that the table lacks."""
        return self._native_idf.median

    @cached_property
    def idf_loader(self) -> IDFLoader:
        """A loader that holds this extractor's table."""
        loader = IDFLoader()
        loader.idf_freq, loader.median_idf = self.idf_freq, self.median_idf
        return loader

    def set_idf_path(
        self, idf_path: WordList | Mapping[str, float], *, encoding: str | None = None
    ) -> None:
        """Takes a word list of `word idf` lines, or a table from `build_idf`."""
        idf = idf_path if isinstance(idf_path, Mapping) else read_idf(idf_path, encoding)
        self._own_idf = _native(idf)
        self.median_idf = self._own_idf.median
        for cached in ("idf_freq", "idf_loader"):
            vars(self).pop(cached, None)

    def extract_tags(
        self,
        sentence: str | bytes,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Iterable[str] = (),
        withFlag: bool = False,
    ) -> list[Any]:
        """The `topK` best words, or (word, weight) pairs.

        `allowPOS` keeps only those tags, and then `withFlag` gives each word as a `posseg.pair`.
        """
        tokens = list((self.postokenizer if allowPOS else self.tokenizer).cut(sentence))
        tags = frozenset(allowPOS) if allowPOS else None
        terms = keywords.candidates(tokens, self.stop_words, tags, withFlag)
        idf = self.idf_freq if "idf_freq" in self.__dict__ else self._native_idf
        return keywords.by_tfidf(terms, idf, self.median_idf, topK, withWeight)

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__()
        own = state["attributes"].pop("_own_idf", None)
        return {**state, "idf": own and _dump(own)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._own_idf = state["idf"] and _restore(state["idf"])


def _native(idf: Mapping[str, float]) -> NativeIdf:
    if not idf:
        raise ValueError("the IDF table is empty")
    return NativeIdf(idf.keys(), idf.values(), median_high(idf.values()))


@lru_cache(pickles.RESTORED)
def _dump(idf: NativeIdf) -> bytes:
    return pickles.dump(idf.to_dict())


@lru_cache(pickles.RESTORED)
def _restore(data: bytes) -> NativeIdf:
    return _native(pickles.load(data))
