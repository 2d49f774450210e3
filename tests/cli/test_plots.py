import io
import math
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from matplotlib import font_manager

import fastseg
from fastseg._display import captions
from fastseg._display.plots import fonts, rates

# Matplotlib warns of each box that it draws for a missing glyph.
pytestmark = pytest.mark.filterwarnings("error:Glyph", "ignore::DeprecationWarning:matplotlib.*")

JOBS = "count jobs.csv --column 描述 --by 岗位"


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def chinese_font():
    pytest.importorskip(fonts.FONT_PACKAGE)


@pytest.fixture
def only_latin_fonts(monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    monkeypatch.setattr(fonts, "FONT_PACKAGE", "not_installed")


def drawn(path):
    """The texts of an SVG picture, which Matplotlib records in comments."""
    return [part.split(" -->")[0] for part in Path(path).read_text("utf-8").split("<!-- ")[1:]]


def test_each_group_has_a_panel(cli, chinese_font):
    cli(f"{JOBS} --plot a.svg")
    assert {"算法", "前端", "(no label)", "熟悉", "Python"} <= set(drawn("a.svg"))


def test_a_cloud(cli, chinese_font):
    cli("count --cloud --plot a.png", stdin="北京 北京 上海")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_words_stay_text_and_never_become_boxes(cli, only_latin_fonts):
    cli("count --split whitespace --plot a.svg", stdin="$\\frac$ a\x1b 𠮷x")
    assert {"$\\frac$", "a\\x1b", "[U+20BB7]x"} <= set(drawn("a.svg"))


def test_with_no_chinese_font_the_counts_come_first(cli, only_latin_fonts):
    status, out, err = cli.run(f"{JOBS} --plot a.png")
    assert (status, out) == (1, cli(JOBS))
    assert "fonts-noto-cjk" in err
    assert not Path("a.png").exists()


def test_there_must_be_something_to_draw(cli):
    assert "was not drawn" in cli.error("count --plot a.png")


def test_the_largest_groups_are_drawn(cli):
    rows = [f"small{number},tea\n" for number in range(24)] + ["large,tea\n"] * 3
    status, _, err = cli.run("count --column t --by g --plot a.svg", stdin="g,t\n" + "".join(rows))
    assert (status, err) == (0, "fastseg: warning: the plot shows the largest 24 of 25 groups\n")
    assert "large" in drawn("a.svg")


def test_a_comparison_shows_both_shares(cli):
    table = "g,t\nx,tea\nx,tea\nx,tea\nx,rum\ny,tea\ny,rum\ny,rum\ny,rum\ny,rum\n"
    cli("compare --column t --by g --fdr 1 --plot a.svg", stdin=table)
    assert {"x", "4 texts", "tea", "75%", "20%", "rum", "80%", "25%"} <= set(drawn("a.svg"))


def test_plots_in_python_return_the_figure(tmp_path):
    texts, labels = ["tea tea rum", "tea", "rum"], ["x", "x", "y"]
    [axes] = fastseg.count(texts).plot(top=1).axes
    assert [bar.get_width() for bar in axes.patches] == [3]
    first, _ = fastseg.compare(texts, labels, fdr=1).plot(tmp_path / "a.pdf").axes
    assert [bar.get_width() for bar in first.patches] == [1, 0]
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    figure = fastseg.count(texts, labels).plot(score="distinctive", cloud=True)
    assert [len(axes.images) for axes in figure.axes] == [1, 1]
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_a_figure_that_is_saved_later_still_takes_words_as_text(tmp_path):
    fastseg.WordCounter(["$\\frac$"]).plot().savefig(tmp_path / "a.svg")
    assert "$\\frac$" in drawn(tmp_path / "a.svg")


def test_the_extra_brings_a_font_in_simplified_forms(monkeypatch):
    pytest.importorskip(fonts.FONT_PACKAGE)
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    [axes] = fastseg.WordCounter(["骨关门"]).plot().axes
    file = font_manager.findfont(axes.get_yticklabels()[0].get_fontproperties())
    assert font_manager.get_font(file).family_name == "Noto Sans CJK SC"


RATED = "评分,t\n" + "1,tea rum\n" * 236 + "0,gin\n"


@pytest.mark.parametrize(
    ("variables", "system", "caption"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "C", "词频"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "C", "Count"),
        ({}, "Chinese (Simplified)_China.936", "词频"),
        ({}, "English_United States.1252", "Count"),
    ],
)
def test_the_locale_chooses_the_language(monkeypatch, variables, system, caption):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr(captions, "locale", SimpleNamespace(LC_CTYPE=0, setlocale=lambda _: system))
    assert captions.Captions(None)("Count", "词频") == caption


