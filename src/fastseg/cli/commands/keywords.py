"""`fastseg keywords`: the keywords of each file or row, weighed as `fastseg.analyse` does."""

import argparse
from array import array
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import Any

import fastseg
from fastseg import Analyzer
from fastseg._batch import parallel
from fastseg._batch.rows import read_texts
from fastseg._core.pipeline.rows import Rows
from fastseg._core.sinks import keyword_rows
from fastseg._files.sources import Source, display_name
from fastseg._files.text import check_length
from fastseg._files.writers import Computed, Table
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
    if len(args.column) > 1:
        raise ValueError("keywords takes one --column")
    if args.idf is not None and args.method != "tfidf":
        raise ValueError("--idf is for --method tfidf")
    inputs = Inputs(args, progress=not outputs.to_terminal(args))
    outputs.check_output(args, [*inputs.files, *filter(None, [args.idf])])
    analyzer, extract = _extractor(args)
    files = dict(enumerate(map(display_name, inputs.files), 1))

    def keywords_of(part: Rows | None) -> list[Any]:
        empty: list[Any] = [array("q"), [], array("d")]
        numbers, *rest = empty if part is None else extract(part)
        return [numbers if args.column else list(map(files.get, numbers)), *rest]

    with inputs:
        recipe = analyzer._recipe
        parts = parallel.parts(recipe, _documents(inputs, args), parallel.LIST_PART, whole=True)
        tasks = chain(parts, [None])  # a table needs one batch at least
        batches = Computed(keywords_of, tasks, parallel.threads_for(recipe, args.threads))
        names = ["row" if args.column else "file", "word", "weight"]
        outputs.show_or_write(args, Table(names, batches))


def _extractor(args: argparse.Namespace) -> tuple[Analyzer, Callable[[Rows], list[Any]]]:
    """The flags' Analyzer with jieba's own filters added, and what gives some rows' keywords."""
    from fastseg.analyse import TFIDF, TextRank

    analyzer = word_flags.build_analyzer(args)
    chosen = analyzer.options
    added = TFIDF.STOP_WORDS - set(map(str.lower, chosen.kept_words))
    stop_words = fastseg.stop_words(chosen.stop_words, added)
    if args.method == "tfidf":
        analyzer = analyzer.replace(stop_words=stop_words)
        weights = TFIDF()
        if args.idf is not None:
            weights.set_idf_path(args.idf, encoding=args.list_encoding)
        idf = weights._native_idf
        return analyzer, partial(keyword_rows.by_tfidf, analyzer._recipe, top=args.top, idf=idf)
    jiebas = TextRank()
    pos = chosen.pos or (jiebas.pos_filt if chosen.uses_dictionary else None)
    analyzer = analyzer.replace(stop_words=stop_words, pos=pos)
    extract = partial(keyword_rows.by_textrank, analyzer._recipe, top=args.top, span=jiebas.span)
    return analyzer, extract


def _documents(inputs: Inputs, args: argparse.Namespace) -> Iterator[Rows]:
    if not args.column:
        return read_texts(inputs.each(partial(_whole_file, inputs)))
    return chain.from_iterable(read_texts(*batch.texts()) for batch in inputs.batches())


def _whole_file(inputs: Inputs, source: Source) -> Iterator[str]:
    blocks, size = [], 0
    for lines in inputs.lines(source):
        blocks.append("\n".join(lines))
        size += len(blocks[-1]) + 1
        check_length(size, "the document")
    yield "\n".join(blocks)
