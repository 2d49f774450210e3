"""Find the texts' subjects and what is said of them, their names, the words that go together and,
with --period, those that rise and fall.
"""

import argparse
from array import array
from typing import Any

import fastseg
from fastseg._display import summary_tables
from fastseg._files.writers import Table
from fastseg.cli import compare_flags, inputs, options, outputs, plot_flags, terminal, word_flags
from fastseg.comparison import DEFAULTS
from fastseg.summary import TOP, Summary

GEPHI = {"first": "Source", "second": "Target", "strength": "Weight"}
NAMES_AT_A_TERMINAL = 10  # of each kind, and as many trends, unless --top is given


def configure(parser: argparse.ArgumentParser) -> None:
    inputs.add_input_options(parser, groups=True)
    compare_flags.add_term_options(parser.add_argument_group("terms"))
    word_flags.add_options(parser, DEFAULTS | {"opinions": "both, side by side"})
    group = compare_flags.add_output_options(parser)
    options.add_number(group, "--top", f"words in each list (default: {TOP})")
    plot_flags.add_options(group, cloud_replaces="the network of pairs, or the trends")


def run(args: argparse.Namespace) -> None:
    with inputs.reading(args) as corpus:
        summary = fastseg.summarize(corpus, top=args.top or TOP, **compare_flags.keywords(args))
    with plot_flags.then_plot(args, summary):
        if outputs.is_report(args):
            summary.to_html(args.output, args.title, args.language)
        elif outputs.to_terminal(args):
            for names, rows in summary_tables.for_reading(summary):
                most = args.top or (TOP if names[0] == "subjects" else NAMES_AT_A_TERMINAL)
                terminal.show_rows(names, rows[:most], "", figures=2 - (names[0] == "subjects"))
                print()
        else:
            tables = {part: _table(summary, part) for part in summary_tables.FIELDS}
            first = tables.pop("opinions" if args.opinions else "subjects")
            sheets = [table for table in tables.values() if any(table.rows())]
            outputs.write_table(args, first._replace(sheets=sheets))


def _table(summary: Summary, part: str) -> Table:
    def typed(values: list[Any]) -> Any:
        is_text = not values or isinstance(values[0], str)
        return values if is_text else array("q" if isinstance(values[0], int) else "d", values)

    columns = summary_tables.columns(summary, part)
    if part == "pairs":  # as Gephi reads a table of edges
        columns = {GEPHI.get(name, name): values for name, values in columns.items()}
        columns["Type"] = ["Undirected"] * len(summary.pairs)
    return Table(list(columns), [[*map(typed, columns.values())]], title=part)
