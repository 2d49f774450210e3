"""The labels of one reading's rows, and the groups that were left without any."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar

from fastseg._files.sources import display_name
from fastseg._reading.groups import Groups, NoDate, Values
from fastseg._reading.plan import Plan

T = TypeVar("T")
Place: TypeAlias = tuple[str, str | None]  # a file's path, and a sheet's name
Known: TypeAlias = dict[int, str | None]  # the parts of a label that a place decides, by position


class Labeller:
    def __init__(self, plan: Plan, skipped: Collection[str]) -> None:
        """`skipped` grows as the files are read."""
        self._plan, self._skipped = plan, skipped
        self.groups = Groups(plan.options, plan.names, plan.categories, plan.files)
        self._has_rows: dict[str, dict[str | None, bool]] = {path: {} for path in plan.chosen}

    def labels(self, place: Place, rows: Sequence[int], cells: Mapping[str, Values]) -> Any:
        """A label for each row, or None if there are no groups. `cells` are the table's columns."""
        path, sheet = place
        self._has_rows[path][sheet] = self._has_rows[path].get(sheet, False) or len(rows) > 0
        if not self._plan.names:
            return None
        if not self._plan.table_labels:
            return [_as_label(self._known(place).values())] * len(rows) if rows else []
        known, names = self._plan.known_parts(*place), enumerate(self._plan.names)
        parts = [[known[at]] * len(rows) if at in known else cells[name] for at, name in names]
        parts = self._converted(parts, place, rows)
        return parts[0] if len(parts) == 1 else list(zip(*parts, strict=True))

    def empty_groups(self) -> tuple[Any, ...]:
        """The labels that come from a file's or a sheet's name, but that no row has."""
        places = self._places()
        filled = {_as_label(known.values()) for known, has_rows in places if has_rows}
        empty = (known.values() for known, has_rows in places if has_rows is False)
        return tuple(
            x for x in dict.fromkeys(map(_as_label, filter(any, empty))) if x not in filled
        )

    def with_empty(self, groups: Mapping[Any, T], empty: T) -> dict[Any, T | None]:
        """See `Source.with_empty`. A skipped file may have had rows for any group that it fits."""
        places, width = self._places(), len(self._plan.names)
        filled = {tuple(known.items()) for known, has_rows in places if has_rows}
        found: dict[Any, T] = dict(groups) if self._plan.table_labels else {}
        for known, _ in places:  # in the order of the files
            label = _as_label([known.get(at) for at in range(width)])
            if label in groups or (any(known.values()) and tuple(known.items()) not in filled):
                found[label] = groups.get(label, empty)
        unread = {tuple(known.items()) for known, has_rows in places if has_rows is None}
        positions = {tuple(at for at, _ in known) for known in unread}

        def is_unread(label: Any) -> bool:
            parts = label if width > 1 else (label,)
            return any(tuple((at, parts[at]) for at in some) in unread for some in positions)

        every = self.groups.with_empty(found, empty).items()
        return {x: None if x not in groups and is_unread(x) else value for x, value in every}

    def _places(self) -> list[tuple[Known, bool | None]]:
        """Each file or sheet, and whether it had rows; or None if it was skipped."""
        places: list[tuple[Known, bool | None]] = []
        for path, sheets in self._has_rows.items():
            if path not in self._skipped:
                places += ((self._known((path, x)), sheets[x]) for x in sheets)
                places += [] if sheets else [(self._known((path, None)), False)]
            else:
                with suppress(ValueError):  # a stray file need have no date in its name
                    places.append((self._known((path, None)), None))
        return places

    def _known(self, place: Place) -> Known:
        known = self._plan.known_parts(*place)
        parts = self._converted([[known.get(at)] for at in range(len(self._plan.names))], place, ())
        return {at: parts[at][0] for at in known}

    def _converted(self, parts: list[Values], place: Place, rows: Sequence[int]) -> list[Values]:
        try:
            return self.groups.converted(parts)
        except NoDate as error:
            (value, cause), at = error.args, self.groups.period_part or 0
            where = display_name(place[0]) + (f": sheet '{place[1]}'" if place[1] else "")
            if self.groups.is_name(at):
                raise ValueError(f"{where}: for `period=`, its name {cause}") from None
            where += f": row {rows[parts[at].index(value)]}" if rows else ""
            raise ValueError(f"{where}: {value!r} in '{self._plan.names[at]}' {cause}") from None


def _as_label(parts: Collection[str | None]) -> Hashable:
    return next(iter(parts)) if len(parts) == 1 else tuple(parts)
