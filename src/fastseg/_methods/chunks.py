"""An Analyzer over a stream of chunks, for the adapters that read files and pipes.

A chunk is a column, a list of strings, or bytes that hold whole lines of UTF-8. Chunks are drawn
in the calling thread while other threads work. `InvalidText.row` runs on across chunks.
Files can't tell a blank cell or line from a missing one, so neither is counted as a document.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from fastseg._core.pipeline.rows import Rows
from fastseg._core.pipeline.texts import drop_blanks
from fastseg._engine import parallel
from fastseg._engine.rows import labelled, read_chunk
from fastseg.analyzer import Analyzer
from fastseg.counts import GroupedCounts, WordCounter, count_groups, count_rows


def rows_of(chunks: Iterable[Any]) -> Iterator[Rows]:
    return chain.from_iterable(map(read_chunk, chunks))


def labelled_rows(pairs: Iterable[tuple[Any, Any]], documents: bool) -> Iterator[Rows]:
    """From (chunk, labels) pairs."""
    rows = chain.from_iterable(labelled(read_chunk(chunk), labels) for chunk, labels in pairs)
    return map(drop_blanks, rows) if documents else rows


def count_chunks(
    analyzer: Analyzer, chunks: Iterable[Any], threads: int | None = None, documents: bool = False
) -> WordCounter:
    rows = map(drop_blanks, rows_of(chunks)) if documents else rows_of(chunks)
    return count_rows(analyzer._recipe, rows, threads, documents)


def count_grouped_chunks(
    analyzer: Analyzer,
    pairs: Iterable[tuple[Any, Any]],
    threads: int | None = None,
    documents: bool = False,
    with_sizes: bool = False,
) -> GroupedCounts:
    """Takes (chunk, labels) pairs. `with_sizes` also counts the words that `only` leaves out."""
    unlimited = analyzer._without_only() if with_sizes and not documents else None
    rows = labelled_rows(pairs, documents=True)  # so that a group of blanks has no text
    return count_groups(analyzer._recipe, rows, threads, documents, unlimited)


def join_lines(
    analyzer: Analyzer, chunks: Iterable[Any], separator: str, threads: int | None = None
) -> Iterator[bytes]:
    """Each row's words, joined and ended by LF. With one thread, nothing is read ahead."""
    return parallel.joined_lines(analyzer._recipe, rows_of(chunks), separator.encode(), threads)
