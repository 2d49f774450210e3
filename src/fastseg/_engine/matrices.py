"""Document-term matrices, built on several threads. Results never depend on how many."""

from _thread import get_ident
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from scipy import sparse

from fastseg._base.threads import map_in_order
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows
from fastseg._core.sinks.matrix import Block, Numbering
from fastseg._engine import parallel

PART = 1 << 18  # the characters or bytes in one task


class CountedRows:
    """Each row's counts, before the words are given columns. It makes one matrix."""

    def __init__(self, recipe: Recipe, texts: Iterable[Rows], threads: int | None) -> None:
        by_thread: defaultdict[int, Numbering] = defaultdict(Numbering)

        def count(part: Rows) -> Block:
            return by_thread[get_ident()].count(recipe, part)

        parts = parallel.parts(recipe, texts, PART, whole=True)
        self._threads = parallel.threads_for(recipe, threads)
        self._blocks = list(map_in_order(count, parts, self._threads))
        self._numberings = list(by_thread.values()) or [Numbering()]

    def with_all_words(self) -> tuple[dict[str, int], Any]:
        """Each word's column, in the order of their code points, and the matrix."""
        first, *others = self._numberings
        vocabulary = first.make_columns(others)
        return vocabulary, self._matrix(len(vocabulary))

    def with_vocabulary(self, vocabulary: Mapping[str, int]) -> Any:
        """A matrix with the vocabulary's columns. Other words are left out."""
        for numbering in self._numberings:
            numbering.take_columns(vocabulary)
        return self._matrix(len(vocabulary))

    def _matrix(self, width: int) -> Any:
        """A CSR array with sorted indices."""

        def place(block: Block) -> Any:
            # Several estimators take only 32-bit indices, and vstack widens them where it must.
            buffers = block.to_csr()
            data, indices, starts = map(np.frombuffer, buffers, (np.int64, np.int32, np.int32))
            return sparse.csr_array((data, indices, starts), shape=(len(starts) - 1, width))

        rows = list(map_in_order(place, self._blocks, self._threads))
        if not rows:
            return sparse.csr_array((0, width), dtype=np.int64)
        return rows[0] if len(rows) == 1 else sparse.vstack(rows, format="csr")
