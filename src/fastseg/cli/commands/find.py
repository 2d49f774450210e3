"""`fastseg find`: each use of a word, with its place and the text on both sides."""

import argparse
import os
from collections import deque
from collections.abc import Iterator
from itertools import islice

from fastseg._files.sources import STDIN
from fastseg._methods import chunks as _chunks
from fastseg._methods.concordance import Concordance, copy_remover
from fastseg.analyzer import Analyzer
from fastseg.cli import compare_flags, input_flags, options, outputs, uses, word_flags
from fastseg.cli.commands.count import check_rows_can_be_joined
from fastseg.cli.inputs import Inputs, Passage
from fastseg.cli.stdio import report


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "find",
        help="show each use of a word",
        description="Show each use of a word, with its place and the text on both sides."
        " These are the uses that `count` counts, or with --compare those that `compare` does.",
    )
    parser.set_defaults(run=run)
    parser.add_argument(
        "word", type=options.typed, metavar="WORD", help="as `count` or `compare` prints it"
    )
    input_flags.add_input_options(parser, groups=True)
    group = parser.add_argument_group("terms")
    group.add_argument(
        "--compare", action="store_true", help="cut as `compare` does, with its defaults and terms"
    )
    compare_flags.add_term_options(group)
    compare_flags.add_row_options(group)
    word_flags.add_analyzer_options(parser)
    group = options.add_output_options(parser)
    group.add_argument("--top", type=options.positive, metavar="N", help="only the first N uses")
    group.add_argument(
        "--context",
        type=options.positive,
        default=20,
        metavar="N",
        help="characters on each side (default: 20)",
    )


def run(args: argparse.Namespace) -> None:
    if not (word := args.word.strip() or args.word):
        raise ValueError("give a word to find")
    if not args.compare and (args.within or args.duplicates is not None):
        raise ValueError("--within and --duplicates are for --compare")
    inputs = compare_flags.grouped_inputs(args) if args.compare else Inputs(args)
    outputs.check_output(args, [*inputs.files, *(args.terms or [])])
    analyzer, passages = _as_compare(args, inputs) if args.compare else _as_count(args, inputs)
    found, places = Concordance(analyzer, word), _places(args, inputs)
    with inputs:
        texts = (uses.texts_of(passage, places) for passage in passages)
        batches = uses.first(found.batches(texts, args.context, args.threads), args.top)
        table = uses.table(places, batches, "row" if args.column else "line")
        if not outputs.to_terminal(args):
            outputs.write_table(args, table)
        elif shown := list(islice(table.rows(), args.top or outputs.TERMINAL_ROWS)):
            deque(batches, maxlen=0)  # to count the rest
    if outputs.to_terminal(args) and shown:
        total = len(shown) if args.top else found.uses
        uses.show([use[len(inputs.files) == 1 :] for use in shown], total)
    if (args.top is None or found.uses < args.top) and (remark := uses.remark(word, found)):
        report(remark)


def _as_count(args: argparse.Namespace, inputs: Inputs) -> tuple[Analyzer, Iterator[Passage]]:
    analyzer = word_flags.build_analyzer(args)
    if given := compare_flags.given_terms(args):
        from fastseg._methods.terms.discovery import (
            with_terms,  # with NumPy, which is slow to import
        )

        analyzer = with_terms(analyzer, given)
    return analyzer, inputs.passages()


def _as_compare(args: argparse.Namespace, inputs: Inputs) -> tuple[Analyzer, Iterator[Passage]]:
    from fastseg._methods.comparing.study import Study

    if STDIN in inputs.files or not all(map(os.path.isfile, inputs.files)):
        raise ValueError("--compare reads its input twice, so give it files and not a pipe")
    analyzer, settings = compare_flags.build_analyzer(args), compare_flags.settings(args)
    check_rows_can_be_joined(analyzer, args)
    with compare_flags.grouped_inputs(args) as first_pass:
        rows = _chunks.labelled_rows(first_pass.labelled(per_row=True), True)
        with Study(analyzer, rows, settings, args.threads) as study:
            analyzer = study.analyzer
    without_copies = copy_remover(settings)

    def counted(passage: Passage) -> Passage:
        columns = without_copies(passage.texts.values(), passage.labels)
        return passage._replace(texts=dict(zip(passage.texts, columns, strict=True)))

    return analyzer, map(counted, inputs.passages())


def _places(args: argparse.Namespace, inputs: Inputs) -> list[str]:
    """The flags alone decide the columns, so that a script can count on them."""
    has = {
        "sheet": args.sheet or args.all_sheets or args.by_sheet,
        "column": len(args.column) > 1,
        "group": inputs.group_names,
    }
    return [name for name in uses.PLACES if has.get(name, True)]
