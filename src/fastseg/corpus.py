"""Files and folders as a stream of texts and labels, which every analysis takes."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from itertools import chain, islice
from typing import Any

from fastseg._base.keywords import check_names, spell_out
from fastseg._engine import frames
from fastseg._engine.source import Cutter, Files, Passage
from fastseg._files import pickles
from fastseg._files.cells import as_list
from fastseg._files.headings import distinct
from fastseg._files.sources import STDIN, find_files
from fastseg._files.writers import Computed, Table
from fastseg._reading.options import ReadOptions as ReadOptions
from fastseg._reading.options import as_names
from fastseg._reading.options import check_encoding as check_encoding
from fastseg._reading.plan import Plan
from fastseg._reading.reading import Reading

__all__ = ["Corpus", "read"]

Path = str | os.PathLike[str]


class Corpus(Files, frames.Tabular):
    """Texts and labels in files. It holds none of them: each use reads the files again.

    Iterating gives the texts alone, with "" for a table's blank row. `to_pandas` and `to_arrow`
    give a column for each part of the labels, and `text`, exactly as they will be counted.

    Attributes:
        files: The paths, with folders and wildcards expanded.
    """

    def __init__(self, files: Iterable[str], options: ReadOptions) -> None:
        self.files = list(files)
        if (options.period or options.groups) and not (options.column or options.by):
            options = replace(options, by_file=True)  # a document's only label is its path
        self._options = options
        self._watcher: Callable[[int], None] | None = None
        self._latest: Reading | None = None
        self._plan = Plan(self.files, options)
        self._plan.file_filter.check()

    @property
    def names(self) -> list[str]:
        """What each part of a label is: "file", "sheet", and the columns of `by`."""
        return list(self._plan.names)

    @property
    def skipped(self) -> dict[str, str]:
        """The files that `skip_unreadable` passed over in the latest use, each with the cause."""
        return dict(self._latest.skipped) if self._latest else {}

    def __iter__(self) -> Iterator[str]:
        return (text or "" for text, _ in self._texts_and_labels())

    def __repr__(self) -> str:
        more = f" and {len(self.files) - 1:,} more" * (len(self.files) > 1)
        by = f" by {', '.join(self.names)}" * bool(self.names)
        return f"<Corpus of {self.files[0]}{more}{by}>"

    def __getstate__(self) -> dict[str, Any]:
        where = list(map(tuple, self._options.where))
        return pickles.state(files=self.files, options=vars(self._options) | {"where": where})

    def __setstate__(self, state: dict[str, Any]) -> None:
        pickles.check_format(state)
        Corpus.__init__(self, state["files"], ReadOptions(**state["options"]))

    def _table(self) -> tuple[frames.Columns, frames.Columns]:
        rows = list(self._texts_and_labels())
        names = distinct(["text", *self.names])[1:]
        parts = {
            name: [label[at] if len(names) > 1 else label for _, label in rows]
            for at, name in enumerate(names)
        }
        return {"text": [text for text, _ in rows]}, parts

    def _texts_and_labels(self) -> Iterator[tuple[str | None, Any]]:
        """A blank row has a missing text. Blank lines only divide a text, so they are no rows."""
        keeps_blanks = self._options.column or self._options.keep_lines
        with self._open() as reading:
            for passage in reading.passages(numbered=False):
                texts = [x if x and not x.isspace() else None for x in as_list(passage.joined())]
                rows = zip(texts, passage.labels or [None] * len(texts), strict=True)
                yield from (row for row in rows if row[0] or keeps_blanks)

    def _open(
        self,
        analyzer: Cutter | None = None,
        threads: int | None = None,
        within: Any = None,
        each_file: bool = False,
    ) -> Reading:
        if self._latest and not self._is_repeatable():
            raise ValueError("a pipe can be read only once; save it as a file to use it again")
        plan, options = self._plan, self._options
        if strata := as_names(within):
            plan = Plan(self.files, replace(options, by=(*strata, *options.by)), len(strata))
        elif each_file and not (self.names or options.column):
            plan = Plan(self.files, replace(options, by_file=True, by=tuple(plan.field_names)))
        self._latest = Reading(plan, analyzer, threads, self._watcher)
        return self._latest

    def _is_repeatable(self) -> bool:
        """A file that is gone will get its own error."""
        return STDIN not in self.files and all(
            os.path.isfile(path) or not os.path.exists(path) for path in self.files
        )

    def _with_columns(
        self,
        names: Sequence[str],
        compute: Callable[[Any], list[Any]],
        analyzer: Cutter,
        threads: int,
    ) -> Table:
        """The table's own columns, and then those that `compute` makes from a column of texts."""

        def read_all() -> Iterator[Passage]:
            with self._open(analyzer) as reading:
                yield from reading.passages(every_column=True, numbered=False)

        def widened(passage: Passage) -> list[Any]:
            return [*(column for _, column in passage.others), *compute(passage.joined())]

        passages, own = read_all(), self._plan.field_names
        if self._options.column:  # only the first rows can tell what columns the table has
            first = list(islice(passages, 1))
            passages, own = chain(first, passages), [n for x in first for n, _ in x.others] or own
        # An empty batch comes last, since a table needs one at least.
        nothing = Passage("", None, [], {"": []}, None, [(name, []) for name in own])
        batches = Computed(widened, chain(passages, [nothing]), threads)
        return Table(distinct([*own, *names]), batches)


def read(files: Path | Iterable[Path], **options: Any) -> Corpus:
    """Text files, documents or tables, for `count`, `compare`, `tally`, `find` and the rest.

    The files are found now, and read by each analysis, a part at a time.

    Args:
        files: Paths, folders or wildcards. "-" is standard input.
        options: The commands' input flags, by the same names. `column` is a table's column of
            texts, and `by` its column of labels. Each is a name, a number from 1, or a list.
    """
    given = [files] if isinstance(files, str | os.PathLike) else list(files)
    if not given:
        raise ValueError("there are no files to read")
    check_names(options, [option.name for option in fields(ReadOptions)])
    return Corpus(find_files(os.fspath(path) for path in given), ReadOptions(**options))


def watch(corpus: Corpus, progress: Callable[[int], None]) -> None:
    """For a command: `progress` gets the bytes read so far, and `notes_on` replaces warnings."""
    corpus._watcher = progress


def notes_on(corpus: Corpus) -> list[str]:
    """What a command says about the latest use, such as which rows were left out."""
    return corpus._latest.notes() if corpus._latest else []


spell_out(read, ReadOptions)
