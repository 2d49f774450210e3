"""`fastseg count`: how often each word occurs, in all or in each group."""

import argparse
from collections.abc import Sequence
from typing import Any

from fastseg import Analyzer, GroupedCounts, WordCounter
from fastseg._engine.left_out import LeftOut, notes
from fastseg._methods import chunks as _chunks
from fastseg.cli import input_flags, options, outputs, plot_flags, rankings, word_flags
from fastseg.cli.inputs import Inputs
from fastseg.cli.rankings import SHARE, Figure, Rankings
from fastseg.cli.stdio import report


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "count",
        help="count the words",
        description="Count the words of text files, or of one or more columns of tables.",
    )
    parser.set_defaults(run=run)
    input_flags.add_input_options(parser, groups=True)
    word_flags.add_analyzer_options(parser)
    group = options.add_output_options(parser)
    group.add_argument("--top", type=options.positive, metavar="N", help="words for each group")
    group.add_argument(
        "--documents",
        action="store_true",
        help="count the rows or lines that have each word, and give their share",
    )
    group.add_argument(
        "--score",
        choices=("count", "distinctive", "tfidf"),
        default="count",
        help="how to rank a group's words: distinctive is log-likelihood against the other groups;"
        " tfidf takes each group as one document, so a word that all of them have scores 0",
    )
    plot_flags.add_plot_options(group)


def run(args: argparse.Namespace) -> None:
    inputs = Inputs(args)
    if args.score != "count" and not inputs.group_names:
        raise ValueError(f"--score {args.score} compares groups, so give --by too")
    outputs.check_output(args, inputs.files)
    plot_flags.check_plot(args, inputs.files)
    analyzer = word_flags.build_analyzer(args)
    if args.documents:
        check_rows_can_be_joined(analyzer, args)

    with inputs:
        counts = _count(analyzer, inputs, args)
    groups = counts if isinstance(counts, GroupedCounts) else GroupedCounts._adopt({None: counts})
    groups._names = inputs.group_names
    figures = [Figure(args.score, "q" if args.score == "count" else "d")]
    if args.score == "count":  # there may be millions, so one group at a time, and no tuples
        ranked: Rankings = ((label, each._ranked(args.top)) for label, each in groups.items())
    else:
        ranked = rankings.as_columns(groups.top(args.top, args.score))
    if args.documents:
        figures.append(SHARE)
        ranked = ((label, _with_shares(columns, groups[label])) for label, columns in ranked)
    with plot_flags.then_plot(args, counts, **({"score": args.score} if counts is groups else {})):
        rankings.report(args, inputs.group_names, figures, ranked)
        for note in _notes(counts.left_out, inputs, args):
            report(note)


def _notes(left_out: LeftOut, inputs: Inputs, args: argparse.Namespace) -> list[str]:
    if args.column:
        unit = "cell" if len(args.column) > 1 and not args.documents else "row"
    else:  # blank lines only divide a text, unless each line is a document
        unit, left_out = "line", left_out if args.documents else left_out._replace(blank=0)
    return notes(left_out, unit, inputs.empty_groups())


def check_rows_can_be_joined(analyzer: Analyzer, args: argparse.Namespace) -> None:
    """A row's cells become the lines of one document, so a line break must end a word."""
    if len(args.column) > 1 and any("\n" in word.strip() for word in analyzer("x\ny")):
        raise ValueError(
            "a row's --columns are joined by line breaks, so split at those too,"
            r" as in --split-on '\n' or --split-on '[,\n]'"
        )


def _count(
    analyzer: Analyzer, inputs: Inputs, args: argparse.Namespace
) -> WordCounter | GroupedCounts:
    if inputs.group_names:
        pairs = inputs.labelled(per_row=args.documents, every_row=True)
        groups = _chunks.count_grouped_chunks(
            analyzer, pairs, args.threads, args.documents, with_sizes=args.score == "distinctive"
        )
        return GroupedCounts._adopt(inputs.groups.in_order(groups))
    texts = inputs.texts(per_row=args.documents)
    return _chunks.count_chunks(analyzer, texts, args.threads, args.documents)


def _with_shares(columns: Sequence[Sequence[Any]], counts: WordCounter) -> Sequence[Sequence[Any]]:
    return columns and [*columns, [counts[word] / counts.size for word in columns[0]]]
