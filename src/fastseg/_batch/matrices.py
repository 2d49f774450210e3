"""Document-term matrices, built on several threads. Results never depend on how many."""

from _thread import get_ident
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from fastseg._batch import parallel
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows
from fastseg._core.sinks.matrix import Block, Numbering
from fastseg._threads import map_in_order

PART = 1 << 18  # the characters or bytes in one task
ABSENT = -1  # the column of a word that has none


class CountedRows:
    """Each row's counts, before the words are given columns. It makes one matrix."""

    def __init__(self, recipe: Recipe, texts: Iterable[Rows], threads: int | None) -> None:
        by_thread: defaultdict[int, Numbering] = defaultdict(Numbering)

        def count(part: Rows) -> Block:
            return by_thread[get_ident()].count(recipe, part)

        parts = parallel.parts(recipe, texts, PART, whole=True)
        self._threads = parallel.threads_for(recipe, threads)
        self._blocks = list(map_in_order(count, parts, self._threads))
        # Each thread's words in turn. NumPy puts them nearly in order far faster than Python.
        self._words: list[str] = []
        self._numbers: dict[Numbering, NDArray[np.intp]] = {}
        for numbering in by_thread.values():
            self._numbers[numbering] = np.frombuffer(numbering.prefixes(), np.uint64).argsort()
            self._words += numbering.words(self._numbers[numbering].tolist())

    def with_all_words(self) -> tuple[list[str], Any]:
        """The distinct words in the order of their code points, and a matrix with their columns."""
        words = np.fromiter(self._words, object, len(self._words))
        order = words.argsort(kind="stable")  # which makes use of the order that is there
        words, is_new = words[order], np.ones(len(words), bool)
        if len(self._numbers) > 1:
            is_new[1:] = words[1:] != words[:-1]
        columns = np.empty(len(words), np.int32)
        columns[order] = is_new.cumsum() - 1
        distinct = words[is_new].tolist()
        return distinct, self._matrix(columns, len(distinct))

    def with_vocabulary(self, vocabulary: Mapping[str, int]) -> Any:
        """A matrix with the vocabulary's columns. Other words are left out."""
        found = map(vocabulary.get, self._words, repeat(ABSENT))
        return self._matrix(np.fromiter(found, np.int32, len(self._words)), len(vocabulary))

    def _matrix(self, columns: NDArray[np.int32], width: int) -> Any:
        """A CSR array with sorted indices, given the column of each of `_words`."""
        by_number = {}
        for numbering, numbers in self._numbers.items():
            own, columns = np.split(columns, [len(numbers)])
            by_number[numbering] = np.empty_like(own)
            by_number[numbering][numbers] = own

        def place(block: Block) -> Any:
            # Several estimators take only 32-bit indices, and vstack widens them where it must.
            buffers = block.to_csr(by_number[block.numbering].data)
            data, indices, starts = map(np.frombuffer, buffers, (np.int64, np.int32, np.int32))
            return sparse.csr_array((data, indices, starts), shape=(len(starts) - 1, width))

        rows = list(map_in_order(place, self._blocks, self._threads))
        if not rows:
            return sparse.csr_array((0, width), dtype=np.int64)
        return rows[0] if len(rows) == 1 else sparse.vstack(rows, format="csr")
