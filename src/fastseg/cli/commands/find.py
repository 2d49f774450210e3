"""`fastseg find`: each use of a word, with its place and the text on both sides."""

import argparse
from collections import deque
from itertools import islice

from fastseg.cli import compare_flags, inputs, options, outputs, uses, word_flags
from fastseg.cli.stdio import report
from fastseg.concordance import Search


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "find",
        help="show each use of a word",
        description="Show each use of a word, with its place and the text on both sides."
        " These are the uses that `count` counts, or with --compare those that `compare` does.",
    )
    parser.add_argument(
        "word", type=options.typed, metavar="WORD", help="as `count` or `compare` prints it"
    )
    inputs.add_input_options(parser, groups=True)
    group = parser.add_argument_group("terms")
    group.add_argument(
        "--compare",
        action="store_true",
        help="cut as `compare` and `summarize` do, with their terms",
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
    corpus = inputs.corpus_of(args)
    outputs.check_output(args, corpus.files)
    with inputs.watching(corpus):
        search = Search(
            args.word,
            corpus,
            by=None,
            threads=args.threads,
            compare=args.compare,
            within=args.within,
            duplicates=args.duplicates,
            terms=compare_flags.given_terms(args),
            **(compare_flags if args.compare else word_flags).keywords(args),
        )
        table = search.table(args.context, args.top)
        if not outputs.to_terminal(args):
            outputs.write_table(args, table)
        elif shown := list(islice(table.rows(), args.top or outputs.TERMINAL_ROWS)):
            deque(table.batches, maxlen=0)  # to count the rest
    if outputs.to_terminal(args) and shown:
        total = len(shown) if args.top else search.found.uses
        uses.show([use[len(corpus.files) == 1 :] for use in shown], total)
    if (args.top is None or search.found.uses < args.top) and (remark := search.remark()):
        report(remark)
