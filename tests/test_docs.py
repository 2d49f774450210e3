"""The docs' examples run, their links resolve, and the page on jieba names all of jieba."""

import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import fields
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

import jieba.analyse
import jieba.posseg
import pytest

import fastseg

ROOT = Path(__file__).parent.parent
PAGES = ["README.md", "README.zh.md", "CHANGELOG.md"]
PAGES += sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("docs/**/*.md"))
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
DOCTEST = [sys.executable, "-X", "utf8", "-m", "doctest", "-o", "ELLIPSIS"]
OPTIONAL = {"bm25s", "duckdb", "pandas", "polars", "sklearn", "whoosh"}


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return [match for match in FENCE.finditer(read(page)) if match[1] == language]


def run(command, folder, given=""):
    done = subprocess.run(
        command, input=given, cwd=folder, capture_output=True, encoding="utf-8", timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")])
def test_python_examples(page, tmp_path):
    examples = ""
    for block in blocks(page, "pycon"):
        # Blank lines stand in for the prose, so that a failure gives the page's line number.
        line = block.string.count("\n", 0, block.start(2))
        examples += "\n" * (line - examples.count("\n")) + block[2]
    for name in OPTIONAL.intersection(re.findall(r">>> (?:import|from) (\w+)", examples)):
        if find_spec(name) is None:
            pytest.skip(f"needs {name}")
    file = tmp_path / Path(page).name
    file.write_text(examples, encoding="utf-8")
    assert run([*DOCTEST, file.name], tmp_path) == ""


def test_the_deliberate_differences_from_jieba(tmp_path):
    examples = ROOT / "tests" / "parity" / "differences.txt"
    assert run([*DOCTEST, examples], tmp_path) == ""


def commands_with_output():
    """Those that read nothing but an `echo`, if that."""
    shown = r"^\$ (?:echo (.+?) \| |(?=python -m fastseg -V))(.*fastseg .+)\n((?:[^$].*\n)+)"
    for page in PAGES:
        for block in blocks(page, "console"):
            for number, found in enumerate(re.findall(shown, block[2], re.MULTILINE)):
                yield pytest.param(*found, id=f"{page}-{number}")


@pytest.mark.parametrize(("echoed", "command", "output"), list(commands_with_output()))
def test_command_examples(echoed, command, output, tmp_path):
    programs = {
        "python": sys.executable,
        "fastseg": shutil.which("fastseg", path=sysconfig.get_path("scripts")) or "fastseg",
    }
    program, *arguments = shlex.split(command)
    given = " ".join(shlex.split(echoed)) + "\n"
    assert run([programs[program], *arguments], tmp_path, given) == output


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", FENCE.sub("", read(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_relative_links_resolve(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", FENCE.sub("", read(page))):
        path, _, anchor = link.partition("#")
        target = (ROOT / page).parent / path if path else ROOT / page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_all_of_jieba_is_named():
    modules = ["", ".posseg", ".finalseg", ".analyse", ".analyse.tfidf", ".analyse.textrank"]
    owners = [import_module(f"jieba{name}") for name in modules]
    owners += [jieba.Tokenizer(), jieba.posseg.dt, jieba.posseg.pair("词", "n")]
    owners += [jieba.analyse.default_tfidf, jieba.analyse.default_textrank]
    names = {
        name
        for owner in owners
        for name in dir(owner)
        if not name.startswith("_") and not isinstance(getattr(owner, name), ModuleType)
    }
    main = Path(jieba.__file__).with_name("__main__.py").read_text(encoding="utf-8")
    flags = set(re.findall(r"""["'](--?[A-Za-z][a-z-]*)["']""", main))
    assert {"lcut", "word_tag_tab", "--cut-all", "-V"} <= names | flags
    listed = set(re.findall(r"`([^`\n]+)`", read("docs/jieba.md")))
    assert (names | flags) - listed == set()


@pytest.mark.parametrize("page", ["docs/python.md", "docs/zh/options.md"])
def test_each_table_of_options_is_whole(page):
    listed = set(re.findall(r"^\| `(\w+)` \|", read(page), re.MULTILINE))
    assert {option.name for option in fields(fastseg.Options)} - listed == set()