def test_chinese_captions_and_the_column_of_a_bare_number(cli, chinese_font):
    cli("count --column t --by 评分 --documents --language zh --plot a.svg", stdin=RATED)
    assert {"评分 = 1", "评分 = 0", "236 条文本", "含该词的文本数及占比"} <= set(drawn("a.svg"))
    with pytest.raises(ValueError, match='"zh" or "en"'):
        fastseg.count("tea").plot(language="fr")


def test_a_column_gives_its_name_to_the_titles(chinese_font):
    table = pd.read_csv(io.StringIO(RATED))
    for result in fastseg.count(table.t, table.评分), fastseg.compare(table.t, table.评分, fdr=1):
        assert [axes.get_title("left") for axes in result.plot().axes] == ["评分 = 0", "评分 = 1"]


def test_panels_have_one_scale():
    texts, labels = ["tea"] * 236 + ["gin"] + ["rum"] * 3, ["x"] * 236 + ["y"] * 4
    for result, widths in [
        (fastseg.count(texts, labels), [236, 3]),
        (fastseg.count(texts, labels, documents=True), [1, 0.75]),
        (fastseg.compare(texts, labels), [1, 0.75]),
    ]:
        first, second = result.plot().axes
        assert first.get_xlim() == second.get_xlim()
        assert [first.patches[0].get_width(), second.patches[0].get_width()] == widths


def test_a_comparison_names_the_groups_that_have_no_words(tmp_path):
    fastseg.compare(["tea", "rum"], ["x", "y"]).plot(tmp_path / "a.svg")
    assert "No words to show for x, y" in drawn(tmp_path / "a.svg")


def test_rates_are_bars_on_one_scale():
    counts = {"tea": [1, 6], "rum": [0, 1]}
    tea, rum = rates.draw(["x", "y"], [100, 200], counts, None, documents=False).axes
    assert [[bar.get_width() for bar in axes.patches] for axes in (tea, rum)] == [
        [100, 300],
        [0, 50],
    ]
    assert tea.get_xlim() == rum.get_xlim()


def test_periods_are_lines_with_a_gap_where_there_is_no_text():
    labels, counts = ["2023", "2024", "2025", None], {"tea": [1, 0, 3, 9], "rum": [0, 0, 1, 9]}
    [axes] = rates.draw(labels, [4, 0, 4, 9], counts, None, documents=True, period=0).axes
    assert [str(list(map(float, line.get_ydata()))) for line in axes.lines] == [
        "[0.25, nan, 0.75]",
        "[0.0, nan, 0.25]",
    ]


def test_a_rate_that_rests_on_little_text_shows_it(tmp_path):
    data = ["2024", "2025"], [500, 1], {"tea": [50, 1], "rum": [0, 0]}
    [axes] = rates.draw(*data, tmp_path / "a.svg", documents=True, period=0).axes
    faint, firm = axes.lines[:2]
    assert (list(faint.get_ydata()), faint.get_alpha()) == ([0.1, 1], 0.3)
    assert math.isnan(firm.get_ydata()[1])
    assert "Faint points rest on under 30 texts" in drawn(tmp_path / "a.svg")
    rates.draw(*data, tmp_path / "a.svg", documents=True)
    assert "2025 · 1 text" in drawn(tmp_path / "a.svg")


def test_periods_of_several_groups_have_a_panel_for_each_category():
    labels, counts = [("x", "2024"), ("y", "2024"), ("y", "2025")], {"a": [1] * 3, "b": [0] * 3}
    a, b = rates.draw(labels, [1, 2, 4], counts, None, documents=True, period=1).axes
    assert (a.get_ylim(), list(a.lines[1].get_ydata())) == (b.get_ylim(), [0.5, 0.25])
