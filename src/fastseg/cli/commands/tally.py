"""`fastseg tally`: how often each category's words occur in each file, row or group."""

import argparse
from pathlib import Path

from fastseg import categories
from fastseg.cli import inputs, options, outputs, plot_flags, word_flags


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "tally",
        help="count categories of words",
        description="Count the words of each category in each file, or with --column in each row"
        " of a table, or in each group. With --negation, a negated use doesn't count.",
    )
    parser.set_defaults(always_headed=True)  # or no one could tell its columns apart
    group = parser.add_argument_group("categories")
    group.add_argument(
        "--categories",
        action="append",
        required=True,
        metavar="FILE",
        help="lines of `name: word, word`, a table, or a plain list of words; repeatable",
    )
    group.add_argument(
        "--category-column",
        metavar="COLUMN",
        help="in a table with a row for each word, the column of their categories",
    )
    group.add_argument("--each-word", action="store_true", help="give a column for each word")
    group.add_argument(
        "--documents",
        action="store_true",
        help="count the rows, lines or paragraphs that have any of a category's words",
    )
    inputs.add_input_options(parser, groups=True)
    word_flags.add_analyzer_options(parser)
    plot_flags.add_plot_options(options.add_output_options(parser), cloud=False)


def run(args: argparse.Namespace) -> None:
    corpus = inputs.corpus_of(args)
    is_by_row = bool(args.column) and not corpus.names
    if args.plot is not None and is_by_row:
        raise ValueError("--plot compares groups, so give --by too")
    outputs.check_output(args, corpus.files)
    plot_flags.check_plot(args, corpus.files)
    lists = [*map(Path, args.categories)]
    names = ("documents", "each_word", "category_column", "threads")
    keywords = {name: getattr(args, name) for name in names} | word_flags.keywords(args)
    with inputs.watching(corpus, progress=not (is_by_row and outputs.to_terminal(args))):
        if is_by_row:
            outputs.show_or_write(args, *categories.row_table(corpus, lists, **keywords))
            return
        counts = categories.tally(corpus, lists, **keywords)
    with plot_flags.then_plot(args, counts):
        outputs.show_or_write(args, categories.group_table(counts), len(counts.columns))
