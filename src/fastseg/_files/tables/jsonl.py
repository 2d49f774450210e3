"""Tables of JSON objects: one on each line, or all in one array."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from io import BufferedReader
from typing import Any, TypeAlias, cast

from fastseg._core.tables.json_lines import split_objects
from fastseg._files.sources import InputFile
from fastseg._files.tables import grid, json_array, limits
from fastseg._files.tables.batch import Batch
from fastseg._files.tables.query import Layout, Query, fold
from fastseg._files.text import count_lines, decode_lines, read_lines, read_utf8, take

SUFFIXES = {".jsonl", ".ndjson", ".json"}
START = re.compile(rb'(?:\xef\xbb\xbf)?(?:\[\s*\{\s*|\{)"')  # perhaps after a byte-order mark
NO_OBJECT = re.compile(rf"\s*+(?:{json_array.REMARK}\s*+)?\Z")
LAST_COMMA = re.compile(r",(?=\s*+\}?\s*+\Z)")  # after the last value, or after the object
HEAD_SIZE = 4096
KNOWN_KEYS = 100  # each key of each line is compared with these

Objects: TypeAlias = list[tuple[int, dict[str, Any]]]  # each after its number


def recognizes(source: InputFile) -> bool:
    return source.suffix in SUFFIXES or bool(START.match(source.head()))


def read(source: InputFile, query: Query) -> Iterator[Batch]:
    # Two passes, because any object may bring a key that the ones before it left out.
    with source.random_access() as file:
        stream = cast(BufferedReader, file)
        source = replace(source, stream=stream, file=stream)
        if not (keys := _find_keys(source, query)):
            return
        layout = query.locate(source.name, keys)
        if query.every_column or _is_array(source, query):  # other columns keep their types
            for objects in _read_objects(source, query):
                yield from _batches(layout, keys, objects)
            return
        loaded, line = [keys[i] for i in layout.loaded], 1
        folded = set(map(fold, loaded))
        others = [key for key in keys[:KNOWN_KEYS] if fold(key) not in folded]
        for block in _blocks(source, query):
            if (cells := split_objects(block, loaded, others, line)) is None:
                yield from _batches(layout, keys, _objects_in(block, line))
                line += count_lines(block)
            else:
                yield grid.native_batch(layout, cells)
                line = cells.next_number


def _find_keys(source: InputFile, query: Query) -> list[str]:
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


def _batches(layout: Layout, keys: list[str], objects: Objects) -> Iterator[Batch]:
    size = limits.rows_per_batch(len(layout.loaded))
    for start in range(0, len(objects), size):
        yield _batch(layout, keys, objects[start : start + size])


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


def _is_array(source: InputFile, query: Query) -> bool:
    source.stream.seek(0)
    first = take(read_utf8(source, query.encoding), HEAD_SIZE)
    return bool(json_array.OPENING.match(first[:HEAD_SIZE].decode(errors="replace")))


def _blocks(source: InputFile, query: Query) -> Iterator[bytes]:
    source.stream.seek(0)
    return read_lines(source, query.encoding, prompt=False, limit=limits.MAX_ROW)


def _read_objects(source: InputFile, query: Query) -> Iterator[Objects]:
    if _is_array(source, query):
        source.stream.seek(0)
        yield from json_array.read_objects(read_utf8(source, query.encoding))
        return
    line = 1
    for block in _blocks(source, query):
        yield _objects_in(block, line)
        line += count_lines(block)


def _objects_in(block: bytes, first_line: int) -> Objects:
    # Joined files keep their byte-order marks.
    lines = (line.removeprefix("\ufeff") for line in decode_lines(block, first_line))
    return [
        (line, _parse(text, line))
        for line, text in enumerate(lines, first_line)
        if text.startswith("{") or not NO_OBJECT.match(text)
    ]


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
