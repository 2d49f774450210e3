"""The words of each text of a Corpus, made as they are used. `fastseg cut` writes these."""

from collections.abc import Iterator
from typing import Any

from fastseg._engine import parallel
from fastseg._files.writers import Table, WordLists
from fastseg.analyzer import Analyzer
from fastseg.corpus import Corpus


def with_tag_suffixes(analyzer: Analyzer) -> Analyzer:
    """For the functions here: its words are spelled as `word/tag`."""
    tagging = analyzer._with_tags()
    tagging._recipe.add_tag_suffixes()
    return tagging


def word_lines(
    corpus: Corpus, analyzer: Analyzer, join: str, threads: int | None
) -> Iterator[bytes]:
    """A line of UTF-8 for each text. With one thread, a pipe's lines are answered as they come."""
    with corpus._open(analyzer, threads) as reading:
        rows = reading.rows(per_row=False, prompt=threads == 1)
        yield from parallel.joined_lines(analyzer._recipe, rows, join.encode(), threads)


def word_table(
    corpus: Corpus, analyzer: Analyzer, join: str | None, threads: int | None, *, arrow: bool
) -> Table:
    """A table's own columns, and `words`. `join` and `arrow` are as for `Analyzer.column`."""

    def cut(texts: Any) -> list[Any]:
        words = analyzer.column(texts, join, threads=1, arrow=arrow)
        return [WordLists(words) if join is None and isinstance(words, list) else words]

    threads = parallel.threads_for(analyzer._recipe, threads)
    return corpus._with_columns(["words"], cut, analyzer, threads)
