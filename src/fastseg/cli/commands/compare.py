"""Find the terms of a table's texts, and rank each group's words by how much commoner they are
there than in the other groups. A terminal, a workbook and a report also get opinions, such as
房间 小. --opinions gives only those, and --no-opinions none.
"""

import argparse

import fastseg
from fastseg.cli import compare_flags, inputs, options, outputs, plot_flags, rankings, word_flags
from fastseg.cli.rankings import SHARE, Figure
from fastseg.comparison import DEFAULTS, FDR

FIGURES = [Figure("score"), SHARE, SHARE._replace(name="share_elsewhere")]
TOP = 20


def configure(parser: argparse.ArgumentParser) -> None:
    group = inputs.add_input_options(parser, groups=True)
    meaning = "leave out groups with fewer texts; they still count as elsewhere"
    options.add_number(group, "--min-group", meaning, default=1)
    compare_flags.add_row_options(group)
    compare_flags.add_term_options(parser.add_argument_group("terms"))
    both = "both at a terminal, in a workbook and in a report, and elsewhere only words"
    word_flags.add_options(parser, DEFAULTS | {"opinions": both})
    group = compare_flags.add_output_options(parser)
    options.add_number(group, "--top", f"words for each group (default: {TOP})")
    group.add_argument(
        "--fdr",
        type=float,
        default=FDR,
        metavar="RATE",
        help=f"the false discovery rate that words must pass; 1 is no test (default: {FDR})",
    )
    plot_flags.add_options(group)


def run(args: argparse.Namespace) -> None:
    with inputs.reading(args) as corpus:
        keywords = compare_flags.keywords(args) | options.picked(args, "fdr", "min_group")
        if not _holds_two_tables(args):
            keywords.setdefault("opinions", False)
        result = fastseg.compare(corpus, top=args.top or TOP, **keywords)
    with plot_flags.then_plot(args, result):
        if outputs.is_report(args):
            result.to_html(args.output, args.title, args.language)
        else:
            sizes = result.documents | dict.fromkeys(result.left_out.no_text, 0)
            words, said = rankings.as_columns(result), result.opinions
            opinions = rankings.as_columns(said) if said and any(said.values()) else None
            rankings.report(args, result.names, FIGURES, words, sizes, opinions)


def _holds_two_tables(args: argparse.Namespace) -> bool:
    is_workbook = (args.output or "").lower().endswith(".xlsx")
    return is_workbook or outputs.to_terminal(args) or outputs.is_report(args)
