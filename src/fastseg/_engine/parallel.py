"""Runs a recipe over many rows, on several threads. Results never depend on how many."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from fastseg._base.threads import map_in_order, thread_count
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows
from fastseg._core.sinks import encoded, words
from fastseg._engine import columns
from fastseg._engine.rows import numbered, read_texts

Result = TypeVar("Result")

# The characters or bytes in one task: a few milliseconds, so Ctrl-C is prompt.
COUNT_PART = 1 << 19
LIST_PART = 1 << 17


def parts(recipe: Recipe, texts: Iterable[Rows], size: int, whole: bool = False) -> Iterator[Rows]:
    """Numbered runs of rows of about `size`. A longer row comes in pieces, unless `whole`."""
    for rows in numbered(texts):
        yield from rows.parts(None if whole else recipe, size)


def threads_for(recipe: Recipe, threads: int | None) -> int:
    threads = thread_count(threads)
    # A regular expression needs the GIL, and more threads would only fight over it.
    return 1 if recipe.segmenter.needs_gil else threads


def converted(
    recipe: Recipe,
    texts: Iterable[Rows],
    threads: int | None,
    convert: Callable[[Rows], Result],
    merge: Callable[[list[Result]], Result],
    size: int = LIST_PART,
    whole: bool = False,
) -> Iterator[Result]:
    """The result for each run of rows. `merge` puts the pieces of one long row together again."""
    pieces = []
    runs = parts(recipe, texts, size, whole)
    for unfinished, result in map_in_order(
        lambda part: (part.unfinished, convert(part)), runs, threads_for(recipe, threads)
    ):
        pieces.append(result)
        if not unfinished:
            yield merge(pieces) if len(pieces) > 1 else result
            pieces = []


def word_lists(recipe: Recipe, texts: Any, threads: int | None) -> list[list[str]]:
    def merge(pieces: list[list[list[str]]]) -> list[list[str]]:
        return [list(chain.from_iterable(piece for [piece] in pieces))]

    convert = partial(words.word_lists, recipe)
    runs = converted(recipe, read_texts(texts), threads, convert, merge)
    return list(chain.from_iterable(runs))


def list_arrays(recipe: Recipe, texts: Iterable[Rows], threads: int | None) -> Iterator[Any]:
    def convert(part: Rows) -> Any:
        return columns.list_array(part, *encoded.encode_rows(recipe, part))

    return converted(recipe, texts, threads, convert, columns.merge_pieces)


def joined_lines(
    recipe: Recipe,
    texts: Iterable[Rows],
    separator: bytes,
    threads: int | None,
    ending: bytes = b"\n",
) -> Iterator[bytes]:
    def convert(part: Rows) -> bytes:
        return encoded.encode_rows(recipe, part, separator, ending)[0]

    def merge(pieces: list[bytes]) -> bytes:
        return separator.join(piece[:-1] for piece in pieces if piece != ending) + ending

    return converted(recipe, texts, threads, convert, merge)
