"""Leaves out the texts that a group has had before."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from fastseg._core.pipeline import texts
from fastseg._core.pipeline.rows import Rows
from fastseg._limits import MAX_TEXT

DIGEST_SIZE = 16  # bytes, so that no two texts are ever taken for each other


def without_duplicates(source: Iterable[Rows]) -> Iterator[Rows]:
    """The labelled rows, with each repeat made a missing text."""
    from hashlib import blake2b

    seen: defaultdict[Hashable, set[bytes]] = defaultdict(set)

    def length_to_keep(label: Hashable, text: bytes | None) -> int:
        if text is not None:
            digest = blake2b(text, digest_size=DIGEST_SIZE).digest()
            if digest in seen[label]:
                return 0
            seen[label].add(digest)
        return MAX_TEXT

    for rows in source:
        assert rows.labels is not None
        limits = array("I", map(length_to_keep, rows.labels, texts.code_points(rows)))
        yield texts.shorten(rows, limits.tobytes())
