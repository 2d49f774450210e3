"""Each guide's steps run in order on the examples, and print what it shows."""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def read(folder, page):
    return (ROOT / "docs" / folder / page).read_text("utf-8").replace("\\\n", "")


@pytest.fixture(autouse=True)
def table(cli):
    pytest.importorskip("noto_cjk_sans_otc")
    shutil.copytree(ROOT / "examples", ".", dirs_exist_ok=True)


@pytest.mark.parametrize("page", ["summarize.md", "compare.md", "opinions.md", "categories.md"])
@pytest.mark.parametrize("folder", ["guides", "zh"])
def test_the_commands(cli, folder, page):
    steps = re.findall(r"^\$ (.+)\n((?: .*\n)*)", read(folder, page), re.MULTILINE)
    assert len(steps) > 5
    for line, shown in steps:
        program, *arguments = shlex.split(line)
        if program == "echo":
            text, _, name = arguments
            with open(name, "a", encoding="utf-8") as file:
                print(text, file=file)
            continue
        status, out, err = cli.run("", *arguments, terminal=True)
        assert status == 0, err
        out = out.replace(f"reports{os.sep}", "reports/")
        rows = iter(re.sub("[█-▏]", "", out).splitlines())  # without the bars
        for wanted in shown.replace(" ...\n", "").splitlines():
            assert wanted.split() in map(str.split, rows), f"{wanted}\nis not in\n{out}"


@pytest.mark.parametrize(
    ("page", "file", "wanted"),
    [
        ("summarize.md", "subjects.csv", "房间,"),
        ("compare.md", "skills.csv", "订单系统"),
        ("opinions.md", "opinions.csv", "差评,前台 冷淡,"),
        ("categories.md", "panel.csv", "青柚科技,2023,2,26,3"),
    ],
)
@pytest.mark.parametrize("folder", ["guides", "zh"])
def test_the_python(folder, page, file, wanted):
    [code] = re.findall(r"```python\n(.*?)```", read(folder, page), re.DOTALL)
    exec(code, {})
    assert wanted in Path(file).read_text("utf-8")
