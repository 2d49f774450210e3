"""`fastseg compare`: the words that set each group apart."""

import argparse

import fastseg
from fastseg.cli import (
    compare_flags,
    inputs,
    options,
    outputs,
    plot_flags,
    rankings,
    report_flags,
    word_flags,
)
from fastseg.cli.rankings import SHARE, Figure
from fastseg.comparison import DEFAULTS, FDR

FIGURES = [Figure("score"), SHARE, SHARE._replace(name="share_elsewhere")]
TOP = 20


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "compare",
        help="find the words that set each group apart",
        description="Find the terms of a table's texts, and rank each group's words by how much"
        " commoner they are there than in the other groups. A terminal, a workbook and a report"
        " also get opinions, such as 房间 小. --opinions gives only those, and --no-opinions none.",
    )
    group = inputs.add_input_options(parser, groups=True)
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
    corpus = inputs.corpus_of(args)
    report_flags.check_output(args, corpus.files)
    plot_flags.check_plot(args, corpus.files)
    keywords = compare_flags.keywords(args)
    if not _holds_two_tables(args):
        keywords.setdefault("opinions", False)
    with inputs.watching(corpus):
        result = fastseg.compare(
            corpus,
            top=args.top or TOP,
            threads=args.threads,
            within=args.within,
            fdr=args.fdr,
            examples=report_flags.examples(args),
            min_group=args.min_group,
            duplicates=args.duplicates,
            terms=compare_flags.given_terms(args),
            **keywords,
        )
    with plot_flags.then_plot(args, result):
        if report_flags.is_wanted(args):
            result.to_html(args.output, args.title, args.language)
        else:
            sizes = result.documents | dict.fromkeys(result.left_out.no_text, 0)
            words, said = rankings.as_columns(result), result.opinions
            opinions = rankings.as_columns(said) if said and any(said.values()) else None
            rankings.report(args, result.names, FIGURES, words, sizes, opinions)


def _holds_two_tables(args: argparse.Namespace) -> bool:
    is_workbook = (args.output or "").lower().endswith(".xlsx")
    return is_workbook or outputs.to_terminal(args) or report_flags.is_wanted(args)
