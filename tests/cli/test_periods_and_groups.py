"""--period and --groups."""

from datetime import date, datetime
from pathlib import Path

import pytest

from fastseg.cli import periods
from table_files import save_rows


def period_of(text, period):
    return periods.PERIODS[period].label(periods.day_of_cell(text, period))


@pytest.mark.parametrize(
    "text",
    [
        *("2024-05-06", "2024/5/6", "2024.5.6", "20240506", "20240506235959", "２０２４／５／６"),
        *(
            "2024年5月6日",
            "2024 年 05 月 06 号 星期一",
            "二〇二四年五月六日",
            "2024年5月6日下午3点20分",
        ),
        *(
            "2024-05-06 23:59:59.5+08:00",
            "2024-05-06T00:00Z",
            "2024/5/6 8:05 PM",
            "2024年5月6日8:05",
        ),
        *("20240506.0", "202405061230", "20240506 123000"),
        *("May 6, 2024", "Monday, 6th May 2024", "06-May-2024", "Mon May 06 12:00:00 +0800 2024"),
    ],
)
def test_spellings_of_a_day(text):
    labels = [period_of(text, period) for period in periods.PERIODS]
    assert labels == ["2024", "2024-Q2", "2024-05", "2024-W19", "2024-05-06"]


@pytest.mark.parametrize(
    ("text", "period", "label"),
    [
        ("2024-12-30", "week", "2025-W01"),
        ("二〇二四年十二月二十一日", "day", "2024-12-21"),
        ("13/05/2024", "day", "2024-05-13"),
        ("05/13/2024", "day", "2024-05-13"),
        ("5/5/2024", "day", "2024-05-05"),
        ("05/06/2024", "quarter", "2024-Q2"),
        ("2024年5月", "month", "2024-05"),
        ("202412", "quarter", "2024-Q4"),
        ("2024.10", "month", "2024-10"),
        ("2024年第三季度", "quarter", "2024-Q3"),
        ("2024Q3", "year", "2024"),
        ("2024年度", "year", "2024"),
    ],
)
def test_a_cell_needs_to_say_only_its_period(text, period, label):
    assert period_of(text, period) == label


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("05/06/2024", "could be 2024-05 or 2024-06"),
        ("2024.1", "could be 2024-01 or 2024-10"),
        ("2024", "which month"),
        ("45418", "format the column as dates"),
        *((text, "not a date") for text in ["24/5/6", "5月6日", "2024-02-30", "合计"]),
        *((text, "not a date") for text in ["2023-2024", "2024-05-06至2024-06-07", "2024-00"]),
    ],
)
def test_a_cell_that_is_unclear(text, cause):
    with pytest.raises(ValueError, match=cause):
        period_of(text, "month")


def test_dates_in_paths():
    for path in (
        "a/002021_甲_2021年报.pdf",
        "2019/甲2021-03.txt",
        r"2019\2021\甲.txt",
        "20210331.txt",
    ):
        assert periods.day_of_path(path, "year").year == 2021
    for path, cause in (("2021年报_2022-03-31.pdf", "2021 or 2022"), ("a/600519.pdf", "no date")):
        with pytest.raises(ValueError, match=cause):
            periods.day_of_path(path, "year")


def test_every_period_between_two_days():
    first, last = date(2019, 12, 31), date(2024, 3, 1)
    days = list(map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1)))
    for name, period in periods.PERIODS.items():
        assert periods.labels_between(first, last, name, 9999) == sorted(
            set(map(period.label, days))
        )


ROWS = """text,day,title
茶,2024/5/6,销售经理
酒,2023年12月1日,JAVA開發

米,,前台
茶,20240520,销售Java
"""


@pytest.fixture
def table(cli):
    cli.write("t.csv", ROWS)
    cli.write("groups.txt", "技术: java、开发\n运营: 运营\n销售: 销售, 顾问\n")


def rows(output):
    return [line.split("\t") for line in output.splitlines()]


def test_periods_come_in_time_order(cli, table):
    assert rows(cli("count t.csv --column text --by day --period month")) == [
        ["2023-12", "酒", "1"],
        ["2024-05", "茶", "2"],
        ["", "米", "1"],
    ]
    compared = cli.run("compare t.csv --column text --by day --period year --fdr 1")[1]
    assert [row[0] for row in rows(compared)] == ["2023", "2024", ""]
    assert "2023-Q4" in cli("find 酒 t.csv --column text --by day --period quarter")


