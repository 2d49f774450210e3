import csv
import sys
from pathlib import Path

import pytest

import fastseg
from piles import reviews, story

COMMAND = "summarize reviews.csv --column 内容"
BY_YEAR = f"{COMMAND} --by 日期 --period year"


@pytest.fixture
def summary(cli):
    with open("reviews.csv", "w", encoding="utf-8", newline="") as file:
        rows = ((text, f"{year}-03-01") for text, year in zip(*reviews(), strict=True))
        csv.writer(file).writerows([("内容", "日期"), *rows])
    return fastseg.summarize(fastseg.read("reviews.csv", column="内容", by="日期", period="year"))


def said(subject):
    return ", ".join(f"{what} {texts}" for what, texts in subject.opinions)


def test_a_terminal_gets_the_subjects_and_then_the_trends(cli, summary):
    lines = [" ".join(line.split()) for line in cli(BY_YEAR, terminal=True).splitlines()]
    room, rates = summary.subjects[0], [*summary.rising[0].rates.values()]
    assert lines[2] == f"房间 {room.share:.0%} {said(room)}"
    assert f"健身房 {sum(rates[:5]) / 5:.1f} {sum(rates[5:]) / 5:.1f}" in lines
    assert not any(line.startswith("people") for line in lines)


def test_a_pipe_gets_the_subjects_or_the_opinions(cli, summary):
    room, table = summary.subjects[0], Path("reviews.csv").read_bytes()
    out = cli("summarize --column 内容 --top 1", stdin=table)
    assert out == f"房间\t{room.texts}\t{room.share}\t{said(room)}\n"
    out = cli(f"{COMMAND} --top 1 --opinions")
    assert out.splitlines() == [f"房间\t{what}\t{texts}" for what, texts in room.opinions]


def test_a_workbook_has_a_sheet_for_each_part(cli, summary):
    openpyxl = pytest.importorskip("openpyxl")
    cli(f"{BY_YEAR} -o summary.xlsx")
    sheets = {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook("summary.xlsx")}
    assert list(sheets) == ["subjects", "opinions", "pairs", "rising", "falling"]
    assert sheets["pairs"][0] == ("Source", "Target", "texts", "Weight", "Type")
    assert sheets["pairs"][1] == pytest.approx((*summary.pairs[0], "Undirected"))
    assert sheets["rising"][0] == ("word", "score", *summary.periods)
    assert sheets["rising"][1][2:] == pytest.approx([*summary.rising[0].rates.values()])


def test_find_shows_the_texts_behind_an_opinion(cli, summary):
    what, texts = summary.subjects[0].opinions[0]
    out = cli("find --column 内容 --compare --opinions", f"房间 {what}", "reviews.csv")
    assert len(out.splitlines()) == texts


@pytest.mark.parametrize(
    ("line", "drawn", "absent"),
    [
        (COMMAND, "浴室", "房间"),
        (BY_YEAR, "传真机", "浴室"),
        (f"{BY_YEAR} --cloud", "<image", "浴室"),
    ],
)
def test_the_plot_is_the_network_the_trends_or_the_cloud(cli, summary, line, drawn, absent):
    pytest.importorskip("noto_cjk_sans_otc")
    cli(f"{line} --plot plot.svg")
    picture = Path("plot.svg").read_text("utf-8")
    assert drawn in picture and absent not in picture


def test_a_part_with_nothing_to_draw_is_refused(summary):
    pytest.importorskip("noto_cjk_sans_otc")
    with pytest.raises(ValueError, match="not drawn, because no word rises or falls"):
        fastseg.summarize(story()).plot("plot.png", "trends")
    assert not Path("plot.png").exists()


def test_without_the_plot_extra_the_page_says_how_to_get_pictures(cli, summary, monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    cli(f"{COMMAND} -o report.html --language en")
    page = Path("report.html").read_text("utf-8")
    assert "<img" not in page and 'pip install ".[plot]"' in page and "房间" in page


def test_notes_say_how_texts_were_divided_and_why_there_is_no_trend(cli):
    for year in 2020, 2021:
        cli.write(f"{year}.txt", "".join(story(seed=year)))
    status, _, err = cli.run("summarize 2020.txt 2021.txt --period year")
    assert status == 0
    assert "each sentence is taken as one" in err and "a trend takes 5 periods, not 2" in err


def test_too_little_text_gets_a_message_and_no_page(cli):
    assert "too little to summarize" in cli.error("summarize -o report.html", stdin="房间很小\n")
    assert not Path("report.html").exists()
