"""Documents and wrapped text as the commands' input."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from fastseg._files.documents import workers
from printed import column, save_docx, save_pdf, wrapped

SENTENCE = (
    "报告期内，公司持续推进企业数字化转型，运用人工智能技术改造生产流程，"
    "经营效率和产品质量明显提高。"
)
WRAPPED = "\n".join(["标题", *wrapped([SENTENCE], 14), "结尾提到数字化。"]) + "\n"
NOTE = "joined wrapped lines or spaced characters; --no-unwrap keeps them\n"


@pytest.fixture
def reports(cli):
    os.mkdir("d")
    for i in range(4):
        save_pdf(Path(f"d/{i}.pdf"), column(wrapped([SENTENCE] * (i + 1), 14)), width=200)
    save_docx("d/4.docx", "<w:p><w:r><w:t>数字化</w:t></w:r></w:p>")
    cli.write("d/5.html", "<p>数字<b>化</b>")


@pytest.mark.parametrize("threads", [1, 3])
def test_a_folder_of_documents(cli, reports, threads):
    status, out, err = cli.run(f"count d --by-file --threads {threads}")
    counts = [line.split("\t")[2] for line in out.splitlines() if "\t数字化\t" in line]
    assert (status, counts) == (0, list("123411"))
    assert err == f"fastseg: {Path('d/0.pdf')} and 3 more: {NOTE}"


@pytest.mark.parametrize("threads", [1, 3])
def test_a_scan_among_them_is_named(cli, reports, threads):
    scan = save_pdf(Path("d/2.pdf"), None)
    expected = f"fastseg: {scan}: the PDF has no text; if it is a scan, run OCR on it"
    expected += "; to go on without such files, give --skip-unreadable"
    assert cli.error(f"count d --threads {threads}") == expected


def test_the_other_documents_are_read_after_one_has_ended_its_process(cli, reports, monkeypatch):
    worker = (
        "import os; from fastseg._files.documents import workers; read = workers._read; "
        "workers._read = lambda path, *how: os._exit(1) if '1' in path else read(path, *how); "
        "workers.serve()"
    )
    monkeypatch.setattr(workers, "worker_command", lambda: [sys.executable, "-c", worker])
    save_pdf(Path("d/2.pdf"), None)
    status, out, err = cli.run("count d --threads 2 --skip-unreadable")
    assert (status, "数字化\t7" in out) == (0, True)
    assert "1.pdf: the process that was reading it stopped" in err
    assert "2.pdf: the PDF has no text" in err


def test_a_script_with_no_main_guard_runs_once(cli, reports):
    script = "from fastseg.cli.main import main\nopen('runs', 'a').write('x')\nmain()"
    cli.write("script.py", script)
    command = [sys.executable, "script.py", "count", "d", "--threads", "2"]
    assert "数字化\t12".encode() in subprocess.run(command, capture_output=True).stdout
    assert Path("runs").read_text() == "x"


def test_a_frozen_program_does_not_start_itself(cli, reports, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("it started a program"))
    assert "数字化\t12" in cli.run("count d --threads 2")[1]


def test_what_is_left_out_of_a_pdf_is_reported(cli):
    pages = [[(30, 25, "某公司年度报告"), *column([text])] for text in ["苹果", "香蕉", "橘子"]]
    save_pdf(Path("a.pdf"), *pages)
    status, out, err = cli.run("count a.pdf")
    assert (status, "公司" in out) == (0, False)
    assert err == (
        "fastseg: warning: a.pdf: left out 3 lines of running heads, page numbers or watermarks,"
        " such as '某公司年度报告'\n"
    )


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such signal")
def test_a_signal_does_not_wait_for_the_documents_that_are_being_read(cli, reports):
    # Each worker stands for one with a long document: it takes its request and never answers.
    worker = (
        "import os, sys; sys.stdin.buffer.peek(); os.write(int(sys.argv[1]), b'.');"
        "sys.stdin.buffer.read()"
    )
    busy, shared = os.pipe()
    script = f"""
import functools, subprocess, sys
from fastseg._files.documents import workers
from fastseg.cli.main import main
workers.worker_command = lambda: [sys.executable, "-c", {worker!r}, "{shared}"]
subprocess.Popen = functools.partial(subprocess.Popen, pass_fds=[{shared}])
main("count d --threads 2".split())
"""
    command = subprocess.Popen([sys.executable, "-c", script], pass_fds=[shared])
    os.close(shared)
    with open(busy, "rb") as pipe:
        try:
            assert pipe.read(2) == b".."
            command.terminate()
            assert command.wait(60) == -signal.SIGTERM
        finally:
            command.kill()
        assert pipe.read() == b""  # which it gives once all of them have ended


def test_a_document_has_no_columns(cli, reports):
    assert "this is a PDF document, which has no columns" in cli.error("count d --column 1")


def test_wrapped_text_is_joined_aloud(cli):
    status, out, err = cli.run("count", stdin=WRAPPED)
    assert (status, err) == (0, f"fastseg: standard input: {NOTE}")
    assert "数字化\t2" in out
    assert cli("count --unwrap", stdin=WRAPPED) == out
    assert "数字化\t1" in cli("count --no-unwrap", stdin=WRAPPED)
    assert "数字化\t1" in cli("count --split jieba", stdin=WRAPPED)


def test_a_paragraph_has_the_number_of_its_first_line(cli):
    found = cli("find 数字化 --unwrap", stdin=WRAPPED)
    assert [line.split("\t")[1] for line in found.splitlines()] == ["2", "6"]


def test_cut_keeps_its_lines(cli):
    assert cli("cut --join=", stdin=WRAPPED) == WRAPPED
    assert cli("cut --join= --unwrap", stdin=WRAPPED) == f"标题\n{SENTENCE}\n结尾提到数字化。\n"


def test_joined_lines_are_not_reported_as_blank(cli):
    assert cli.run("count --documents --unwrap", stdin=WRAPPED)[2] == ""


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.html", "<head><script src=a.js></script></head><div id=app></div>", "only scripts"),
        ("a.html", "<p><img src=scan.png></p>", "only scripts or pictures"),
        (
            "a.doc",
            "MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\r\n=E8=8C=B6",
            "MHTML",
        ),
    ],
)
def test_a_page_whose_text_is_out_of_reach_gives_no_zeros(cli, name, content, cause):
    cli.write(name, content)
    assert cause in cli.error(f"count {name}")
