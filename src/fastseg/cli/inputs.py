"""A command's input files, as one stream of lines or of table rows."""

import argparse
import os
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from types import TracebackType
from typing import NamedTuple, Self, TypeAlias, TypeVar

from fastseg._base.threads import thread_count
from fastseg._files.cells import as_list
from fastseg._files.errors import NeedsSetting, Setting
from fastseg._files.reader import TextReader
from fastseg._files.sources import STDIN, InputFile, display_name, find_files, open_input
from fastseg._files.tables import Batch, Column, Layout, Query, is_table, read_table
from fastseg._files.tables.query import listing
from fastseg._files.text import count_lines, decoded_blocks, undecodable
from fastseg.cli.groups import Groups
from fastseg.cli.progress import Progress
from fastseg.cli.stdio import is_keyboard, report
from fastseg.errors import InvalidText

T = TypeVar("T")
Chunk: TypeAlias = bytes | Column  # whole lines of UTF-8, or a column of texts

HINTS: dict[Setting, str] = {
    "backslash_escapes": "read it with --backslash-escapes",
    "column": "choose one with --column",
    "delimiter": "if that is not the delimiter, name it with --delimiter",
    "encoding": "name the right encoding with --encoding",
    "header": "if it is, give --no-header",
    "sheet": "choose with --sheet, or give --all-sheets",
}
END_OF_INPUT = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"


class Passage(NamedTuple):
    """Some lines of a text file or rows of a table, with their places."""

    file: str
    sheet: str | None
    rows: Sequence[int]  # as an editor or a spreadsheet numbers them
    texts: dict[str, Column]  # by the column's name, which is "" for a text file
    labels: list[Hashable]  # as `Inputs.labelled` gives them, or none if there are no groups


