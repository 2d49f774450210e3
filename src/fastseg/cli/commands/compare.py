"""`fastseg compare`: the words that set each group apart."""

import argparse

from fastseg import comparison
from fastseg._methods import chunks as _chunks
from fastseg._methods.comparing.defaults import DEFAULTS
from fastseg._methods.comparing.settings import FDR
from fastseg.cli import (
    compare_flags,
    input_flags,
    options,
    plot_flags,
    rankings,
    report_flags,
    word_flags,
)
from fastseg.cli.commands.count import check_rows_can_be_joined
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
    compare_flags.add_row_options(group)
    compare_flags.add_term_options(parser.add_argument_group("terms"))
    word_flags.add_analyzer_options(parser, **DEFAULTS)
    group = options.add_output_options(parser, also=", or an .html report")
    group.add_argument(
        "--top", type=options.positive, metavar="N", help=f"words for each group (default: {TOP})"
    )
    group.add_argument(
        "--fdr",
        type=float,
        default=FDR,
        metavar="RATE",
        help=f"the false discovery rate that words must pass; 1 lists all (default: {FDR})",
    )
    report_flags.add_report_options(group)
    plot_flags.add_plot_options(group)


def run(args: argparse.Namespace) -> None:
    inputs = compare_flags.grouped_inputs(args)
    files = [*inputs.files, *(args.terms or [])]
    report_flags.check_output(args, files)
    plot_flags.check_plot(args, files)
    analyzer = compare_flags.build_analyzer(args)
    check_rows_can_be_joined(analyzer, args)
    settings = compare_flags.settings(
        args, top=args.top or TOP, fdr=args.fdr, min_group=args.min_group
    )
    with inputs:
        rows = _chunks.labelled_rows(inputs.labelled(per_row=True, every_row=True), True)
        names, examples = inputs.group_names, report_flags.examples(args)
        result = comparison._compare_rows(analyzer, rows, settings, args.threads, names, examples)
    result._reorder(inputs.groups.in_order(result))
    no_text = (*result.left_out.no_text, *inputs.empty_groups())
    result.left_out = result.left_out._replace(no_text=no_text)
    with plot_flags.then_plot(args, result):
        if report_flags.is_wanted(args):
            report_flags.write(args, inputs.files, result)
        else:
            sizes = result.documents | dict.fromkeys(no_text, 0)
            rankings.report(args, names, FIGURES, rankings.as_columns(result), sizes)
        for note in result._notes("row" if args.column else "line"):
            report(note)
