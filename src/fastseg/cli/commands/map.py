"""Print partial counts of the words of standard input, as word<TAB>count."""

import argparse
from collections.abc import Iterator
from itertools import chain

from fastseg import GroupedCounts
from fastseg._methods.partials import Chunk, count_in_rounds
from fastseg.cli import options, streaming, word_flags
from fastseg.cli.streaming import NULL, escape_key

Label = tuple[str, ...]

MAX_ENTRIES = 1 << 19  # of the partial counts that are held before they are printed
CHUNK_SIZE = 1 << 20  # characters
ROW_SIZE = 16  # what a row adds to a chunk besides its text, so that empty rows fill one too


def configure(parser: argparse.ArgumentParser) -> None:
    meaning = "take the text from this field (the first is 1); repeatable"
    options.add_number(parser, "--column", meaning, action="append")
    meaning = "count for each value of this field, and print group<TAB>word<TAB>count; repeatable"
    options.add_number(parser, "--by", meaning, action="append")
    streaming.add_delimiter_option(
        parser, r"what separates the input's fields (default: a tab, or the \x01 of Hive's tables)"
    )
    parser.add_argument(
        "--documents",
        action="store_true",
        help="count a word once for each line that has it, and the lines as an empty word",
    )
    streaming.add_skip_option(parser)
    word_flags.add_options(parser)


def run(args: argparse.Namespace) -> None:
    if (args.by or args.delimiter) and not args.column:
        raise ValueError("--by and --delimiter are for tables, so give a --column too")
    analyzer = word_flags.build_analyzer(args)
    columns, by = dict.fromkeys(args.column or [1]), args.by or []

    def parse(fields: list[str]) -> list[tuple[Label, str]]:
        """Each text of a line, after its label. A blank label is NULL, as it is for `count`."""
        label = tuple(fields[n - 1].strip() or NULL for n in by)
        texts = [fields[n - 1] for n in columns if fields[n - 1] != NULL]
        if args.documents:  # the line is one document, unless it is blank
            texts = ["\n".join(texts)] if any(map(str.strip, texts)) else []
        return [(label, text) for text in texts]

    needed = max([*columns, *by]) if args.column else None
    rows = streaming.read(parse, fields=needed, skip=args.skip_malformed, delimiter=args.delimiter)
    chunks = _chunks(chain.from_iterable(rows))
    streaming.write(args, count_in_rounds(_lines, [analyzer], chunks, args.documents, MAX_ENTRIES))


def _chunks(rows: Iterator[tuple[Label, str]]) -> Iterator[Chunk]:
    while True:
        texts, labels, size = [], [], 0
        for label, text in rows:
            texts.append(text)
            labels.append(label)
            size += len(text) + sum(map(len, label)) + ROW_SIZE
            if size >= CHUNK_SIZE:
                break
        if not texts:
            return
        yield Chunk(texts, labels, size)


def _lines(groups: GroupedCounts) -> Iterator[str]:
    for label, counts in groups.items():
        prefix = "".join(f"{NULL if part == NULL else escape_key(part)}\t" for part in label)
        if counts.per_document:
            yield f"{prefix}\t{counts.documents}"
        for word, count in counts.most_common():
            yield f"{prefix}{escape_key(word)}\t{count}"
