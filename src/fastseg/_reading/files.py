"""A Corpus's files in turn, each as blocks of lines or as batches of rows."""

import os
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from typing import TypeVar

from fastseg._base.threads import thread_count
from fastseg._files.reader import TextReader
from fastseg._files.sources import STDIN, InputFile, display_name, open_input
from fastseg._reading.options import ReadOptions

T = TypeVar("T")

# With skip_unreadable, so many parts of about a megabyte are held. A longer file is read twice.
HELD_PARTS = 16


class FileReader(TextReader):
    """Opens each file for one reading of a Corpus.

    Attributes:
        skipped: With `skip_unreadable`, each path that could not be read, and why.
    """

    def __init__(
        self, options: ReadOptions, splits_words: bool, watcher: Callable[[int], None] | None
    ) -> None:
        self._options, self._watcher = options, watcher
        # Only split="words" joins lines: the others must match jieba, or take a line as a record.
        keep_lines = options.keep_lines or not splits_words
        super().__init__(options.encoding, options.unwrap, keep_lines, splits_words)
        self._bytes_done = 0  # in the files that are finished
        self.skipped: dict[str, str] = {}

    def each(
        self, paths: Sequence[str], read: Callable[[InputFile], Iterator[T]], threads: int | None
    ) -> Iterator[tuple[str, T]]:
        """What `read` yields for each file, after the file's path."""
        with closing(self.in_turn(paths, thread_count(threads))) as in_turn:
            for path in in_turn:
                parts = self._parts(path, read, may_skip=len(paths) > 1)
                if self._options.skip_unreadable:
                    parts = self._all_or_nothing(path, parts, read)
                yield from ((path, part) for part in parts)
        if paths and self.skipped.keys() >= set(paths):
            raise ValueError(f"no file could be read: {self.skipped[paths[0]]}")
        if self.skipped and not self._watcher:
            first, *rest = self.skipped.values()
            more = f"; and {len(rest):,} more, which the corpus lists as `skipped`" * bool(rest)
            warnings.warn(f"skipped {first}{more}", stacklevel=1)

    def notes(self) -> list[str]:
        return [*(f"skipped {cause}" for cause in self.skipped.values()), *super().notes()]

    def _parts(
        self, path: str, read: Callable[[InputFile], Iterator[T]], may_skip: bool = False
    ) -> Iterator[T]:
        try:
            with open_input(path) as source:
                for part in read(source):
                    if self._watcher:
                        self._watcher(self._bytes_done + source.position())
                    yield part
                self._bytes_done += source.position()
        except (ValueError, OSError) as error:
            strerror = getattr(error, "strerror", None)
            message = f"{display_name(path)}: {strerror}" if strerror else str(error)
            if may_skip and not self._options.skip_unreadable:
                message += "; to go on without such files, give `skip_unreadable=True`"
            raise (type(error) if isinstance(error, OSError) else ValueError)(message) from error

    def _all_or_nothing(
        self, path: str, parts: Iterator[T], read: Callable[[InputFile], Iterator[T]]
    ) -> Iterator[T]:
        """A file that fails halfway must add nothing, so none of it is given before its end."""
        try:
            held = list(islice(parts, HELD_PARTS))
            if len(held) < HELD_PARTS or path == STDIN or not os.path.isfile(path):
                return chain(held, parts)
            held.clear()
            start = self._bytes_done
            deque(parts, maxlen=0)
        except (ValueError, OSError) as error:
            self.skipped[path] = str(error)
            return iter(())
        self._bytes_done = start
        return self._parts(path, read)
