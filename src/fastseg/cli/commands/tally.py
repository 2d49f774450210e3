"""`fastseg tally`: how often each category's words occur in each file, row or group."""

import argparse
from array import array
from pathlib import Path
from typing import Any

from fastseg._engine.parallel import threads_for
from fastseg._files.tables import Batch
from fastseg._files.writers import Table
from fastseg._methods import chunks as _chunks
from fastseg._methods.tallying import Tallier
from fastseg._wordlists.categories import read_categories
from fastseg.categories import CategoryCounts
from fastseg.cli import input_flags, options, outputs, plot_flags, rankings, word_flags
from fastseg.cli.added_columns import distinct, with_columns
from fastseg.cli.commands.count import check_rows_can_be_joined
from fastseg.cli.inputs import Inputs, texts_of


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "tally",
        help="count categories of words",
        description="Count the words of each category in each file, or with --column in each row"
        " of a table, or in each group. With --negation, a negated use doesn't count.",
    )
    parser.set_defaults(run=run)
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
    input_flags.add_input_options(parser, groups=True)
    word_flags.add_analyzer_options(parser)
    plot_flags.add_plot_options(options.add_output_options(parser), cloud=False)


def run(args: argparse.Namespace) -> None:
    args.by_file |= not args.column
    inputs = Inputs(args, progress=not outputs.to_terminal(args) or args.by_file or bool(args.by))
    if args.plot is not None and not inputs.group_names:
        raise ValueError("--plot compares groups, so give --by too")
    outputs.check_output(args, inputs.files)
    plot_flags.check_plot(args, inputs.files)
    analyzer = word_flags.build_analyzer(args)
    check_rows_can_be_joined(analyzer, args)
    files = [*map(Path, args.categories)]
    categories = read_categories(files, args.list_encoding, args.category_column)
    tallier = Tallier(analyzer, categories, args.documents, args.each_word)
    with inputs:
        if not inputs.group_names:
            threads = threads_for(analyzer._recipe, args.threads)
            outputs.show_or_write(args, _by_row(tallier, inputs, threads), len(tallier.names))
            return
        counts = _by_group(tallier, inputs, args)
    with plot_flags.then_plot(args, counts):
        outputs.show_or_write(args, _as_table(counts, inputs, args), len(tallier.names))


def _by_row(tallier: Tallier, inputs: Inputs, threads: int) -> Table:
    import numpy as np

    def figures(batch: Batch | None) -> list[Any]:
        [texts] = [[]] if batch is None else texts_of(batch, per_row=True)
        unlabelled = _chunks.labelled_rows([(texts, [None] * len(texts))], documents=True)
        parts = tallier.by_row(unlabelled, threads=1)
        rows = np.concatenate([np.zeros((0, len(tallier.names)), np.int64), *parts])
        return [array("q", column.tobytes()) for column in rows.T]

    return with_columns(inputs.batches(every_column=True), tallier.names, figures, threads)


def _by_group(tallier: Tallier, inputs: Inputs, args: argparse.Namespace) -> CategoryCounts:
    texts = _chunks.labelled_rows(inputs.labelled(per_row=True), documents=True)
    rows, zeros = tallier.by_label(texts, args.threads), [0] * len(tallier.names)
    if not (args.period or args.groups):  # a table with no rows gives no label
        for place in inputs.empty_groups():
            label = (*place, *[None] * (len(inputs.group_names) - len(place)))
            rows[label if label[1:] else label[0]] = zeros
    rows = inputs.groups.with_empty(rows, zeros)
    columns = {name: [row[at] for row in rows.values()] for at, name in enumerate(tallier.names)}
    counts = CategoryCounts(list(rows), columns, args.documents)
    counts._names, counts._period = inputs.group_names, inputs.groups.period_part
    return counts


def _as_table(counts: CategoryCounts, inputs: Inputs, args: argparse.Namespace) -> Table:
    labels = counts.labels or []
    names = rankings.group_columns(inputs.group_names, [*counts.columns])
    if args.by_file and len(names) == 1 and not (args.period or args.groups):
        names = ["file"]
    parts = [[label[at] for label in labels] for at in range(len(names))] if names[1:] else [labels]
    figures = [array("q", column) for column in counts.columns.values()]
    return Table(distinct([*names, *counts.columns]), [[*parts, *figures]])
