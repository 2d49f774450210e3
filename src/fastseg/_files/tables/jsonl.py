"""Tables of JSON objects: one on each line, or all in one array."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from io import BufferedReader
from itertools import chain
from typing import Any, TypeAlias, cast

from fastseg._files.sources import Source
from fastseg._files.tables import json_array, limits
from fastseg._files.tables.batch import Batch
from fastseg._files.tables.query import Layout, Query, fold
from fastseg._files.text import decode_lines, read_lines, read_utf8, take

SUFFIXES = {".jsonl", ".ndjson", ".json"}
START = re.compile(rb'(?:\xef\xbb\xbf)?(?:\[\s*\{\s*|\{)"')  # perhaps after a byte-order mark
NO_OBJECT = re.compile(rf"\s*+(?:{json_array.REMARK}\s*+)?\Z")
LAST_COMMA = re.compile(r",(?=\s*+\}?\s*+\Z)")  # after the last value, or after the object
HEAD_SIZE = 4096

Objects: TypeAlias = list[tuple[int, dict[str, Any]]]  # each after its number


def recognizes(source: Source) -> bool:
    return source.suffix in SUFFIXES or bool(START.match(source.head()))


def read(source: Source, query: Query) -> Iterator[Batch]:
    # Two passes, because any object may bring a key that the ones before it left out.
    with source.random_access() as file:
        stream = cast(BufferedReader, file)
        source = replace(source, stream=stream, file=stream)
        if not (keys := _find_keys(source, query)):
            return
        layout = query.locate(source.name, keys)
        size = limits.rows_per_batch(len(layout.loaded))
        for objects in _read_objects(source, query):
            for start in range(0, len(objects), size):
                yield _batch(layout, keys, objects[start : start + size])


def _find_keys(source: Source, query: Query) -> list[str]:
    keys: dict[str, None] = {}
    unseen = set(map(fold, (*query.columns, *query.by)))
    rows = values = 0
    for objects in _read_objects(source, query):
        found = {key: None for _, row in objects for key in row}
        keys |= found
        unseen -= set(map(fold, found))
        if query.every_column:
            rows += len(objects)
            values += sum(len(row) for _, row in objects)
            limits.check_density(rows, len(keys), values)
        elif keys and not unseen:
            break
    return list(keys)


def _batch(layout: Layout, keys: list[str], objects: Objects) -> Batch:
    numbers, rows = zip(*objects, strict=True)
    wanted = {*layout.texts, *layout.labels}
    columns = {}
    for i in layout.loaded:
        key = keys[i]
        if i in wanted:
            columns[i] = [row[key] if key in row else _loosely(row, key) for row in rows]
        else:
            columns[i] = [row.get(key) for row in rows]
    return Batch(layout, columns, numbers)


def _loosely(row: dict[str, Any], key: str) -> Any:
    """The value under another spelling of the key, such as Text for text."""
    return next((value for other, value in row.items() if fold(other) == fold(key)), None)


def _read_objects(source: Source, query: Query) -> Iterator[Objects]:
    source.stream.seek(0)
    blocks = read_utf8(source, query.encoding)
    first = take(blocks, HEAD_SIZE)
    if json_array.OPENING.match(first[:HEAD_SIZE].decode(errors="replace")):
        return json_array.read_objects(chain([first], blocks))
    source.stream.seek(0)
    return _read_lines(read_lines(source, query.encoding, prompt=False, limit=limits.MAX_ROW))


def _read_lines(blocks: Iterator[bytes]) -> Iterator[Objects]:
    first_line = 1
    for block in blocks:
        lines = decode_lines(block, first_line)
        # Joined files keep their byte-order marks.
        texts = enumerate((line.removeprefix("\ufeff") for line in lines), first_line)
        yield [
            (line, _parse(text, line))
            for line, text in texts
            if text.startswith("{") or not NO_OBJECT.match(text)
        ]
        first_line += len(lines)


def _loads(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError:
        return json.loads(LAST_COMMA.sub("", text))


def _parse(text: str, line: int) -> dict[str, Any]:
    try:
        row = _loads(text)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", error)
        raise ValueError(f"line {line} is not one whole JSON object: {cause}") from None
    if not isinstance(row, dict):
        raise ValueError(f"line {line} is not a JSON object; JSON Lines has one on each line")
    return row
