"""Show each use of a word, with its place and the text on both sides. These are the uses that
`count` counts, or with --compare those that `compare` does.
"""

import argparse
from collections import deque
from itertools import islice

from fastseg.cli import compare_flags, inputs, options, outputs, uses, word_flags
from fastseg.cli.stdio import report
from fastseg.concordance import Search


def configure(parser: argparse.ArgumentParser) -> None:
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
    word_flags.add_options(parser)
    group = outputs.add_options(parser)
    options.add_number(group, "--top", "only the first N uses")
    options.add_number(group, "--context", "characters on each side", default=20)


def run(args: argparse.Namespace) -> None:
    with inputs.reading(args) as corpus:
        search = Search(args.word, corpus, compare=args.compare, **compare_flags.keywords(args))
        table = search.table(args.context, args.top)
        if not outputs.to_terminal(args):
            outputs.write_table(args, table)
        elif shown := list(islice(table.rows(), args.top or outputs.TERMINAL_ROWS)):
            deque(table.batches, maxlen=0)  # to count the rest
    if outputs.to_terminal(args) and shown:
        total = len(shown) if args.top else search.found.uses
        uses.show([use[len(corpus.files) == 1 :] for use in shown], total)
    if (args.top is None or search.found.uses < args.top) and (remark := search.found.remark()):
        report(remark)
