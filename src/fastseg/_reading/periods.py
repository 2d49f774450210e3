"""The periods that dates are grouped by."""

from collections.abc import Callable, Collection
from datetime import date
from typing import NamedTuple


class Period(NamedTuple):
    label: Callable[[date], str]  # labels sort in time order
    days: int  # in the shortest


PERIODS = {
    "year": Period(lambda day: f"{day.year:04}", 365),
    "quarter": Period(lambda day: f"{day.year:04}-Q{(day.month + 2) // 3}", 90),
    "month": Period(lambda day: day.isoformat()[:7], 28),
    "week": Period(lambda day: "{:04}-W{:02}".format(*day.isocalendar()), 7),
    "day": Period(date.isoformat, 1),
}
# Empty periods get rows up to this number, or up to so many for each period that has text.
FEW_GAPS = 36
GAPS_PER_PERIOD = 4


def without_gaps(days: Collection[date], period: str) -> list[str] | None:
    """The label of every period from the first to the last, given a day in each that has text.

    None if the empty periods would swamp the others, as after one date of 9999-12-31.
    """
    label, length = PERIODS[period]
    most = len(days) + max(FEW_GAPS, GAPS_PER_PERIOD * len(days))
    numbers = range(min(days).toordinal(), max(days).toordinal(), length)[: 2 * most]
    labels = list(dict.fromkeys(map(label, [*map(date.fromordinal, numbers), max(days)])))
    return labels if len(labels) <= most else None
