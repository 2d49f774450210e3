"""`fastseg keywords`: the keywords of each file or row, weighed as `fastseg.analyse` does."""

import argparse

from fastseg.cli import inputs, options, outputs, word_flags


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "keywords",
        help="find keywords",
        description="Find the keywords of each text file, or with --column of each row.",
    )
    inputs.add_input_options(parser)
    word_flags.add_analyzer_options(parser, min_length=2)
    group = parser.add_argument_group("keywords")
    group.add_argument(
        "--method", choices=("tfidf", "textrank"), default="tfidf", help="(default: tfidf)"
    )
    group.add_argument("--idf", metavar="FILE", help="an IDF table to use for tfidf")
    options.add_output_options(parser).add_argument(
        "--top", type=options.positive, default=20, metavar="N", help="(default: 20)"
    )


def run(args: argparse.Namespace) -> None:
    from fastseg.keywords import keyword_table

    if len(args.column) > 1:
        raise ValueError("keywords takes one --column")
    corpus = inputs.corpus_of(args)
    outputs.check_output(args, corpus.files)
    analyzer = word_flags.build_analyzer(args)
    table = keyword_table(
        corpus, analyzer, args.top, args.threads, args.method, args.idf, args.list_encoding
    )
    with inputs.watching(corpus, progress=not outputs.to_terminal(args)):
        outputs.show_or_write(args, table)
