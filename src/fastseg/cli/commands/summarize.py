"""`fastseg summarize`: what the texts are about, with no labels and no lists."""

import argparse
from array import array
from dataclasses import replace
from typing import Any

import fastseg
from fastseg._display import summary_tables
from fastseg._files.writers import Table
from fastseg.cli import (
    compare_flags,
    inputs,
    options,
    outputs,
    plot_flags,
    report_flags,
    terminal,
    word_flags,
)
from fastseg.comparison import DEFAULTS
from fastseg.summary import TOP, Summary

GEPHI = {"first": "Source", "second": "Target", "strength": "Weight"}
NAMES_AT_A_TERMINAL = 10  # of each kind, and as many trends, unless --top is given


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "summarize",
        help="find what the texts are about",
        description="Find the texts' subjects and what is said of them, their names, the words"
        " that go together and, with --period, those that rise and fall.",
    )
    inputs.add_input_options(parser, groups=True)
    compare_flags.add_term_options(parser.add_argument_group("terms"))
    word_flags.add_analyzer_options(parser, **DEFAULTS)
    group = options.add_output_options(parser, also=", or an .html report")
    group.add_argument(
        "--top", type=options.positive, metavar="N", help=f"words in each list (default: {TOP})"
    )
    report_flags.add_report_options(group)
    plot_flags.add_plot_options(group, instead_of="the network of pairs, or the trends")


def run(args: argparse.Namespace) -> None:
    corpus = inputs.corpus_of(args)
    report_flags.check_output(args, corpus.files)
    plot_flags.check_plot(args, corpus.files)
    with inputs.watching(corpus):
        summary = fastseg.summarize(
            corpus,
            top=args.top or TOP,
            threads=args.threads,
            examples=report_flags.examples(args) or 0,
            terms=compare_flags.given_terms(args),
            **compare_flags.keywords(args),
        )
    with plot_flags.then_plot(args, summary):
        if report_flags.is_wanted(args):
            summary.to_html(args.output, args.title, args.language)
        elif outputs.to_terminal(args):
            for names, rows in summary_tables.for_reading(summary):
                most = args.top or (TOP if names[0] == "subjects" else NAMES_AT_A_TERMINAL)
                terminal.show_rows(names, rows[:most], "", figures=2 - (names[0] == "subjects"))
                print()
        else:
            tables = {part: _table(summary, part) for part in summary_tables.FIELDS}
            first = tables.pop("opinions" if args.opinions else "subjects")
            sheets = [(part, table) for part, table in tables.items() if any(table.rows())]
            outputs.write_table(args, replace(first, sheets=sheets))


def _table(summary: Summary, part: str) -> Table:
    def typed(values: list[Any]) -> Any:
        is_text = not values or isinstance(values[0], str)
        return values if is_text else array("q" if isinstance(values[0], int) else "d", values)

    columns = summary_tables.columns(summary, part)
    if part == "pairs":  # as Gephi reads a table of edges
        columns = {GEPHI.get(name, name): values for name, values in columns.items()}
        columns["Type"] = ["Undirected"] * len(summary.pairs)
    return Table(list(columns), [[*map(typed, columns.values())]], title=part)
