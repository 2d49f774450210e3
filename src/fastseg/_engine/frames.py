"""Words and their figures, as an Arrow table or a pandas DataFrame."""

from collections.abc import Mapping, Sequence
from typing import Any

from fastseg._base.extras import require

Columns = Mapping[str, Sequence[Any]]


class Tabular:
    """A result whose rows make a table."""

    __slots__ = ()

    def _table(self) -> tuple[Columns, list[Any] | None]:
        """The columns, and each row's label if there are groups."""
        raise NotImplementedError

    def to_arrow(self) -> Any:
        """A table of `group`, if there are groups, `word`, and the word's figures."""
        return arrow_table(*self._table())

    def to_pandas(self) -> Any:
        """A DataFrame of `group`, if there are groups, `word`, and the word's figures."""
        return data_frame(*self._table())


def _kind(name: str) -> str:
    return {"word": "str", "count": "int64"}.get(name, "float64")


def arrow_table(columns: Columns, labels: list[Any] | None = None, kind: str = "") -> Any:
    """The labels, if any, go first as `group`. `kind` is the type of all the columns."""
    pa = require("pyarrow", "tables")
    table = pa.table(
        {name: pa.array(values, kind or _kind(name)) for name, values in columns.items()}
    )
    if labels is None:
        return table
    try:
        groups = pa.array(labels)
    except (pa.ArrowException, OverflowError):
        # Labels of mixed types have no Arrow type but text.
        groups = pa.array([None if label is None else str(label) for label in labels])
    return table.add_column(0, "group", groups)


def data_frame(columns: Columns, labels: list[Any] | None = None, kind: str = "") -> Any:
    import pandas as pd

    frame = pd.DataFrame(
        {name: pd.Series(values, dtype=kind or _kind(name)) for name, values in columns.items()}
    )
    if labels is not None:
        # Left to itself, pandas would turn integers beside a None into floats.
        has_gap = None in labels and not all(isinstance(label, str | None) for label in labels)
        frame.insert(0, "group", pd.Series(labels, dtype=object if has_gap else None))
    return frame
