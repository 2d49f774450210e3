"""`fastseg cut`: the words of each line, or of each row of a table."""

import argparse

from fastseg import cutting
from fastseg._files import writers
from fastseg.cli import inputs, options, outputs, word_flags

SEPARATOR = " / "


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "cut",
        help="cut text into words",
        description="Cut each line into words. With --column, add a column of words to a table.",
    )
    inputs.add_input_options(parser)
    word_flags.add_analyzer_options(parser, punctuation=True)
    group = options.add_output_options(parser)
    group.add_argument(
        "--join",
        type=options.typed,
        metavar="SEP",
        help=f"what goes between words (default: '{SEPARATOR}'; a list in .jsonl and .parquet)",
    )
    group.add_argument(
        "--tags", action="store_true", help="write word/tag, by default with a space between words"
    )


def run(args: argparse.Namespace) -> None:
    if len(args.column) > 1:
        raise ValueError("cut takes one --column")
    corpus = inputs.corpus_of(args, keep_lines=True)
    outputs.check_output(args, corpus.files)
    analyzer = word_flags.build_analyzer(args)
    if args.tags:
        analyzer = cutting.with_tag_suffixes(analyzer)
    writer = writers.writer_for(args.output or "")
    holds_lists = writer in (writers.write_jsonl, writers.write_parquet)
    separator = " " if args.tags else SEPARATOR
    join = separator if args.join is None and not holds_lists else args.join
    threads = 1 if inputs.is_typed(corpus) else args.threads  # more would read lines ahead
    with inputs.watching(corpus, progress=not outputs.to_terminal(args)):
        if writer is writers.write_plain and not (args.column or args.pattern):
            outputs.write_lines(args.output, cutting.word_lines(corpus, analyzer, join, threads))
        else:
            arrow = writer is writers.write_parquet
            table = cutting.word_table(corpus, analyzer, join, threads, arrow=arrow)
            outputs.show_or_write(args, table)
