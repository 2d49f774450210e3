"""`fastseg compare`: the words that set each group apart."""

import argparse

from fastseg import comparison
from fastseg._batch.duplicates import without_duplicates
from fastseg.cli import (
    chunks,
    compare_flags,
    input_flags,
    options,
    outputs,
    plot_flags,
    rankings,
    word_flags,
)
from fastseg.cli.commands.count import check_rows_can_be_joined
from fastseg.cli.inputs import Inputs
from fastseg.cli.rankings import SHARE, Figure
from fastseg.cli.stdio import report

FIGURES = [Figure("score"), SHARE, SHARE._replace(name="share_elsewhere")]
TOP = 20


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "compare",
        help="find the words that set each group apart",
        description="Find the terms of a table's texts, and rank each group's words by how much"
        " commoner they are there than in the other groups.",
    )
    parser.set_defaults(run=run)
    group = input_flags.add_input_options(parser, groups=True)
    group.add_argument(
        "--min-group",
        type=options.positive,
        default=1,
        metavar="N",
        help="leave out groups with fewer texts; they still count as elsewhere",
    )
    group.add_argument(
        "--no-duplicates",
        action="store_false",
        dest="duplicates",
        help="count a text only once in each group that repeats it",
    )
    compare_flags.add_term_options(parser.add_argument_group("terms"))
    word_flags.add_analyzer_options(parser, **comparison.defaults())
    group = options.add_output_options(parser)
    group.add_argument(
        "--top", type=options.positive, metavar="N", help=f"words for each group (default: {TOP})"
    )
    plot_flags.add_plot_options(group)


def run(args: argparse.Namespace) -> None:
    inputs = Inputs(args)
    if not inputs.group_names:
        raise ValueError("compare needs groups, so give --by COLUMN, --by-sheet or --by-file")
    files = [*inputs.files, *(args.terms or [])]
    outputs.check_output(args, files)
    plot_flags.check_plot(args, files)
    compare_flags.use_defaults(args)
    analyzer = word_flags.build_analyzer(args)
    check_rows_can_be_joined(analyzer, args)
    terms = compare_flags.given_terms(args)

    with inputs:
        rows = chunks.labelled_rows(inputs.labelled(per_row=True), documents=True)
        rows = rows if args.duplicates else without_duplicates(rows)
        top = args.top or TOP
        result = comparison.compare_rows(analyzer, rows, top, args.threads, args.min_group, terms)
    if not any(result.values()):
        report("no word is commoner in a group than it is elsewhere")
    with plot_flags.then_plot(args, result):
        rankings.report(args, inputs.group_names, FIGURES, result)
