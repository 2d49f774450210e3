"""A default PyInstaller build runs. It finds the hook through the installed package."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from printed import column, save_pdf

pytest.importorskip("PyInstaller")

THREE_LINES = """import fastseg
words = fastseg.lcut("去北京")
print(ascii(words))
"""
# What is imported lazily, and each kind of data file.
MORE = """
fastseg.replace_jieba()
jieba = __import__("jieba.analyse")
jieba.load_userdict("words.txt")
assert jieba.analyse.extract_tags("去北京", allowPOS=["ns"]) == ["北京"]
assert dict(fastseg.count("我们的青柚冰茶", stop_words="zh")) == {"青柚冰茶": 1}
assert jieba.get_dict_file().readline()
assert fastseg.Analyzer(model="general", simplify=True)("去臺灣") == ["去", "台湾"]
fastseg.compare(["茶", "酒"], [1, 2], fdr=1, examples=1).to_html("report.html")
assert "茶" in open("report.html", encoding="utf-8").read()
assert all(hasattr(fastseg, name) for name in fastseg.__all__)
"""


def test_a_default_build_runs(tmp_path):
    (tmp_path / "program.py").write_text(THREE_LINES + MORE, "utf-8")
    words = ["青柚冰茶", "机器学习", "数据分析", "自然语言处理", "人工智能", "云计算平台"]
    (tmp_path / "words.txt").write_text("\n".join(words), "gbk")
    build = [sys.executable, "-m", "PyInstaller", "program.py"]
    done = subprocess.run(build, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    program = tmp_path / "dist" / "program" / "program"
    done = subprocess.run([program], capture_output=True, text=True, env=environment, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, ascii(["去", "北京"]) + "\n"), done.stderr

    frozen = (tmp_path / "build" / "program" / "PYZ-00.toc").read_text("utf-8")
    assert "('fastseg.analyzer'," in frozen
    heavy = ["matplotlib", "pandas", "polars", "pyarrow", "pyspark", "rich", "scipy", "sklearn"]
    assert [name for name in heavy if f"('{name}'," in frozen] == []


COMMAND = """import sys, pypdfium2, python_calamine
from fastseg.cli.main import main
sys.addaudithook(lambda event, _: event == "subprocess.Popen" and print("worker", file=sys.stderr))
open("runs", "a").write("x")
sys.exit(main())
"""


def test_a_frozen_command_reads_pdfs_in_workers_and_runs_once(tmp_path):
    (tmp_path / "program.py").write_text(COMMAND, "utf-8")
    build = [sys.executable, "-m", "PyInstaller", "program.py"]
    done = subprocess.run(build, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

    def count(*arguments):
        command = [tmp_path / "dist" / "program" / "program", "count", *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path)

    pdfs = [save_pdf(tmp_path / f"{i}.pdf", column(["北京"])) for i in range(3)]
    done = count(*pdfs, "--threads", "2")
    assert (done.stdout, done.stderr.split()[0]) == ("北京\t3\n", "worker"), done.stderr
    done = count(Path(__file__).parent.parent / "inputs" / "jobs.xls", "--column", "1")
    assert ("算法" in done.stdout, done.stderr) == (True, "fastseg: left out 1 blank row\n")
    assert (tmp_path / "runs").read_text() == "xx"
