"""Dates as people write them, and the periods that they fall in."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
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

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH_NAME = rf"(?P<month>{'|'.join(MONTHS)})[a-z]*\.?"
YEAR, CLOSE_YEAR = r"(?P<year>\d{4})", r"(?P<year>(?:19|20)\d\d)"
MONTH, DAY = r"(?P<month>\d\d?)", r"(?P<day>\d\d?)"
# A time of day with its zone, or a weekday. A date is taken as written, in its own zone.
BESIDE = r"""(?x)
    (?:t|[上下中]午|晚上|凌晨)? \s* (?<![\d:]) \d\d? (?: :\d\d (?::\d\d (?:[.,]\d+)? )?
        | [时点] (?:\d\d?分? (?:\d\d?秒)? )? )
        (?:\s*[ap]m)? (?:\s*(?:z|utc|gmt|cst))? (?:\s*[-+]\d\d:?(?:\d\d)?)?
    | \(? (?: (?:星期|周)[一二三四五六日天] | \b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b ) \)?"""
# These can be found in a file's name too. The longer come first.
YEAR_FIRST = (
    rf"{YEAR} ?[-/._年] ?{MONTH} ?[-/._月] ?{DAY} ?[日号號]?",
    rf"{CLOSE_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?:t?\d{{6}}z?)?",
    rf"{YEAR} ?年 ?{MONTH} ?月份?",
    rf"{CLOSE_YEAR}[-/._](?P<month>0[1-9]|1[0-2])",
    rf"{CLOSE_YEAR}[-_ 年]?q(?P<quarter>[1-4])",
    rf"{YEAR}年第?(?P<quarter>[1-4])季度?",
    rf"{CLOSE_YEAR}(?: ?年度?)?",
)
OTHERS = (
    rf"{YEAR}[-/. ]{MONTH}(?: {DAY})?",
    rf"{CLOSE_YEAR}(?P<month>\d\d)(?:(?P<day>\d\d)(?:\d{{4}}| \d{{6}})?)?",
    rf"(?P<either>\d\d?)[-/.](?P<other>\d\d?)[-/.]{YEAR}",
    rf"{MONTH}[-/]{YEAR}",
    rf"{MONTH_NAME}[- ](?:{DAY}(?:st|nd|rd|th)?[-, ]+)?{YEAR}",
    rf"{DAY}(?:st|nd|rd|th)?[-. ]*{MONTH_NAME}[-, ]*{YEAR}",
)
HAN_NUMBER = "[〇○零一二三四五六七八九十]+(?=[年月日号號季])"
HAN_DIGITS = str.maketrans("〇○零一二三四五六七八九", "000123456789")
DAY_OF_TIMESTAMP = re.compile(r"\d{4}[-/]\d\d?[-/]\d\d?(?=[ T]\d\d?:[-+\d:.Z ]+$)")
NOT_A_DATE = "is not a date with its year in full, such as 2024-05-06"

Span = tuple[date, date]
"""The first and the last day of what a text names."""


def day_of_cell(text: str, period: str) -> date:
    """A day in the cell's period. Raises ValueError unless just one period can be meant."""
    timestamp = DAY_OF_TIMESTAMP.match(text)  # each may be distinct, but their days are few
    return _day_of_cell(timestamp[0] if timestamp else re.sub(BESIDE, " ", _plain(text)), period)


@lru_cache(1 << 14)
def _day_of_cell(text: str, period: str) -> date:
    text = " ".join(text.split()).strip(", '").removesuffix(".0")  # pandas saves 20240506.0
    for pattern in (*YEAR_FIRST, *OTHERS):
        if match := re.fullmatch(pattern, text):
            spans = _readings(match)
            if text[4:] == ".1":  # a spreadsheet takes 2024.10 for a number
                spans.append(_span(int(text[:4]), month=10))
            return _day_of(spans, period, "write dates as 2024-05-06")
    if re.fullmatch(r"\d{5}(\.\d+)?", text):
        raise ValueError("may be a spreadsheet's number for a day; format the column as dates")
    raise ValueError(NOT_A_DATE)


def day_of_path(path: str, period: str) -> date:
    """As `day_of_cell`, for a date in a file's name, or else in its nearest folder's."""
    for name in reversed(re.split(r"[/\\]", _plain(path))):
        spans: list[Span] = []
        for pattern in YEAR_FIRST:
            whole = re.compile(rf"(?<!\d){pattern}(?!\d)")
            spans += (span for match in whole.finditer(name) for span in _readings(match))
            name = whole.sub(lambda match: " " if _readings(match) else match[0], name)
        if spans:
            return _day_of(spans, period, "gather the names with --groups instead")
    raise ValueError("has no date in it, such as 2024 or 2024-05-06")


def _plain(text: str) -> str:
    return re.sub(HAN_NUMBER, _in_digits, unicodedata.normalize("NFKC", text).lower())


def _in_digits(number: re.Match[str]) -> str:
    tens, ten, ones = number[0].translate(HAN_DIGITS).partition("十")
    return f"{tens or 1}{ones or 0}" if ten else tens


def _readings(match: re.Match[str]) -> list[Span]:
    parts = {
        name: MONTHS.index(text) + 1 if text in MONTHS else int(text)
        for name, text in match.groupdict().items()
        if text
    }
    ways = [parts]
    if "either" in parts:
        pair = parts.pop("either"), parts.pop("other")
        ways = [{**parts, "month": month, "day": day} for month, day in (pair, pair[::-1])]
    spans = []
    for way in ways:
        with suppress(ValueError):  # there is no such day
            spans.append(_span(**way))
    return spans


def _span(
    year: int, quarter: int | None = None, month: int | None = None, day: int | None = None
) -> Span:
    if month is not None and day is not None:
        return date(year, month, day), date(year, month, day)
    first, last = (3 * quarter - 2, 3 * quarter) if quarter else (1, 12)
    first, last = (first, last) if month is None else (month, month)
    return date(year, first, 1), date(year + last // 12, last % 12 + 1, 1) - timedelta(1)


def _day_of(spans: list[Span], period: str, advice: str) -> date:
    label = PERIODS[period].label
    if not spans:
        raise ValueError(NOT_A_DATE)
    if any(label(first) != label(last) for first, last in spans):
        raise ValueError(f"doesn't say which {period}")
    if len(labels := sorted({label(first) for first, _ in spans})) > 1:
        raise ValueError(f"is ambiguous: it could be {' or '.join(labels)}; {advice}")
    return spans[0][0]


def labels_between(first: date, last: date, period: str, limit: int) -> list[str]:
    """Of every period from the first day's to the last's, if they are about `limit` or fewer."""
    label, days = PERIODS[period]
    numbers = range(first.toordinal(), last.toordinal(), days)
    if len(numbers) > limit:
        raise ValueError(f"the periods from {first} to {last} make too many rows; check the dates")
    return list(dict.fromkeys(map(label, [*map(date.fromordinal, numbers), last])))
