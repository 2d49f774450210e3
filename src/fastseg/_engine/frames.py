"""Words and their figures, as an Arrow table or a pandas DataFrame."""

from collections.abc import Mapping, Sequence
from typing import Any

from fastseg._base.extras import require

Columns = Mapping[str, Sequence[Any]]


class Tabular:
    """A result whose rows make a table."""

    __slots__ = ()

    def _table(self) -> tuple[Columns, Columns]:
        """The columns of words and figures, and those of the labels."""
        raise NotImplementedError

    def to_arrow(self) -> Any:
        """The rows as an Arrow table, which starts with a column for each grouping."""
        return arrow_table(*self._table())

    def to_pandas(self) -> Any:
        """The same as a DataFrame."""
        return data_frame(*self._table())


def _kind(name: str) -> str:
    return {"word": "str", "text": "str", "count": "int64"}.get(name, "float64")


def arrow_table(columns: Columns, labels: Columns, kind: str = "") -> Any:
    """The labels go first, in the types that their values have. `kind` is that of the others."""
    pa = require("pyarrow", "tables")

    def inferred(values: Sequence[Any]) -> Any:
        try:
            return pa.array(values)
        except (pa.ArrowException, OverflowError):  # mixed types have no Arrow type but text
            return pa.array([None if value is None else str(value) for value in values])

    typed = {name: pa.array(values, kind or _kind(name)) for name, values in columns.items()}
    return pa.table({name: inferred(values) for name, values in labels.items()} | typed)


def data_frame(columns: Columns, labels: Columns, kind: str = "") -> Any:
    import pandas as pd

    def inferred(values: Sequence[Any]) -> Any:
        # Left to itself, pandas would turn integers beside a None into floats.
        has_gap = None in values and not all(isinstance(value, str | None) for value in values)
        return pd.Series(values, dtype=object if has_gap or not len(values) else None)

    def typed(name: str, values: Sequence[Any]) -> Any:
        dtype = kind or _kind(name)
        # Before pandas 3, "str" would turn a missing text into the word None.
        return pd.Series(values, dtype=None if dtype == "str" and len(values) else dtype)

    frame = {name: inferred(values) for name, values in labels.items()}
    return pd.DataFrame(frame | {name: typed(name, values) for name, values in columns.items()})
