"""Add up the counts of adjacent equal keys in the sorted output of map."""

import argparse
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from operator import itemgetter

from fastseg.cli import streaming
from fastseg.cli.streaming import excerpt

MAX_DIGITS = 19  # of a 64-bit count
REMEMBERED = 1 << 16  # keys. Beyond these, only their order can show that none comes twice.


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--documents",
        action="store_true",
        help="for the output of map --documents, where an empty word counts the documents",
    )
    streaming.add_skip_option(parser)


def run(args: argparse.Namespace) -> None:
    parse = partial(_parse, documents=args.documents)
    streaming.write(args, _totals(streaming.read(parse, fields=2, skip=args.skip_malformed)))


def _parse(fields: list[str], documents: bool) -> tuple[str, int]:
    *key, count = fields
    if not (count.isascii() and count.isdecimal() and len(count) <= MAX_DIGITS):
        raise ValueError(f"{excerpt(count)} is not a count")
    if not (key[-1] or documents):
        raise ValueError("the word is empty; after map --documents, use reduce --documents")
    return "\t".join(key), int(count)


def _totals(pairs: Iterable[tuple[str, int]]) -> Iterator[str]:
    """A line for each key. One whose lines lie apart is an error, as it would get two totals."""
    greatest = ""
    seen: set[int] = set()
    for key, same in groupby(pairs, itemgetter(0)):
        if key > greatest:
            greatest = key
        elif len(seen) == REMEMBERED or hash(key) in seen:
            raise ValueError(
                f"the input is not sorted, at {excerpt(key)}: use LC_ALL=C sort, or for groups on "
                "Hadoop set stream.num.map.output.key.fields and "
                "stream.num.reduce.output.key.fields to 1 more than the number of --by fields"
            )
        if len(seen) < REMEMBERED:
            seen.add(hash(key))
        yield f"{key}\t{sum(count for _, count in same)}"
