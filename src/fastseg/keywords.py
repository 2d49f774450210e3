"""The keywords of each of many texts, weighed as `fastseg.analyse` weighs those of one."""

import sys
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from operator import index
from typing import Any, Literal, Unpack

from fastseg._core.pipeline.rows import Rows
from fastseg._core.sinks import keyword_rows
from fastseg._engine import parallel
from fastseg._engine.rows import read_texts
from fastseg._files.writers import Computed
from fastseg._wordlists.lists import WordList
from fastseg._wordlists.stopwords import stop_words
from fastseg.analyse import TFIDF, TextRank
from fastseg.analyzer import Analyzer, AnalyzerKeywords, analyzer_for


def find_keywords(
    texts: Any,
    top: int | None = 20,
    threads: int | None = None,
    *,
    method: Literal["tfidf", "textrank"] = "tfidf",
    idf: WordList | Mapping[str, float] | None = None,
    analyzer: Analyzer | None = None,
    **options: Unpack[AnalyzerKeywords],
) -> list[list[tuple[str, float]]]:
    """Each text's (word, weight) pairs, best first. A missing text has none.

    Args:
        texts: One string, an iterable of strings or a column.
        top: How many words to give for each text. None gives all.
        method: Unless `pos` is given, "textrank" keeps the tags ns, n, vn and v.
        idf: For "tfidf", an IDF file or a table from `build_idf`, in place of jieba's.
        analyzer: Cuts the texts, with `options` over its own. Without one, `min_length` is 2.
            jieba's English stop words are left out too.
    """
    analyzer = analyzer_for(analyzer, options, min_length=2)
    extractor = _Extractor(analyzer, top, method, idf, options.get("encoding"))
    found: list[list[tuple[str, float]]] = []

    def with_room() -> Iterator[Rows]:
        for rows in read_texts(texts):
            found.extend([] for _ in range(len(rows)))
            yield rows

    for batch in extractor.batches(with_room(), threads):
        for number, word, weight in zip(*batch, strict=True):
            found[number - 1].append((word, weight))
    return found


class _Extractor:
    def __init__(
        self, analyzer: Analyzer, top: int | None, method: str, idf: Any, encoding: str | None
    ) -> None:
        if top is not None and index(top) < 0:
            raise ValueError(f"top must be at least 0, not {top}")
        top = sys.maxsize if top is None else min(top, sys.maxsize)
        options, pos = analyzer.options, analyzer.options.pos
        self._weigh: Callable[..., list[Any]]
        if method == "tfidf":
            weights = TFIDF()
            if idf is not None:
                weights.set_idf_path(idf, encoding=encoding)
            self._weigh = partial(keyword_rows.by_tfidf, top=top, idf=weights._native_idf)
        elif method != "textrank":
            raise ValueError(f'method must be "tfidf" or "textrank", not {method!r}')
        elif idf is not None:
            raise ValueError("an IDF table is for the method tfidf")
        else:
            jiebas = TextRank()
            pos = pos or (tuple(jiebas.pos_filt) if options._uses_dictionary else None)
            self._weigh = partial(keyword_rows.by_textrank, top=top, span=jiebas.span)
        added = TFIDF.STOP_WORDS - set(map(str.lower, options._kept_words))
        stops = stop_words(options.stop_words, added)
        self._recipe = analyzer.replace(stop_words=stops, pos=pos)._recipe

    def batches(self, texts: Iterable[Rows], threads: int | None) -> Computed:
        """Three columns: each text's number from 1, its words and their weights."""

        def weigh(part: Rows | None) -> list[Any]:
            return [array("q"), [], array("d")] if part is None else self._weigh(self._recipe, part)

        parts = parallel.parts(self._recipe, texts, parallel.LIST_PART, whole=True)
        tasks = chain(parts, [None])  # a table needs one batch at least
        return Computed(weigh, tasks, parallel.threads_for(self._recipe, threads))
