"""`fastseg cut`: the words of each line, or of each row of a table."""

import argparse
from itertools import chain

from fastseg._engine.parallel import threads_for
from fastseg._files import writers
from fastseg._files.tables import Batch, Column
from fastseg._files.writers import Computed, Table
from fastseg._methods import chunks as _chunks
from fastseg.cli import input_flags, options, outputs, word_flags
from fastseg.cli.added_columns import with_columns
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

    def words_of(batch: Batch | None) -> list[Column]:
        return [cut([]) if batch is None else cut(*batch.texts())]

    with inputs:
        if args.column:
            table = with_columns(inputs.batches(every_column=True), [WORDS], words_of, threads)
        elif writer is writers.write_plain:
            lines = _chunks.join_lines(analyzer, inputs.blocks(), join, threads)
            outputs.write_lines(args.output, lines)
            return
        else:
            blocks = chain([[]], inputs.each(inputs.lines))  # a table needs one batch at least
            table = Table([WORDS], Computed(lambda lines: [cut(lines)], blocks, threads))
        outputs.show_or_write(args, table)
