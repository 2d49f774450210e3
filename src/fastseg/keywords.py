"""The keywords of each of many texts, weighed as `fastseg.analyse` weighs those of one."""

import sys
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain, groupby
from operator import attrgetter, index
from typing import Any, Literal, Unpack

from fastseg._core.pipeline.rows import Rows
from fastseg._core.sinks import keyword_rows
from fastseg._engine import parallel
from fastseg._engine.rows import read_columns, read_texts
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
    is_by_file = isinstance(texts, Corpus) and not (texts._options.column or texts._options.unit)
    files: list[Any] = []
    found: list[list[tuple[str, float]]] = []

    def with_room() -> Iterator[Rows]:
        for rows in _rows(texts, analyzer, threads):
            files.extend(rows.labels or () if is_by_file else ())
            found.extend([] for _ in range(len(rows)))
            yield rows

    for batch in extractor.batches(with_room(), threads):
        for number, word, weight in zip(*batch, strict=True):
            found[number - 1].append((word, weight))
    if not is_by_file:
        return found
    by_file = dict(zip(files, found, strict=True))
    return [by_file.get(display_name(path), []) for path in texts.files]


def keyword_table(corpus: Corpus, analyzer: Analyzer, threads: int | None, **how: Any) -> Table:
    """`find_keywords` as a table with a row for each keyword, made as it is used."""
    options, extractor = corpus._options, _Extractor(analyzer, **how)
    batches = extractor.batches(_rows(corpus, analyzer, threads), threads)

    def with_places(part: Rows | None) -> list[Any]:
        numbers, *keywords = batches.make(part)
        places: Any = array("q") if options.column else []
        if part is not None and part.labels:
            places.extend(part.labels[number - 1 - part.first_row] for number in numbers)
        return [places, numbers, *keywords] if options.unit else [places, *keywords]

    names = ["row" if options.column else "file", *filter(None, [options.unit]), "word", "weight"]
    if options.column and not (options.where or options.unit):  # the numbers are the rows' already
        return Table(names, batches)
    return Table(names, replace(batches, make=with_places))


def _rows(texts: Any, analyzer: Analyzer, threads: int | None) -> Iterator[Rows]:
    """A Corpus's texts have their places as labels: a row's number, or a document's name."""
    if not isinstance(texts, Corpus):
        yield from read_texts(texts)
        return
    with texts._open(analyzer, threads, each_file=True) as reading:
        passages = reading.passages(numbered=False)
        if texts._options.column:
            for passage in passages:
                yield from read_columns(passage.joined(), [passage.rows])
            return
        texts_in = _units if texts._options.unit else _whole_file
        for file, own in groupby(passages, attrgetter("file")):
            for rows in read_texts(texts_in(own)):
                rows.labels = [file] * len(rows)
                yield rows


def _units(passages: Iterable[Passage]) -> Iterator[str]:
    return (text for passage in passages for text in passage.joined() if text)


def _whole_file(passages: Iterable[Passage]) -> Iterator[str]:
    blocks, size = [], 0
    for passage in passages:
        blocks.append("\n".join(passage.joined()))
        size += len(blocks[-1]) + 1
        check_length(size, f"{passage.file}: the document")
    yield "\n".join(blocks)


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
            raise ValueError('`idf=` is for `method="tfidf"`')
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
