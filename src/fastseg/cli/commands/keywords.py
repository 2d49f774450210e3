"""`fastseg keywords`: the keywords of each file or row, weighed as `fastseg.analyse` does."""

import argparse
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from fastseg._files.sources import InputFile, display_name
from fastseg._files.text import check_length
from fastseg._files.writers import Table
from fastseg._methods import chunks as _chunks
from fastseg.cli import input_flags, options, outputs, word_flags
from fastseg.cli.inputs import Inputs


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "keywords",
        help="find keywords",
        description="Find the keywords of each text file, or with --column of each row.",
    )
    parser.set_defaults(run=run)
    input_flags.add_input_options(parser, one_column=True)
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
    from fastseg.keywords import _Extractor

    if len(args.column) > 1:
        raise ValueError("keywords takes one --column")
    if args.idf is not None and args.method != "tfidf":
        raise ValueError("--idf is for --method tfidf")
    inputs = Inputs(args, progress=not outputs.to_terminal(args))
    outputs.check_output(args, [*inputs.files, *filter(None, [args.idf])])
    analyzer = word_flags.build_analyzer(args)
    extractor = _Extractor(analyzer, args.top, args.method, args.idf, args.list_encoding)
    with inputs:
        if args.column:
            chunks: Iterable[Any] = (batch.texts()[0] for batch in inputs.batches())
        else:
            chunks = [inputs.each(partial(_whole_file, inputs))]
        batches: Iterable[Any] = extractor.batches(_chunks.rows_of(chunks), args.threads)
        if not args.column:
            files = dict(enumerate(map(display_name, inputs.files), 1))
            batches = ([list(map(files.get, numbers)), *rest] for numbers, *rest in batches)
        names = ["row" if args.column else "file", "word", "weight"]
        outputs.show_or_write(args, Table(names, batches))


def _whole_file(inputs: Inputs, source: InputFile) -> Iterator[str]:
    blocks, size = [], 0
    for lines in inputs.lines(source):
        blocks.append("\n".join(lines))
        size += len(blocks[-1]) + 1
        check_length(size, "the document")
    yield "\n".join(blocks)
