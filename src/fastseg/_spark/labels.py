"""Tells Spark's labels apart on an executor, whatever their type."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc


class Labels:
    """Numbers the distinct labels, and keeps each as Arrow has it.

    Python values would not do: NaN would become NULL, lists have no hash, and some dates and
    strings have no Python form at all. Labels are the same if their bytes are.
    """

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._values: list[Any] = []  # arrays that hold the labels, in order of their numbers
        self._numbers: dict[Hashable, int] = {}

    def number(self, labels: Any) -> tuple[Any, int]:
        """An array of each row's number, and the bytes of the labels that are new."""
        codes = _codes(labels)  # so that Python sees only the distinct labels
        distinct = labels.take(pc.index_in(codes.unique(), codes))
        keys = _keys(distinct)
        new = distinct.filter(pa.array([key not in self._numbers for key in keys], "bool"))
        self._values.append(new)
        numbers = [self._numbers.setdefault(key, len(self._numbers)) for key in keys]
        return pa.array(numbers, "int64").take(codes), new.nbytes

    def restore(self, batches: Iterable[Any]) -> Iterator[Any]:
        """Puts labels in place of the numbers in each batch's first column."""
        values = pa.concat_arrays(self._values)
        for batch in batches:
            numbers, *rest = batch.columns
            yield pa.RecordBatch.from_arrays([values.take(numbers), *rest], batch.schema.names)


def _codes(array: Any) -> Any:
    """Numbers the values from 0, in order of first appearance."""
    if pa.types.is_struct(array.type):
        codes = _codes(array.is_valid())
        for field in array.flatten():
            codes = _codes(pc.add(pc.multiply(codes, len(array)), _codes(field)))
        return codes
    if pa.types.is_nested(array.type):
        numbers: dict[Hashable, int] = {}
        return pa.array([numbers.setdefault(key, len(numbers)) for key in _keys(array)], "int64")
    return _bytes(array).dictionary_encode(null_encoding="encode").indices.cast("int64")


def _keys(array: Any) -> list[Hashable]:
    if pa.types.is_struct(array.type):
        return list(zip(array.is_valid().to_pylist(), *map(_keys, array.flatten()), strict=True))
    if pa.types.is_nested(array.type):  # a list, or a map, which is a list of structs
        items = _keys(array.values)
        spans = zip(array.is_valid().to_pylist(), pairwise(array.offsets.to_pylist()), strict=True)
        return [tuple(items[start:end]) if present else None for present, (start, end) in spans]
    return list(_bytes(array).to_pylist())


def _bytes(array: Any) -> Any:
    """Of an array that isn't nested."""
    if array.type in (pa.string(), pa.large_string(), pa.binary(), pa.large_binary()):
        return array.cast("large_binary")
    if array.type in (pa.bool_(), pa.null()):
        return array.cast("int8")
    return array.view(pa.binary(array.type.bit_width // 8))
