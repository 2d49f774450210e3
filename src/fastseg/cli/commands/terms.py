"""`fastseg terms`: the words and phrases of a text that the dictionary lacks."""

import argparse
from array import array

from fastseg._files.writers import Table
from fastseg.cli import compare_flags, inputs, options, outputs, word_flags
from fastseg.cli.stdio import report


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "terms",
        help="find terms that the dictionary lacks",
        description="Find the technical terms, products and names that the dictionary lacks. "
        "The output loads with --user-dict or --keep.",
    )
    inputs.add_input_options(parser)
    parser.add_argument_group("terms").add_argument(
        "--compare",
        action="store_true",
        help="list the terms that `compare` uses: in lower case, and with the dictionary's words"
        " that would be cut apart",
    )
    word_flags.add_analyzer_options(parser)
    group = options.add_output_options(parser)
    group.add_argument("--top", type=options.positive, metavar="N", help="(default: all)")
    group.add_argument(
        "--min-count",
        type=options.positive,
        default=5,
        metavar="N",
        help="the different clauses that a term must be in (default: 5)",
    )


def run(args: argparse.Namespace) -> None:
    from fastseg import terms

    corpus = inputs.corpus_of(args)
    outputs.check_output(args, corpus.files)
    keywords = (compare_flags if args.compare else word_flags).keywords(args)
    with inputs.watching(corpus):
        found = terms.list_terms(
            corpus, None, keywords, args.min_count, args.top, args.threads, args.compare
        )
    if not found:
        report(f"no terms found; a term must be in {args.min_count} different clauses")
    columns = [
        [term.word for term in found],
        array("q", [term.count for term in found]),
        array("d", [term.score for term in found]),
    ]
    outputs.show_or_write(args, Table(terms.Term._fields, [columns]))
