"""The values in a table's cells, and their one spelling, whether in a list, a column or a file."""

import json
from datetime import date, datetime, time, timedelta
from numbers import Number
from typing import Any

from fastseg._base.extras import require
from fastseg._core.pipeline.rows import is_missing
from fastseg._core.text_column import TextColumn

# Types are told by name where importing them would be slow, or would need pandas or NumPy.
NUMPY_TIMES = {"datetime64", "timedelta64"}
OTHER_SCALARS = {"UUID", "Period", "Interval", "bool", "bool_", *NUMPY_TIMES}
MAX_DAYS = 10**7  # from 1970; Arrow spells no year past 32767
MAX_DECIMAL_PLACES = 100  # on either side of the point; past it, a Decimal keeps its exponent


def as_text(value: Any) -> str:
    """A value as a person would type it. A missing one is empty.

    What a format adds to a value is left out: the `.0` of a column of integers that has a gap, the
    zeros that pad a decimal, and the midnight of a date that was stored as a timestamp.
    """
    if isinstance(value, str):
        return value
    if type(value) is int:  # every count comes this way
        return str(value)
    if is_missing(value):
        return ""
    if type(value).__name__ == "Decimal" and abs(value.adjusted()) < MAX_DECIMAL_PLACES:
        digits = f"{value:f}"
        return digits.rstrip("0").removesuffix(".") if "." in digits else digits
    if type(value).__name__ in NUMPY_TIMES:
        return as_text(value.astype(f"{type(value).__name__}[us]").item())
    if isinstance(value, Number):
        return str(value).removesuffix(".0")
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, timedelta):  # pandas' subclass has another spelling
        return str(timedelta(value.days, value.seconds, value.microseconds))
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=as_text)
    return str(value)


def text_to_cut(value: Any) -> str | None:
    """`as_text` for one plain value, and None for a missing one. Other objects are a mistake."""
    if is_missing(value):
        return None
    kind = type(value).__name__
    if isinstance(value, str | Number | date | time | timedelta) or kind in OTHER_SCALARS:
        return as_text(value)
    raise TypeError(f"expected text, not {kind}")


def check_unicode(text: str, row: int, column: str) -> None:
    """JSON can hold half an emoji, and a file's name a stray byte. Most formats can't."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise ValueError(
            f"row {row} of column '{column}' has the lone surrogate {text[error.start]!a}, which "
            "this format can't hold; write .csv, .tsv or .jsonl instead"
        ) from None


def as_texts(column: Any) -> Any:
    """A list or an Arrow array as its cells' text, in either form. Missing cells stay missing.

    Bytes are taken for UTF-8, unchecked.
    """
    if isinstance(column, TextColumn):
        return column
    if hasattr(column, "to_pylist"):
        pa = require("pyarrow", "tables")
        column = _decoded(column)
        if column.type in (pa.string(), pa.large_string()):
            return column
        binary = column.type in (pa.binary(), pa.large_binary())
        # Arrow spells these as `as_text` does, and makes no Python objects.
        if binary or pa.types.is_integer(column.type) or _has_plain_dates(column):
            return column.cast(pa.large_string(), safe=False)
    return [None if is_missing(value) else as_text(value) for value in as_list(column)]


def as_list(column: Any) -> list[Any]:
    """A sequence or an Arrow array, as a list of Python values."""
    if not hasattr(column, "to_pylist"):
        return list(column)
    pa = require("pyarrow", "tables")
    column = _decoded(column)
    if column.type == pa.float32():  # through Arrow's text, so that 0.1 stays 0.1
        return [text and float(text) for text in column.cast("string").to_pylist()]
    if getattr(column.type, "extension_name", "").startswith("pandas."):  # periods and intervals
        values = column.type.to_pandas_dtype().__from_arrow__(column)
        return [None if is_missing(value) else value for value in values]
    try:
        return list(column.to_pylist())
    except (OverflowError, ValueError) as error:
        if pa.types.is_temporal(column.type):
            return list(map(_time_or_its_text, column))
        raise ValueError(
            f"a column of {column.type} has a value that can't be read: {error}"
        ) from error


def _decoded(array: Any) -> Any:
    is_dictionary = require("pyarrow", "tables").types.is_dictionary(array.type)
    return array.cast(array.type.value_type) if is_dictionary else array


def _has_plain_dates(array: Any) -> bool:
    pa, pc = require("pyarrow", "tables"), require("pyarrow.compute", "tables")
    if array.type != pa.date32():
        return False
    return (pc.max(pc.abs(array.cast("int32").cast("int64"))).as_py() or 0) < MAX_DAYS


def _time_or_its_text(cell: Any) -> Any:
    """Python has no year past 9999, and no nanoseconds."""
    try:
        return cell.as_py()
    except (OverflowError, ValueError):
        text = cell.cast("string").as_py()
    if text.startswith("<"):  # "<value out of range>"
        raise ValueError(f"a column of {cell.type} has a date past the year 32767, or infinity")
    return text
