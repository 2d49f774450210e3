from pathlib import Path

import pytest
from matplotlib import font_manager

import fastseg
from fastseg._display.plots import fonts

# Matplotlib warns of each box that it draws for a missing glyph.
pytestmark = pytest.mark.filterwarnings("error:Glyph")

JOBS = "count jobs.csv --column 描述 --by 岗位"


@pytest.fixture
def chinese_font():
    try:
        return fonts.find_font("汉字")
    except ValueError:
        pytest.skip("no Chinese font is installed")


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
