"""Some rows of a table, column by column."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from fastseg._files.cells import as_texts
from fastseg._files.tables.query import Layout, listing

# A list of Python values, a TextColumn or an Arrow array.
Column: TypeAlias = Any


@dataclass(frozen=True)
class Batch:
    layout: Layout
    columns: dict[int, Column]  # the loaded ones, by position
    rows: Sequence[int]  # their numbers in the file, if the query asked for every row

    def __len__(self) -> int:
        return len(self.rows)

    def texts(self) -> list[Column]:
        """The text columns. A number or a date is taken as its text."""
        return [self._strings(position) for position in self.layout.texts]

    def labels(self) -> list[Column]:
        return [self._strings(position) for position in self.layout.labels]

    def arranged_as(self, names: list[str]) -> list[Column]:
        """Every column, in the order of another table that has the same ones."""
        own = self.layout.names
        if own == names:
            return [self._column(position) for position in range(len(own))]
        if sorted(own) != sorted(set(names)):
            raise ValueError(
                f"{self.layout.place}: its columns are not the first table's: {listing(names)}"
            )
        positions = {name: position for position, name in enumerate(own)}
        return [self._column(positions[name]) for name in names]

    def _column(self, position: int) -> Column:
        if position in self.layout.partitions:
            return [self.layout.partitions[position]] * len(self)
        return self.columns[position]

    def _strings(self, position: int) -> Column:
        column = self._column(position)
        if _is_nested(column):
            name = self.layout.names[position]
            cells = column if isinstance(column, list) else ()
            key = next((key for cell in cells if isinstance(cell, dict) for key in cell), None)
            advice = "" if key is None else f"; name a key inside it, such as '{name}.{key}'"
            raise ValueError(f"column '{name}' holds lists or objects, not text{advice}")
        return as_texts(column)


def _is_nested(column: Column) -> bool:
    if isinstance(column, list):
        return any(isinstance(value, list | dict) for value in column)
    return hasattr(column, "type") and column.type.num_fields > 0
