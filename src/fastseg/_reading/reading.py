"""One pass over a Corpus: its files become passages of texts, with their labels and places."""

from bisect import bisect_right
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import chain
from os.path import basename
from typing import Any

from fastseg._core.pipeline.rows import Rows, from_lines
from fastseg._core.pipeline.texts import drop_blanks
from fastseg._engine.columns import read_labels
from fastseg._engine.left_out import LeftOut, about_groups, groups_with, warn_of_lost_groups
from fastseg._engine.rows import read_texts
from fastseg._engine.source import Cutter, Passage, take
from fastseg._files.sources import STDIN, InputFile, display_name
from fastseg._files.tables import Batch, Column, Query, is_table, read_table
from fastseg._files.tables.query import listing
from fastseg._files.text import decoded_blocks, undecodable
from fastseg._reading import units
from fastseg._reading.conditions import Filter
from fastseg._reading.files import FileReader
from fastseg._reading.labels import Labelling, Values
from fastseg._reading.plan import Plan
from fastseg.errors import InvalidText


class Reading(Labelling):
    """Read it inside a `with` block, which says in which file and line invalid text was met."""

    def __init__(
        self,
        plan: Plan,
        analyzer: Cutter | None,
        threads: int | None,
        watcher: Callable[[int], None] | None,
    ) -> None:
        """A `watcher` gets the bytes read so far. With one, notes take the place of warnings."""
        options, self._is_watched = plan.options, watcher is not None
        self._analyzer, self._threads = analyzer, threads or options.threads
        self._splits_words = analyzer is None or analyzer.options.split == "words"
        self._reader = FileReader(options, self._splits_words, watcher)
        super().__init__(plan, self._reader.skipped)
        self.files, self.columns, self.places = plan.files, options.column, plan.places
        self.is_by_file = options.by_file and len(plan.names) == 1 and not plan.converts
        self._filter = Filter(plan.row_conditions)
        self._first_lines: list[tuple[int, str]] = []  # where each text file starts, over all
        self._open: Generator[Passage] | None = None
        self._per_row = True  # the argument that `rows` was given
        self._remarks: list[str] = []

    def __exit__(self, kind: object, error: BaseException | None, _: object) -> None:
        if self._open:
            self._open.close()  # which stops the processes that read documents
        if isinstance(error, InvalidText) and self._first_lines:
            at = bisect_right(self._first_lines, error.row, key=lambda first: first[0]) - 1
            first, file = self._first_lines[at]
            raise ValueError(f"{file}: {undecodable(error.row - first + 1)}") from error

    def notes(self) -> list[str]:
        """What the user should be told about this reading, once it has ended."""
        on_dates = self._dater.notes() if self._dater else ()
        return [*self._reader.notes(), *on_dates, *filter(None, self._remarks)]

    def origin(self) -> dict[str, list[str]]:
        read = (path for path in self._plan.chosen if path != STDIN and path not in self.skipped)
        return {
            "files": list(map(basename, read)),  # with no folders, since a report is handed on
            "columns": [column for column in self.columns if not column.isdecimal()],
            "where": list(map(str, self._options.where)),
            "skipped": list(map(basename, self.skipped)),
        }

    def rows(
        self, *, per_row: bool = True, every_row: bool = False, prompt: bool = False
    ) -> Iterator[Rows]:
        """Blank texts become missing ones, since a file can't tell the two apart.

        With `prompt`, a pipe's lines come as they arrive.
        """
        if per_row:
            self._check_cells_can_be_joined()
        self._per_row, cells_apart = per_row, not (per_row or self._options.unit)
        self._open = self._passages(every_row, prompt=prompt, native=True)
        for passage in self._open:
            for texts in passage.texts.values() if cells_apart else [passage.joined()]:
                start = 0
                for rows in read_texts(texts):
                    if passage.labels is not None:
                        rows.labels = passage.labels[start : start + len(rows)]
                        start += len(rows)
                    yield drop_blanks(rows) if per_row or self.names else rows

    def passages(self, *, every_column: bool = False, numbered: bool = True) -> Iterator[Passage]:
        """If `numbered`, each text has the number that an editor or a spreadsheet shows.

        Otherwise a table's rows count from 1 across all the files, before `where` drops any, and
        each is one text, whose cells are to be joined.
        """
        if not numbered:
            self._check_cells_can_be_joined()
        self._open = self._passages(True, every_column, numbered)
        return self._open

    def _check_cells_can_be_joined(self) -> None:
        """A row's cells become the lines of one text, so a line break must end a word."""
        has_several = len(self.columns) > 1 and not self._options.unit
        words = self._analyzer("x\ny") if self._analyzer and has_several else []
        if any("\n" in word.strip() for word in words):
            raise ValueError(
                "a row's columns are joined by line breaks, so split at those too,"
                r" with an expression such as '\n' or '[,\n]'"
            )

    def report(self, left_out: LeftOut, stacklevel: int, others: Sequence[str] = ()) -> None:
        unit, too_few = self._options.unit, []
        if left_out.too_few:
            # A text file's texts are its paragraphs already.
            smaller = "paragraph" if self.columns and not unit else "sentence"
            advice = "" if unit == "sentence" else f'`unit="{smaller}"`, or '
            too_few = [
                groups_with("too few texts", left_out.too_few),
                f"where texts are few and long, try {advice}`count --score distinctive`",
            ]
        if not self._is_watched:
            warn_of_lost_groups(left_out, stacklevel + 1, too_few)
        is_by_cell = len(self.columns) > 1 and not (self._per_row or unit)
        noun = "cell" if is_by_cell else "row" if self.columns else "line"
        only_divide = noun == "line" and not self._per_row  # as blank lines do one long text
        kinds = {"blank": 0 if only_divide else left_out.blank, "repeated": left_out.copies}
        rows = " and ".join(f"{n:,} {kind} {noun}{'s' * (n > 1)}" for kind, n in kinds.items() if n)
        self._remarks = [rows and f"left out {rows}", about_groups(left_out, [*others, *too_few])]

    def _passages(
        self,
        every_row: bool,
        every_column: bool = False,
        numbered: bool = False,
        prompt: bool = False,
        native: bool = False,
    ) -> Generator[Passage]:
        """With `native`, a text file's lines may stay undecoded, as `Rows`."""
        unit = self._options.unit
        if self.columns:
            passages = self._of_tables(every_row, every_column, numbered)
        else:
            native = native and not (unit or self._options.skip_unreadable)
            passages = self._of_text(every_column, numbered, prompt, native)
        for passage in passages:
            yield units.divided(passage, unit, self._splits_words) if unit else passage
        self._filter.check()
        for converter in self._converters.values():
            converter.finish()

    def _of_text(
        self, every_column: bool, numbered: bool, prompt: bool, native: bool
    ) -> Iterator[Passage]:
        def read(source: InputFile) -> Iterator[tuple[range, Any]]:
            blocks: Iterator[bytes] = iter(())
            if is_table(source):  # this fails and lists its columns, unless the table is empty
                next(read_table(source, self._options._query([], False, False)), None)
            else:
                blocks = self._reader.blocks(source, prompt, numbered)
            if self.names:  # an empty file has its label too
                blocks = chain([next(blocks, b"\n")], blocks)
            numbers = range(1, 1)
            for lines in map(from_lines, blocks) if native else decoded_blocks(blocks):
                numbers = range(numbers.stop, numbers.stop + len(lines))
                yield numbers, lines

        lines_so_far = 0
        for path, (numbers, lines) in self._reader.each(self._plan.chosen, read, self._threads):
            file = display_name(path)
            if numbers.start == 1:
                self._first_lines.append((lines_so_far, file))
            lines_so_far += len(numbers)
            labels = self._labels((path, None), numbers, {})
            fields = self._plan.field_columns(path, len(numbers)) if every_column else ()
            yield Passage(file, None, numbers, {"": lines}, labels, fields)

    def _of_tables(self, every_row: bool, every_column: bool, numbered: bool) -> Iterator[Passage]:
        plan, first_names, positions = self._plan, None, range(1, 1)
        needed = [*plan.table_labels, *plan.filtered_columns]
        query = self._options._query(needed, every_column, every_row)
        for path, batch, texts, cells in self._batches(query):
            layout = batch.layout
            others: list[tuple[str, Column]] = []
            if every_column:
                first_names = first_names or layout.names
                others += zip(first_names, batch.arranged_as(first_names), strict=True)
                others += plan.field_columns(path, len(batch))
            positions = range(positions.stop, positions.stop + len(batch))
            rows = batch.rows
            named = dict(zip(layout.text_names, texts, strict=True))
            passage = Passage(
                layout.file, layout.sheet, rows if numbered else positions, named, None, others
            )
            values = dict(zip(query.by, map(label_values, cells), strict=True))
            if filtered := {name: values[name] for name in plan.filtered_columns}:
                kept = self._filter.kept(filtered, len(batch))
                passage, rows = passage.taken(kept), take(rows, kept)
                values = {name: take(values[name], kept) for name in plan.table_labels}
            yield passage._replace(labels=self._labels((path, layout.sheet), rows, values))

    def _batches(self, query: Query) -> Iterator[tuple[str, Batch, list[Column], list[Column]]]:
        """Each after its path, and with its texts and labels.

        A table needs only one of the text columns, but each of those must be in some table.
        """

        def read(source: InputFile) -> Iterator[tuple[Batch, list[Column], list[Column]]]:
            return ((batch, batch.texts(), batch.labels()) for batch in read_table(source, query))

        paths, unseen, layout = self._plan.chosen, list(query.columns), None
        for path, (batch, texts, labels) in self._reader.each(paths, read, threads=1):
            layout = batch.layout
            unseen = [name for name in unseen if name in layout.absent]
            if unseen and len(paths) == 1 and layout.sheet is None:
                break  # no other table follows
            if self._options.by_sheet and layout.sheet is None:
                raise ValueError(
                    f"{layout.file}: `by_sheet=True` is for workbooks; try `by_file=True`"
                )
            yield path, batch, texts, labels
        if unseen and layout:
            either = " or ".join(f"'{name}'" for name in unseen)
            raise ValueError(
                f"no column {either} in any sheet or file;"
                f" the columns of {layout.place} are: {listing(layout.names)}"
            )


def label_values(column: Column) -> Values:
    """Without stray spaces, and missing where they are blank."""
    return list(chain.from_iterable(read_labels(column)))
