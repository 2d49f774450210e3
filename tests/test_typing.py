"""What editors and type checkers see of the package."""

import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

import fastseg
from fastseg.options import OptionKeywords

jedi = pytest.importorskip("jedi")
pytest.importorskip("mypy")

PACKAGE = Path(fastseg.__file__).parent
RIGHT = """\
import re
from pathlib import Path
from typing import assert_type

import fastseg
import fastseg.spark
from fastseg import Analyzer, Options, analyse, posseg

texts, labels = ["好吃", "难吃"], [1, 0]
analyzer = Analyzer(lowercase=True, min_length=2, stop_words=["zh", Path("a.txt")], ngrams=(1, 2))
Analyzer(split=re.compile(","), keep=Path("a.txt"), synonyms={"外送": "外卖"}, model="general")
assert_type(Options(stop_words="zh", pos="n*").min_length, int)
assert_type(analyzer.replace(keep=None)("好吃"), list[str])
assert_type(analyzer.locate("好吃"), list[tuple[str, int, int]])
assert_type(fastseg.lcut("好吃", HMM=False), list[str])
assert_type(posseg.lcut("好吃")[0].flag, str)
assert_type(fastseg.count(texts, analyzer=analyzer, simplify=True)["好吃"], int)
assert_type(fastseg.count(texts, labels, user_dict="a.txt"), fastseg.GroupedCounts)
assert_type(fastseg.compare(texts, labels, analyzer=analyzer, negation=False)[1][0].share, float)
assert_type(fastseg.find_terms(texts, analyzer=analyzer, lowercase=True)[0].word, str)
assert_type(fastseg.evaluate(analyzer, ["好 吃"], hmm=False).f1, float)
assert_type(analyse.build_idf(texts, stop_words="zh")["好吃"], float)
fastseg.spark.cut_udf(analyzer, simplify=True)
"""
WRONG = [
    "Analyzer(lowercse=True)",
    "Analyzer(min_length='two')",
    "Analyzer(split='word')",
    "Options(stop_words=3)",
    "Options(stopwords='zh')",
    "analyzer.replace(negation='yes')",
    "fastseg.count(texts, lowercse=True)",
    "fastseg.count(texts, analyzer='general')",
    "fastseg.compare(texts, labels, min_length='two')",
    "fastseg.find_terms(texts, simplfy=True)",
    "analyse.build_idf(texts, hmm='no')",
    "fastseg.spark.cut_udf(lowercse=True)",
    "fastseg.lcut(3)",
    "fastseg.cuont(texts)",
]


def check(module, *arguments, folder):
    command = [sys.executable, "-X", "utf8", "-m", module, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def test_right_calls_pass_and_wrong_ones_fail(tmp_path):
    (tmp_path / "program.py").write_text(RIGHT + "\n".join(WRONG), encoding="utf-8")
    report = check("mypy", "--strict", "program.py", folder=tmp_path).stdout
    refused = {int(line) for line in re.findall(r"^program.py:(\d+): error", report, re.MULTILINE)}
    first = RIGHT.count("\n") + 1
    assert refused == set(range(first, first + len(WRONG))), report


def is_stubbed(name):
    path = PACKAGE.parent.joinpath(*name.split("."))
    owners = (path, *path.parents)
    return path.parent == PACKAGE or any(
        each.with_name(f"{each.name}.pyi").exists() for each in owners if each.name
    )


def test_the_stubs_match_the_modules(tmp_path):
    (tmp_path / "mypy.ini").write_text("[mypy]\nignore_missing_imports = True\n")
    # A stub shows only what Python code uses, and no class is meant for multiple inheritance.
    flags = ["--ignore-missing-stub", "--ignore-disjoint-bases", "--mypy-config-file=mypy.ini"]
    report = check("mypy.stubtest", "fastseg", "--concise", *flags, folder=tmp_path)
    assert "not checking" not in report.stdout
    assert report.stderr == ""
    # It also reads each plain module as its own stub, and finds fault with cached functions.
    assert [line for line in report.stdout.splitlines() if is_stubbed(line.split()[0])] == []


def test_every_option_has_a_keyword():
    declared = {option.name for option in fields(fastseg.Options)}
    assert OptionKeywords.__annotations__.keys() == {*declared, "encoding"}


def completions(code):
    project = jedi.Project(PACKAGE.parent)
    script = jedi.Script(code, project=project, environment=jedi.InterpreterEnvironment())
    return {completion.name for completion in script.complete()}


@pytest.mark.parametrize("module", [fastseg, fastseg.analyse, fastseg.posseg, fastseg.finalseg])
def test_an_editor_offers_every_public_name(module):
    assert set(module.__all__) - completions(f"import fastseg\n{module.__name__}.") == set()


def test_an_editor_follows_a_result():
    assert "most_common" in completions("import fastseg\nfastseg.count('茶').")
