"""The keywords of each of many texts, weighed as `fastseg.analyse` weighs those of one."""

import sys
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, groupby
from operator import attrgetter, index
from typing import Any, Literal, Unpack

from fastseg._core.pipeline.rows import Rows
from fastseg._core.sinks import keyword_rows
from fastseg._engine import parallel
from fastseg._engine.rows import read_texts
from fastseg._engine.source import Passage
from fastseg._files.sources import display_name
from fastseg._files.text import check_length
from fastseg._files.writers import Computed, Table
from fastseg._wordlists.lists import WordList
from fastseg._wordlists.stopwords import stop_words
from fastseg.analyse import TFIDF, TextRank
from fastseg.analyzer import Analyzer, AnalyzerKeywords, analyzer_for
from fastseg.corpus import Corpus

__all__ = ["find_keywords"]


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
        texts: One string, an iterable of strings, a column or a Corpus. A Corpus of documents
            has one text for each of its `files`, unless it has a `unit`.
        top: How many words to give for each text. None gives all.
        method: Unless `pos` is given, "textrank" keeps the tags ns, n, vn and v.
        idf: For "tfidf", an IDF file or a table from `build_idf`, in place of jieba's.
        analyzer: Cuts the texts, with `options` over its own. Without one, `min_length` is 2.
            jieba's English stop words are left out too.
    """
    analyzer = analyzer_for(analyzer, options, min_length=2)
    extractor = _Extractor(analyzer, top, method, idf, options.get("encoding"))
    files: list[str] = []
    found: list[list[tuple[str, float]]] = []

    def with_room() -> Iterator[Rows]:
        for rows in _rows(texts, analyzer, threads, files):
            found.extend([] for _ in range(len(rows)))
            yield rows

    for batch in extractor.batches(with_room(), threads):
        for number, word, weight in zip(*batch, strict=True):
            found[number - 1].append((word, weight))
    if not _is_by_file(texts):
        return found
    by_file = dict(zip(files, found, strict=True))
    return [by_file.get(display_name(path), []) for path in texts.files]


def keyword_table(
    corpus: Corpus,
    analyzer: Analyzer,
    top: int | None,
    threads: int | None,
    method: str,
    idf: WordList | None,
    encoding: str | None,
) -> Table:
    """`find_keywords` as a table with a row for each keyword, made as it is used."""
    files: list[str] = []
    extractor = _Extractor(analyzer, top, method, idf, encoding)
    batches = extractor.batches(_rows(corpus, analyzer, threads, files), threads)
    if not _is_by_file(corpus):
        return Table(["row", "word", "weight"], batches)
    named = ([[files[number - 1] for number in numbers], *rest] for numbers, *rest in batches)
    return Table(["file", "word", "weight"], named)


def _is_by_file(texts: Any) -> bool:
    return isinstance(texts, Corpus) and not (texts._options.column or texts._options.unit)


def _rows(texts: Any, analyzer: Analyzer, threads: int | None, files: list[str]) -> Iterator[Rows]:
    """Where each file is a text, its name is added to `files` as it is read."""

    def whole_files(passages: Iterable[Passage]) -> Iterator[str]:
        for file, own in groupby(passages, attrgetter("file")):
            blocks, size = [], 0
            for passage in own:
                blocks.append("\n".join(passage.joined()))
                size += len(blocks[-1]) + 1
                check_length(size, f"{file}: the document")
            files.append(file)
            yield "\n".join(blocks)

    if _is_by_file(texts):
        with texts._open(analyzer, threads, each_file=True) as reading:
            yield from read_texts(whole_files(reading.passages(numbered=False)))
    elif isinstance(texts, Corpus) and texts._options.column:
        with texts._open(analyzer, threads) as reading:
            yield from reading.rows(every_row=True)
    else:
        yield from read_texts(texts)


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
