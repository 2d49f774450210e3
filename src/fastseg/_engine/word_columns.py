"""A column of texts as a column of their words, in the same kind of container."""

from typing import Any

from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import is_missing
from fastseg._core.text_column import TextColumn
from fastseg._engine import columns, parallel
from fastseg._engine.rows import check_texts, read_texts

ROW_END = b"\xff"  # which UTF-8 never has


def cut_column(
    recipe: Recipe, column: Any, join: str | None, threads: int | None, *, arrow: bool = False
) -> Any:
    """The words of each cell, or those joined. Missing cells stay missing.

    A pandas Series gets Python's lists unless `arrow`, since pandas writes Arrow's lists to CSV
    as NumPy prints them, with no commas and with the middle of a long one left out.
    """
    if not isinstance(join, str | None):
        raise TypeError(f"join must be text or None, not {type(join).__name__}")
    if isinstance(column, str | bytes):
        raise TypeError(f"expected a column, not one {type(column).__name__}")
    check_texts(column)
    if columns.is_pandas(column) and join is None and not arrow:
        return _series_of_lists(recipe, column, threads)
    if isinstance(column, TextColumn) and join is not None:
        return _joined(recipe, column, join, threads)
    if columns.is_column(column) or (isinstance(column, TextColumn) and arrow):
        lists = parallel.list_arrays(recipe, read_texts(column), threads)
        return columns.like(column, lists, join)
    cells = list(column)
    return [
        None if is_missing(cell) else words if join is None else join.join(words)
        for cell, words in zip(cells, parallel.word_lists(recipe, cells, threads), strict=True)
    ]


def _joined(recipe: Recipe, column: TextColumn, join: str, threads: int | None) -> list[str | None]:
    lines = parallel.joined_lines(recipe, read_texts(column), join.encode(), threads, ROW_END)
    rows = b"".join(lines).split(ROW_END)
    return [None if cell is None else row.decode() for cell, row in zip(column, rows, strict=False)]


def _series_of_lists(recipe: Recipe, column: Any, threads: int | None) -> Any:
    import numpy as np

    lists: list[Any] = parallel.word_lists(recipe, column, threads)
    for row in np.asarray(column.isna()).nonzero()[0].tolist():
        lists[row] = None
    return columns.series_like(column, lists, object)
