"""Nested JSON: a column such as content.text, and a table that lies inside one object."""

from collections.abc import Iterator
from typing import Any

from fastseg._files.tables.query import fold, listing

MAX_DEPTH = 20  # of the objects that are searched


def loosely(row: dict[str, Any], key: str) -> Any:
    """The value under this key, or under another spelling of it, such as Text for text."""
    if key in row:
        return row[key]
    return next((value for other, value in row.items() if fold(other) == fold(key)), None)


def value_at(row: dict[str, Any], path: str) -> Any:
    """A key that has a dot in it wins over a path. A list on the way is given as it is."""
    value = loosely(row, path)
    if value is not None or "." not in path:
        return value
    value = row
    for key in path.split("."):
        if not isinstance(value, dict):
            return value if isinstance(value, list) and value else None
        value = loosely(value, key)
    return value


def without_key(value: Any, path: str) -> Any:
    """A copy that lacks what is at this path."""
    if not isinstance(value, dict):
        return value
    key, _, rest = fold(path).partition(".")
    kept = ((name, inner) for name, inner in value.items() if rest or fold(name) != key)
    return {name: without_key(inner, rest) if fold(name) == key else inner for name, inner in kept}


def leaves(row: dict[str, Any], depth: int = MAX_DEPTH) -> Iterator[tuple[str, Any]]:
    """Each value that is not an object, after its path."""
    for key, value in row.items():
        if not isinstance(value, dict):
            yield key, value
        elif depth:
            yield from ((f"{key}.{path}", leaf) for path, leaf in leaves(value, depth - 1))


def rows_inside(whole: dict[str, Any], columns: list[str]) -> list[dict[str, Any]]:
    """The array of objects that a file's only object holds; or that object, as the only row."""

    def has_text(rows: list[dict[str, Any]]) -> bool:
        values = (value_at(row, column) for row in rows for column in columns)
        return any(not isinstance(value, list | dict | None) for value in values)

    arrays = {
        path: value
        for path, value in leaves(whole)
        if isinstance(value, list) and value and all(isinstance(row, dict) for row in value)
    }
    if not arrays or has_text([whole]):
        return [whole]
    with_text = {path: rows for path, rows in arrays.items() if has_text(rows)}
    if len(arrays := with_text or arrays) > 1:
        raise ValueError(f"the object holds several tables: {listing(list(arrays))}; save just one")
    return next(iter(arrays.values()))
