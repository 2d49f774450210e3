"""`fastseg cut`: the words of each line, or of each row of a table."""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, count

from fastseg._batch.parallel import threads_for
from fastseg._files import writers
from fastseg._files.tables import Batch, Column
from fastseg._files.writers import Computed, Table
from fastseg.cli import chunks, input_flags, options, outputs, word_flags
from fastseg.cli.inputs import Inputs

SEPARATOR = " / "
WORDS = "words"


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "cut",
        help="cut text into words",
        description="Cut each line into words. With --column, add a column of words to a table.",
    )
    parser.set_defaults(run=run)
    input_flags.add_input_options(parser, one_column=True, keep_lines=True)
    word_flags.add_analyzer_options(parser, punctuation=True)
    group = options.add_output_options(parser)
    group.add_argument(
        "--join",
        type=options.typed,
        metavar="SEP",
        help=f"what goes between words (default: '{SEPARATOR}'; a list in .jsonl and .parquet)",
    )


def run(args: argparse.Namespace) -> None:
    if len(args.column) > 1:
        raise ValueError("cut takes one --column")
    inputs = Inputs(args, progress=not outputs.to_terminal(args))
    outputs.check_output(args, inputs.files)
    analyzer = word_flags.build_analyzer(args)
    writer = writers.writer_for(args.output or "")
    holds_lists = writer in (writers.write_jsonl, writers.write_parquet)
    join = SEPARATOR if args.join is None and not holds_lists else args.join
    # With more than one thread, lines are read ahead.
    threads = threads_for(analyzer._recipe, 1 if inputs.typing else args.threads)

    def cut(texts: Column) -> Column:
        words = analyzer.column(texts, join, threads=1, arrow=writer is writers.write_parquet)
        return writers.WordLists(words) if join is None and isinstance(words, list) else words

    with inputs:
        if args.column:
            table = _with_words(inputs.batches(every_column=True), cut, threads)
        elif writer is writers.write_plain:
            lines = chunks.join_lines(analyzer, inputs.blocks(), join, threads)
            outputs.write_lines(args.output, lines)
            return
        else:
            blocks = chain([[]], inputs.each(inputs.lines))  # a table needs one batch at least
            table = Table([WORDS], Computed(lambda lines: [cut(lines)], blocks, threads))
        outputs.show_or_write(args, table)


def _with_words(batches: Iterator[Batch], cut: Callable[[Column], Column], threads: int) -> Table:
    if (first := next(batches, None)) is None:
        return Table([WORDS], [[cut([])]])
    names = first.layout.names

    def with_words(batch: Batch) -> list[Column]:
        return [*batch.arranged_as(names), cut(*batch.texts())]

    return Table(_distinct([*names, WORDS]), Computed(with_words, chain([first], batches), threads))


def _distinct(names: Sequence[str]) -> list[str]:
    """The names with repeats numbered, since in JSON and Parquet one would hide the other."""
    distinct: dict[str, None] = {}
    numbers: defaultdict[str, Iterator[int]] = defaultdict(partial(count, 2))
    for name in names:
        numbered = (f"{name}_{number}" for number in numbers[name])
        distinct[next(new for new in chain([name], numbered) if new not in distinct)] = None
    return list(distinct)
