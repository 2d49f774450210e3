"""Dates as people and programs write them, in cells and in paths."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import lru_cache

from fastseg._reading.patterns import without_extension
from fastseg._reading.periods import PERIODS

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH_NAME = rf"(?P<month>{'|'.join(MONTHS)})[a-z]*\.?"
YEAR, CLOSE_YEAR = r"(?P<year>\d{4})", r"(?P<year>(?:19|20)\d\d)"
MONTH, DAY = r"(?P<month>\d\d?)", r"(?P<day>\d\d?)"
# What may stand beside a date: a time of day with its zone, or a weekday.
BESIDE = r"""(?x)
    (?:t|[上下中]午|晚上|凌晨)? \s* (?<![\d:]) \d\d? (?: :\d\d (?::\d\d (?:[.,]\d+)? )?
        | [时点] (?:\d\d?分? (?:\d\d?秒)? )? )
        (?:\s*[ap]m)? (?:\s*(?:z|utc|gmt|cst))? (?:\s*[-+]\d\d:?(?:\d\d)?)?
    | \(? (?: (?:星期|周)[一二三四五六日天] | \b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b ) \)?"""
# These are found among other words too, in a cell or a path. The longer come first.
IN_TEXT = (
    rf"{YEAR} ?[-/._年] ?{MONTH} ?[-/._月] ?{DAY} ?[日号號]?",
    rf"{CLOSE_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?:t?\d{{6}}z?|t\d{{4}})?(?:(?<=\d{{4}})\+\d{{4}})?",
    rf"{YEAR} ?年 ?{MONTH} ?月份?",
    rf"{CLOSE_YEAR}[-_ ]?w(?P<week>\d\d?)(?:-?(?P<day>[1-7]))?",
    rf"{YEAR} ?年第? ?(?P<week>\d\d?) ?周(?!年)",
)
IN_PATHS = (
    *IN_TEXT,
    rf"{CLOSE_YEAR}[-/._](?P<month>0[1-9]|1[0-2])",
    rf"{CLOSE_YEAR}[-_ 年]?q(?P<quarter>[1-4])",
    rf"{YEAR}年第?(?P<quarter>[1-4])季度?",
    rf"{CLOSE_YEAR}(?: ?年度?)?(?![万亿]?元(?![旦宵月宇])|字(?!节))",  # 2000元 is a price
)
# Stock codes have six digits too, so this counts only in a name that has no other date.
COMPACT_MONTH = rf"{CLOSE_YEAR}(?P<month>0[1-9]|1[0-2])"
IN_CELLS = (
    *IN_PATHS,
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
DAY_OF_LOCAL_TIME = re.compile(r"\d{4}[-/]\d\d?[-/]\d\d?(?=[ T]\d\d?:[\d:.]+$)")
NOT_A_DATE = "is not a date with its year in full, such as 2024-05-06"

# Seconds since 1970, or their thousandths, millionths or billionths. 2024050610 is an hour.
UNIX_TIME = re.compile(r"(?!(?:19|20)\d\d[01]\d[0-3]\d)(\d{9,10})(?:\d{3}){0,3}(?:\.\d*)?")
IN_UTC = re.compile(r"(?i)(?:(?<=\d)z|\b(?:utc|gmt)|[-+]00:?00|(?<=\d\d)\+00)(?= \d{4}$|$)")
TIME = re.compile(r"(?i)(?:(?<![\d:])(\d\d?):|t(\d\d))(\d\d)[:.\d]*+ ?([ap]m)?")
OFFSET = r"(?i)(?:utc|gmt|z)?(?:([-+]?)(\d\d?)(?::?([0-5]\d))?)?"

PARTITION_KEY = r"(?<![^/])[a-z_\u4e00-\u9fff]+="  # as in dt=20240506
RANDOM_ID = r"(?=\d{0,7}[a-f]|\d{8}-[\da-f]{4}-[\da-f]{4}-)[\da-f]{8}[-\da-f]{4,}"
# A date that is spread over folders, as in 2023/05/06. A file named 1.txt is no month.
NESTED_DATE = (
    r"(?<![^/])((?:19|20)\d\d)年?/(?:(q[1-4])|(0[1-9]|1[0-2]|[1-9](?=[月/]))月?"
    r"(?:[-/]?([0-3]\d|(?<=[/月])[1-9](?=[日/]))日?)?)(?![^/])"
)

Span = tuple[date, date]
"""The first and the last day of what a text names."""


def read_zone(name: str) -> tzinfo:
    """From an offset such as UTC+8 or -05:00, or a name such as Asia/Tokyo."""
    with suppress(ValueError, KeyError, OSError):
        if name and (offset := re.fullmatch(OFFSET, name.replace(" ", ""))):
            shift = timedelta(hours=int(offset[2] or 0), minutes=int(offset[3] or 0))
            return timezone(-shift if offset[1] == "-" else shift)
        from zoneinfo import ZoneInfo

        return ZoneInfo(name)
    raise ValueError(
        f"unknown time zone '{name}'; give an offset such as UTC+8, or a name such as Asia/Tokyo,"
        " for which Windows needs the tzdata package"
    )


def day_of_instant(text: str, zone: tzinfo) -> date | None:
    """The day in `zone` of a Unix time or a time in UTC. None for any other text."""
    if unix := UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(unix[1]), zone).date()
    if not (IN_UTC.search(text[-12:]) and (time := TIME.search(text))):
        return None
    day, hour = day_of_cell(text, "day"), int(time[1] or time[2])
    hour = hour % 12 + 12 * (time[4].lower() == "pm") if time[4] else hour
    with suppress(OverflowError):  # the last hours of 9999
        midnight = datetime(day.year, day.month, day.day, tzinfo=UTC)
        day = (midnight + timedelta(hours=hour, minutes=int(time[3]))).astimezone(zone).date()
    return day


def day_of_cell(text: str, period: str) -> date:
    """A day in the period of a date as it is written. ValueError unless just one can be meant."""
    timestamp = DAY_OF_TIMESTAMP.match(text)  # each may be distinct, but their days are few
    return _day_of_cell(timestamp[0] if timestamp else re.sub(BESIDE, " ", _plain(text)), period)


@lru_cache(1 << 14)
def _day_of_cell(text: str, period: str) -> date:
    text = " ".join(text.split()).strip(", '").removesuffix(".0")  # pandas saves 20240506.0
    for pattern in IN_CELLS:
        if match := re.fullmatch(pattern, text):
            spans = _readings(match, period)
            if text[4:] == ".1":  # a spreadsheet takes 2024.10 for a number
                spans.append(_span(int(text[:4]), month=10))
            return _day_of(spans, period, "write dates as 2024-05-06")
    if re.fullmatch(r"\d{5}(\.\d+)?", text):
        raise ValueError("may be a spreadsheet's number for a day; format the column as dates")
    return _day_of(_dates_in(text, IN_TEXT, period)[0], period, "give each row one date")


def day_of_path(path: str, period: str, shared_folders: int = 0) -> date:
    """As `day_of_cell`, for the dates in a path, which must agree.

    The first `shared_folders` hold all the files, so a year among the words of their names, as in
    论文2024, counts only if the rest of the path has no date.
    """
    path = without_extension(path).replace("\\", "/")
    path = re.sub(RANDOM_ID, "#", re.sub(PARTITION_KEY, "", _plain(path)))
    spans: list[Span] = []
    fallback: list[Span] = []
    for depth, name in enumerate(re.sub(NESTED_DATE, _as_one_name, path).split("/")):
        found, rest = _dates_in(name, IN_PATHS, period)
        if not found:
            found, rest = _dates_in(name, [COMPACT_MONTH], period)
        if depth >= shared_folders or (len(found) == 1 and not rest.strip()):
            spans += found
        else:
            fallback = found or fallback
    if not (spans := spans or fallback):
        raise ValueError("has no date in it, such as 2024 or 2024-05-06")
    # A date that contains another adds nothing: the folder 2023 agrees with the file 2023-05.
    finest = [a for a in spans if not any(a != b and a[0] <= b[0] and b[1] <= a[1] for b in spans)]
    return _day_of(finest, period, "mark the date's place with `pattern=`, and group by that field")


def _as_one_name(match: re.Match[str]) -> str:
    """The date in its first folder's place. The other folders stay, with empty names."""
    parts = (part.zfill(2) for part in match.groups() if part)
    return "-".join(parts) + "/" * match[0].count("/")


def _dates_in(text: str, patterns: Iterable[str], period: str) -> tuple[list[Span], str]:
    """The dates anywhere in a text, and the text without them."""
    spans: list[Span] = []

    def take(match: re.Match[str]) -> str:
        spans.extend(found := _readings(match, period))
        return " " if found else match[0]

    for pattern in patterns:
        text = re.sub(rf"(?<!\d){pattern}(?!\d)", take, text)
    return spans, text


def _plain(text: str) -> str:
    return re.sub(HAN_NUMBER, _in_digits, unicodedata.normalize("NFKC", text).lower())


def _in_digits(number: re.Match[str]) -> str:
    tens, ten, ones = number[0].translate(HAN_DIGITS).partition("十")
    return f"{tens or 1}{ones or 0}" if ten else tens


def _readings(match: re.Match[str], period: str) -> list[Span]:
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
            spans.append(_week(period, **way) if "week" in way else _span(**way))
    return spans


def _week(period: str, year: int, week: int, day: int | None = None) -> Span:
    """As in ISO 8601, a week is in the month and the year of its Thursday."""
    first, last = (day, day) if day else (1, 7) if period == "day" else (4, 4)
    return date.fromisocalendar(year, week, first), date.fromisocalendar(year, week, last)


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
