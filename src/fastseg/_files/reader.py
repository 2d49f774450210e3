"""The text of any file that is not a table, with a line for each paragraph."""

import os
import warnings
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial

from fastseg._files.documents import formats
from fastseg._files.documents.formats import Document
from fastseg._files.documents.shown import guarded
from fastseg._files.paragraphs import by_paragraphs
from fastseg._files.sources import InputFile
from fastseg._files.text import as_blocks, read_lines
from fastseg._files.wrapping import PAGE_NUMBER

SLOW_SUFFIXES = (".pdf", ".docx")
MAX_EXAMPLE = 60  # characters of a line that was left out


class TextReader:
    """`unwrap` is None to join the lines of PDFs, and of other text that is plainly wrapped.

    With `keep_lines`, that leaves text files alone. `guard_markup` is for `split="words"`, which
    would otherwise strip the tags that a document shows.
    """

    def __init__(
        self, encoding: str | None, unwrap: bool | None, keep_lines: bool, guard_markup: bool
    ) -> None:
        self._encoding, self._unwrap = encoding, unwrap
        self._keep_lines, self._guard_markup = keep_lines, guard_markup
        self._read_ahead: Document | Exception | None = None  # of the file whose turn it is
        self._dropped: dict[str, tuple[str, int]] = {}  # each file's example, and how many it lost
        self._unwrapped: dict[str, None] = {}  # the files whose lines were joined or closed up

    def in_turn(self, paths: Sequence[str], processes: int) -> Generator[str]:
        """Each path, to be read before the next is drawn. Processes read the slow ones ahead."""
        slow = [p for p in paths if p.lower().endswith(SLOW_SUFFIXES) and os.path.isfile(p)]
        shared_out: set[str] = set()
        with ExitStack() as stack:
            stack.callback(self.warn_of_dropped)
            if min(len(slow), processes) > 1:
                from fastseg._files.documents.workers import read_all, worker_command

                if command := worker_command():
                    how = self._encoding, self._unwrap is not False, processes
                    documents = stack.enter_context(closing(read_all(command, slow, *how)))
                    shared_out = set(slow)
            for path in paths:
                self._read_ahead = next(documents) if path in shared_out else None
                yield path

    def blocks(
        self, source: InputFile, prompt: bool = False, keep_numbers: bool = False
    ) -> Iterator[bytes]:
        """Blocks of whole lines of UTF-8. See `read_lines` and `by_paragraphs` for the flags."""
        if kind := formats.kind_of(source):
            blocks = as_blocks(self._text_of(source).split("\n"))
        else:
            blocks = read_lines(source, self._encoding, prompt=prompt)
        has_lines = kind in (None, formats.MARKDOWN)
        may_be_wrapped = self._unwrap or not self._keep_lines if has_lines else kind != formats.PDF
        if may_be_wrapped and self._unwrap is not False:
            blocks, changes = by_paragraphs(
                blocks,
                partial(self._note_dropped, source.name),
                force=bool(self._unwrap),
                keep_numbers=keep_numbers and has_lines,
            )
            if changes:
                self._unwrapped[source.name] = None
        return blocks

    def notes(self) -> list[str]:
        joined = "joined wrapped lines or spaced characters; `unwrap=False` keeps them"
        is_unasked = self._unwrapped and self._unwrap is None
        return [f"{_first_of(self._unwrapped)}: {joined}"] if is_unasked else []

    def _note_dropped(self, file: str, lines: Counter[str] | None) -> None:
        if lines:
            self._dropped[file] = _example(lines), lines.total()

    def warn_of_dropped(self) -> None:
        """One warning tells of the lines that were left out of all the files."""
        lines: Counter[str] = Counter()
        for example, count in self._dropped.values():
            lines[example] += count
        if total := lines.total():
            warnings.warn(
                f"{_first_of(self._dropped)}: left out {total:,} line{'s' * (total > 1)} of running"
                f" heads, page numbers or watermarks, such as {_example(lines)!r}",
                stacklevel=1,
            )

    def _text_of(self, source: InputFile) -> str:
        if isinstance(document := self._read_ahead, Exception):
            raise document
        document = document or formats.read(source, self._encoding, self._unwrap is not False)
        if document.warning:
            warnings.warn(f"{source.name}: {document.warning}", stacklevel=1)
        self._note_dropped(source.name, document.dropped)
        if document.is_unwrapped:
            self._unwrapped[source.name] = None
        return guarded(document.text) if self._guard_markup else document.text


def _first_of(files: Iterable[str]) -> str:
    first, *rest = files
    return f"{first} and {len(rest):,} more" if rest else first


def _example(lines: Counter[str]) -> str:
    """The commonest line that is no page number."""
    line = max(lines, key=lambda line: (not PAGE_NUMBER.fullmatch(line), lines[line]))
    return " ".join(line.split())[:MAX_EXAMPLE]