def test_the_first_group_with_a_word_gathers_a_label(cli, table):
    assert rows(cli("count t.csv --column text --by title --groups groups.txt")) == [
        ["技术", "茶", "1"],
        ["技术", "酒", "1"],
        ["销售", "茶", "1"],
        ["其他", "米", "1"],
    ]
    line = "count t.csv --column text --by title --groups groups.txt"
    assert "also an input" in cli.error(f"{line} -o groups.txt")


def test_a_number_gathers_no_other_number(cli):
    cli.write("t.csv", "text,stars\na,1\nb,10\nc,3.5\nd,2星\ne,5.0\n")
    cli.write("g.txt", "bad: 1, 2\ngood: 4, 5\n")
    found = rows(cli("count t.csv --column text --by stars --groups g.txt"))
    assert [row[0] + row[1] for row in found] == ["bada", "badd", "goode", "otherb", "otherc"]


def test_a_sign_or_a_fraction_makes_another_number(cli):
    cli.write("t.csv", "text,label\na,-1\nb,1.5\nc,1.0\nd,店-1\ne,2021.05\n")
    cli.write("g.txt", "one: 1\nless: -1.0, 1.5\nyear: 2021\n")
    found = rows(cli("count t.csv --column text --by label --groups g.txt"))
    assert [row[0] + row[1] for row in found] == ["onec", "oned", "lessb", "yeare", "othera"]


def test_a_word_that_can_gather_nothing_is_named(cli):
    cli.write("t.csv", "text,label\na,不满意\n")
    cli.write("g.txt", "好: 满意\n差: 不满意\n")
    _, _, err = cli.run("count t.csv --column text --by label --groups g.txt")
    assert "a label with '不满意' goes to '好'; put '差' before it" in err


@pytest.mark.parametrize(
    "flags",
    [
        "--by day --period year --by title --groups groups.txt",
        "--by day --by title --period year --groups groups.txt",
        "--groups groups.txt --period year --by day --by title",
    ],
)
def test_each_flag_finds_its_column(cli, table, flags):
    labels = [row[:2] for row in rows(cli(f"count t.csv --column text {flags}"))]
    assert labels == [["2023", "技术"], ["2024", "技术"], ["2024", "销售"], ["", "其他"]]


def test_real_dates(cli):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    days = [datetime(2024, 5, 6, 23, 59), datetime(2023, 1, 1)]
    zoned = pa.array(days, pa.timestamp("ns", "+08:00"))
    dates = [day.date() for day in days]
    pq.write_table(pa.table({"t": ["茶", "酒"], "a": days, "b": dates, "c": zoned}), "t.parquet")
    for column, last in (("a", "2024-05-06"), ("b", "2024-05-06"), ("c", "2024-05-07")):
        found = rows(cli(f"count t.parquet --column t --by {column} --period day"))
        assert [row[0] for row in found] == ["2023-01-01", last]
    save_rows(Path("t.xlsx"), [["t", "a"], ["茶", 20240506], ["酒", 2023]])
    assert cli("count t.xlsx --column t --by a --period year") == "2023\t酒\t1\n2024\t茶\t1\n"


def test_a_bad_cell_is_named(cli, table):
    cli.write("t.csv", f"{ROWS}水,01/02/2024,司机\n")
    assert cli.error("count t.csv --column text --by day --period month").endswith(
        "t.csv: row 7: '01/02/2024' in 'day' is ambiguous: it could be 2024-01 or 2024-02;"
        " write dates as 2024-05-06"
    )
    assert "give a --by" in cli.error("count t.csv --column text --period month")


def test_each_distinct_label_is_converted_once(cli, monkeypatch):
    seen, convert = [], periods.day_of_cell
    monkeypatch.setattr(periods, "day_of_cell", lambda *a: seen.append(a) or convert(*a))
    cli.write("t.csv", "t,d\n" + "茶,2024/5/6\n酒,2024/6/7\n" * 500)
    cli("count t.csv --column t --by d --period month")
    assert sum(period == "month" for _, period in seen) == 2
