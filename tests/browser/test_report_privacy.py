"""A report is handed on, so it shows no folder, address or number that leads to a person."""

import subprocess
import sys

import pytest

import fastseg
from contacts import DISGUISED_ADDRESSES, FIGURES, PRIVATE_NUMBERS


def run_compare(page, *args):
    main = "import sys; from fastseg.cli.main import main; sys.exit(main())"
    subprocess.run([sys.executable, "-c", main, "compare", *args, "-o", page.path], check=True)
    page.load()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_files_have_no_folders_on_the_page_or_in_the_chart(page, tmp_path, language):
    folder = tmp_path / "client" / "q3"
    folder.mkdir(parents=True)
    for name, texts in {"a": ["tea"] * 9, "b": ["rum"] * 9, "few": ["gin"], "none": []}.items():
        (folder / f"{name}.csv").write_text("\n".join(["text", *texts, ""]))
    chart = tmp_path / "chart.svg"
    flags = ["--column=text", "--by-file", "--min-group=2", f"--language={language}"]
    run_compare(page, folder, *flags, "--plot", chart)
    page.click("tea")
    assert page.shown("section h2") == ["a.csv", "b.csv"]
    assert page.shown("#shares th") == ["a.csv", "b.csv", "few.csv"]
    assert page.shown(".none li span") == ["few.csv", "none.csv"]
    for written in page.path.read_text("utf-8"), chart.read_text("utf-8"):
        assert "a.csv" in written
        assert "client" not in written and "q3/" not in written


def excerpts_of(page, written):
    texts = [f"第{n}家好吃，{each}。" for n, each in enumerate(written)]
    options = {"examples": 100, "fdr": 1, "terms": [], "top": None}
    page.open(fastseg.compare([*texts, "茶"], [1] * len(texts) + [2], **options))
    page.click("好吃")
    return set(page.shown("#excerpts li"))


@pytest.mark.parametrize("private", [PRIVATE_NUMBERS, DISGUISED_ADDRESSES])
def test_excerpts_are_masked_as_they_are_read(page, private):
    assert excerpts_of(page, private) == {f"第{n}家好吃，***。" for n in range(len(private))}


def test_dates_ranges_and_amounts_are_shown(page):
    assert excerpts_of(page, FIGURES) == {f"第{n}家好吃，{x}。" for n, x in enumerate(FIGURES)}


@pytest.mark.parametrize("examples", ["0", "5"])
def test_no_part_of_an_address_is_listed(page, tmp_path, examples):
    rows = [f"简历{n}{address},a" for address in DISGUISED_ADDRESSES for n in "，。！"]
    table = tmp_path / "jobs.csv"
    table.write_text("\n".join(["text,group", *rows, *["茶,b"] * 30]), "utf-8")
    run_compare(page, table, "--column=text", "--by=group", "--fdr=1", "--examples", examples)
    assert page.shown("section button") == ["简历", "茶"]
    assert "lisi" not in page.path.read_text("utf-8")
