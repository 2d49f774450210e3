"""`fastseg find`: each use of a word, with its place and the text on both sides."""

import argparse
import os
from itertools import islice

from fastseg._files.sources import STDIN
from fastseg._files.writers import Table
from fastseg.analyzer import Analyzer
from fastseg.cli import chunks, compare_flags, input_flags, options, outputs, word_flags
from fastseg.cli.inputs import Inputs
from fastseg.cli.stdio import report
from fastseg.cli.uses import Use, batches, show, uses_in


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "find",
        help="show each use of a word",
        description="Show each use of a word, with its place and the text on both sides."
        " These are the uses that `count` counts, or with --compare those that `compare` does.",
    )
    parser.set_defaults(run=run)
    parser.add_argument(
        "word", type=options.typed, metavar="WORD", help="in lower case, it matches any case"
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
    from fastseg._lookup import seek  # with NumPy, which would slow every command's start

    if not (word := args.word.strip()):
        raise ValueError("give a word to find")
    inputs = Inputs(args)
    outputs.check_output(args, [*inputs.files, *(args.terms or [])])
    sought = seek(_analyzer(args, word), word, may_negate=args.negation is None)
    fields = _fields(args, inputs)
    with inputs:
        uses = islice(uses_in(inputs.passages(), sought, args.context, args.threads), args.top)
        if not outputs.to_terminal(args):
            names = [name if args.column or name != "row" else "line" for name in fields]
            outputs.write_table(args, Table(names, batches(uses, fields)))
            return
        shown = list(islice(uses, args.top or outputs.TERMINAL_ROWS))
        more = sum(1 for _ in uses)
    if shown:
        show(shown, fields[len(inputs.files) == 1 : -3], more)
    else:
        report(f"'{word}' is not among the words; a stop word or part of a longer word never is")


def _analyzer(args: argparse.Namespace, word: str) -> Analyzer:
    from fastseg import terms

    if args.compare:
        return _analyzer_of_compare(args)
    if word.islower():
        args.option_defaults = {"lowercase": True}
    return terms.with_terms(word_flags.build_analyzer(args), compare_flags.given_terms(args) or [])


def _analyzer_of_compare(args: argparse.Namespace) -> Analyzer:
    from fastseg._compare.study import Study

    inputs = compare_flags.grouped_inputs(args)
    if STDIN in inputs.files or not all(map(os.path.isfile, inputs.files)):
        raise ValueError("--compare reads its input twice, so give it files and not a pipe")
    analyzer, settings = compare_flags.build_analyzer(args), compare_flags.settings(args)
    rows = chunks.labelled_rows(inputs.labelled(per_row=True), True)
    with inputs, Study(analyzer, rows, settings, args.threads) as study:
        return study.analyzer


def _fields(args: argparse.Namespace, inputs: Inputs) -> list[str]:
    """The flags alone decide the columns, so that a script can count on them."""
    has = {
        "sheet": args.sheet or args.all_sheets or args.by_sheet,
        "column": len(args.column) > 1,
        "group": inputs.group_names,
    }
    return [name for name in Use._fields if has.get(name, True)]
