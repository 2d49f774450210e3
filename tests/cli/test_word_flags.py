"""The flags that are made from the Analyzer's options."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("flags", "text", "words"),
    [
        ("--pos n*", "我在北京买电脑", "北京 电脑"),
        ("--pos ns --pos v", "我在北京买电脑", "北京 买"),
        ("--split jieba", "Node.js", "Node js"),
        ("--simplify --ngrams 1,2", "機器學習", "机器 学习 机器_学习"),
        ("--social --drop url --drop mention", "#话题#@小王 http://example.com", "#话题#"),
        ("--negation --stop-words zh", "我不太满意", "不太满意"),
        ("--stop-words zh,en", "我的the茶", "茶"),
        ("--synonyms synonyms.txt --only only.txt", "学js和go", "JavaScript"),
        ("--only gbk.txt --list-encoding gbk", "我不知为何", "不知为何"),
    ],
)
def test_flags(cli, flags, text, words):
    cli.write("synonyms.txt", "js => JavaScript\n")
    cli.write("only.txt", "javascript\n")
    cli.write("gbk.txt", "不知为何\n".encode("gbk"))
    counted = [line.split("\t")[0] for line in cli(f"count {flags}", stdin=text).splitlines()]
    assert {word.replace(" ", "_") for word in counted} == set(words.split())


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--pos !n", "such as n,vn"),
        ("--split-on a{99999999999}", "not a regular expression"),
        ("--ngrams 9", "from 1 to 5"),
        ("--drop links", "drop takes url"),
        ("--model absent", 'the built-in model is "general"'),
        ("--keep gbk.txt", "--list-encoding"),
    ],
)
def test_bad_values(cli, flags, cause):
    cli.write("gbk.txt", "不知为何\n".encode("gbk"))
    assert cause in cli.error(f"count {flags}", stdin="茶")


@pytest.mark.memory
@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
def test_a_line_of_200_mb_with_no_break_is_refused_in_little_memory(tmp_path):
    (path := tmp_path / "line.txt").write_bytes(b"a" * 200_000_000)
    code = (
        "import resource, sys; from fastseg.cli.main import main; "
        "resource.setrlimit(resource.RLIMIT_AS, (3 << 29, 3 << 29)); "
        "resource.setrlimit(resource.RLIMIT_CPU, (30, 30)); sys.exit(main())"
    )
    command = [sys.executable, "-c", code, "count", "--threads", "1", path]
    done = subprocess.run(command, capture_output=True, text=True)
    path.unlink()
    assert done.returncode == 1
    assert "no place to divide it" in done.stderr