class Inputs:
    """The files that `add_input_options` names.

    Read them inside a `with` block, which clears the progress bar and says in which file and
    line the core met invalid text.
    """

    def __init__(self, args: argparse.Namespace, *, progress: bool = True) -> None:
        self._query = _query(args)
        self._args = args
        self.files = find_files(args.files)
        if args.by_file:  # a file that two wildcards match would have its figures doubled
            self.files = list(dict.fromkeys(self.files))
        self.typing = STDIN in self.files and is_keyboard()
        self.group_names: list[str] = ["file"] * args.by_file + ["sheet"] * args.by_sheet + args.by
        self.groups = Groups(args, self.group_names)
        # A bar would overwrite what someone is typing.
        self._progress = Progress(self.files, enabled=progress and not self.typing)
        # The other splits promise jieba's results, or take each line for a record.
        splits_words = getattr(args, "split", None) in (None, "words")
        keep_lines = args.keep_lines or not splits_words
        self._reader = TextReader(args.encoding, args.unwrap, keep_lines, splits_words)
        self._first_rows = [0]  # of each file so far, among the lines of all
        self._has_rows: dict[tuple[str | None, ...], bool] = {}  # by file or sheet that is a group

    def __enter__(self) -> Self:
        if self.typing:
            report(f"no file is named, so type the text, and end it with {END_OF_INPUT}")
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._progress.close()
        if self._reader.unwrapped and self._args.unwrap is None and error is None:
            first, *rest = self._reader.unwrapped
            files = f"{first} and {len(rest):,} more" if rest else first
            report(f"{files}: joined wrapped lines or spaced characters; --no-unwrap keeps them")
        if isinstance(error, InvalidText) and not self._query.columns:
            at = bisect_right(self._first_rows, error.row) - 1
            cause = with_hint(undecodable(error.row - self._first_rows[at] + 1))
            raise ValueError(f"{display_name(self.files[at])}: {cause}") from error

    def texts(self, *, per_row: bool = False) -> Iterator[Chunk]:
        """All the text. With `per_row`, a row's cells are the lines of one text."""
        if not self._query.columns:
            return self.each(self._numbered_blocks)
        return (texts for batch in self.batches() for texts in texts_of(batch, per_row))

    def labelled(
        self, *, per_row: bool = False, every_row: bool = False
    ) -> Iterator[tuple[Chunk, Column]]:
        """As `texts`, with a label for each row: a tuple if there are several `group_names`.

        `every_row` also gives the rows in which every cell is blank.
        """
        if not self._query.columns:
            yield from self.each(self._labelled_blocks)
            return
        for batch in self._batches(replace(self._query, every_row=every_row)):
            labels, place = self._labels(batch), tuple(self._place_labels(batch.layout))
            self._has_rows[place] = self._has_rows.get(place, False) or len(batch) > 0
            yield from ((texts, labels) for texts in texts_of(batch, per_row))

    def empty_groups(self) -> list[tuple[str | None, ...]]:
        """The files and sheets that were to be groups, but that gave `labelled` no row."""
        seen = {place[0] for place in self._has_rows if self._args.by_file}
        files = map(display_name, self.files if self._args.by_file else ())
        empty = [place for place, has_rows in self._has_rows.items() if place and not has_rows]
        return [*empty, *((file,) for file in files if file not in seen)]

    def passages(self) -> Iterator[Passage]:
        """Every line or row, blank ones too, with its place."""
        if not self._query.columns:
            yield from self.each(self._passages_of_text)
            return
        for batch in self.batches():
            layout = batch.layout
            texts: dict[str, Column] = {}
            for position, column in zip(layout.texts, batch.texts(), strict=True):
                name = layout.names[position]
                name = name if name and name not in texts else str(position + 1)
                texts[name] = column
            labels = as_list(self._labels(batch)) if self.group_names else []
            yield Passage(layout.file, layout.sheet, batch.rows, texts, labels)

    def batches(self, *, every_column: bool = False) -> Iterator[Batch]:
        """Every row of all the tables, blank ones too."""
        return self._batches(replace(self._query, every_column=every_column, every_row=True))

    def blocks(self) -> Iterator[bytes]:
        """As `texts` for text files, but on one thread a pipe's lines come as they arrive."""
        prompt = self.typing or self._args.threads == 1
        return self.each(lambda source: self._numbered_blocks(source, prompt))

    def lines(self, source: InputFile) -> Iterator[list[str]]:
        """The lines of one text file without their endings, a block at a time.

        A paragraph stands at the number of its first line.
        """
        return decoded_blocks(self._text(source, self.typing, keep_numbers=True))

    def each(self, read: Callable[[InputFile], Iterator[T]]) -> Iterator[T]:
        """What `read` yields for each file in turn. Its errors get the file's name."""
        try:
            with self._reader.reading_ahead(self.files, thread_count(self._args.threads)):
                for path in self.files:
                    with open_input(path) as source:
                        yield from self._progress.follow(source, read(source))
        except NeedsSetting as error:
            raise ValueError(with_hint(error)) from error

    def _batches(self, query: Query) -> Iterator[Batch]:
        """Each table has one of the text columns. This checks that each is in some table."""
        unseen, layout = list(query.columns), None
        for batch in self.each(lambda source: read_table(source, query)):
            layout = batch.layout
            unseen = [name for name in unseen if name in layout.absent]
            if unseen and len(self.files) == 1 and layout.sheet is None:
                break  # no other table follows
            yield batch
        if unseen and layout:
            either = " or ".join(f"'{name}'" for name in unseen)
            raise ValueError(
                f"no column {either} in any sheet or file;"
                f" the columns of {layout.place} are: {listing(layout.names)}"
            )

    def _labels(self, batch: Batch) -> Column:
        columns = [[name] * len(batch) for name in self._place_labels(batch.layout)]
        columns = self.groups.converted([*columns, *batch.labels()], batch)
        return columns[0] if len(columns) == 1 else list(zip(*map(as_list, columns), strict=True))

    def _label_of(self, source: InputFile) -> Column:
        return self.groups.converted([[source.name]])[0]

    def _place_labels(self, layout: Layout) -> list[str | None]:
        if self._args.by_sheet and layout.sheet is None:
            raise ValueError(f"{layout.file}: --by-sheet is for workbooks; try --by-file")
        return [*[layout.file] * self._args.by_file, *[layout.sheet] * self._args.by_sheet]

    def _text(self, source: InputFile, prompt: bool, keep_numbers: bool = False) -> Iterator[bytes]:
        if is_table(source):
            # With no column wanted, this fails and lists the columns, unless the table is empty.
            next(read_table(source, self._query), None)
        else:
            yield from self._reader.blocks(source, prompt, keep_numbers)

    def _numbered_blocks(self, source: InputFile, prompt: bool = False) -> Iterator[bytes]:
        return self._numbered(self._text(source, prompt))

    def _numbered(self, blocks: Iterator[bytes]) -> Iterator[bytes]:
        if len(self._first_rows) == len(self.files):  # no file follows, so don't pay to count
            yield from blocks
            return
        row = self._first_rows[-1]
        for block in blocks:
            row += count_lines(block)
            yield block
        self._first_rows.append(row)

    def _labelled_blocks(self, source: InputFile) -> Iterator[tuple[bytes, Column]]:
        blocks = self._text(source, prompt=False)
        first = next(blocks, b"\n")  # an empty file has its label too
        for block in self._numbered(chain([first], blocks)):
            self._has_rows[(source.name,)] = True
            yield block, self._label_of(source) * count_lines(block)

    def _passages_of_text(self, source: InputFile) -> Iterator[Passage]:
        rows = range(1, 1)
        for lines in self.lines(source):
            rows = range(rows.stop, rows.stop + len(lines))
            labels = self._label_of(source) * len(lines) if self.group_names else []
            yield Passage(source.name, None, rows, {"": lines}, labels)


def _query(args: argparse.Namespace) -> Query:
    for_tables = {
        "--by": args.by,
        "--by-sheet": args.by_sheet,
        "--sheet": args.sheet,
        "--all-sheets": args.all_sheets,
        "--no-header": not args.header,
        "--delimiter": args.delimiter,
        "--backslash-escapes": args.backslash_escapes,
    }
    for flag, is_given in for_tables.items():
        if is_given and not args.column:
            raise ValueError(f"{flag} is for tables, so give a --column too")
    if args.unwrap and args.column:
        raise ValueError("--unwrap is for documents and text files, and a table's cells stay whole")
    return Query(
        args.column,
        args.by,
        header=args.header,
        sheets=args.sheet,
        all_sheets=args.all_sheets or args.by_sheet,
        by_sheet=args.by_sheet,
        encoding=args.encoding,
        delimiter=args.delimiter,
        backslash_escapes=args.backslash_escapes,
    )


def texts_of(batch: Batch, per_row: bool) -> list[Column]:
    columns = batch.texts()
    if per_row and len(columns) > 1:
        rows = zip(*map(as_list, columns), strict=True)
        return [["\n".join(filter(None, cells)) for cells in rows]]
    return columns


def with_hint(cause: object) -> str:
    """An error or a warning, with the flag that settles it, if one does."""
    return f"{cause}; {HINTS[cause.setting]}" if isinstance(cause, NeedsSetting) else str(cause)
