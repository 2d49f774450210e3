"""Hidden and locked files, and the standard streams as Windows has them."""

import os
import subprocess
import sys
from subprocess import DEVNULL, PIPE, STDOUT

import pytest

from fastseg._files import errors
from fastseg.cli import stdio

FASTSEG = [sys.executable, "-c", "import sys; from fastseg.cli.main import main; sys.exit(main())"]
on_windows = pytest.mark.skipif(os.name != "nt", reason="needs Windows")


@pytest.mark.parametrize("files", ["d", "d/*"])
def test_explorers_files_are_skipped_in_any_case(cli, files):
    os.mkdir("d")
    cli.write("d/thumbs.db.txt", "tea")
    cli.write("d/Desktop.ini", "[.ShellClassInfo]")
    cli.write("d/thumbs.db", b"\xd0\xcf\x11\xe0")
    assert cli(f"count {files}") == "tea\t1\n"


@on_windows
def test_a_hidden_file_is_read_only_by_name(cli):
    import ctypes

    os.mkdir("d")
    cli.write("d/a.txt", "tea")
    cli.write("d/b.txt", "rice")
    assert ctypes.windll.kernel32.SetFileAttributesW(r"d\b.txt", 2)
    assert (cli("count d"), cli("count d/b.txt")) == ("tea\t1\n", "rice\t1\n")


def test_a_locked_output_is_refused_before_the_work(cli, monkeypatch):
    def locked(*_):
        raise PermissionError

    cli.write("out.csv", "old")
    monkeypatch.setattr(errors, "WINDOWS", True)
    monkeypatch.setattr(os, "rename", locked)
    message = cli.error("count -o out.csv", stdin=b"\xff\0 unreadable")
    assert message.startswith("fastseg: out.csv: access is denied; if it is open in Excel")


@on_windows
@pytest.mark.parametrize("line", ["count jobs.csv -o a.txt", "count jobs.csv a.txt"])
def test_a_file_that_another_program_holds_is_named_first(cli, line):
    import _winapi

    cli.write("a.txt", "old")
    held = _winapi.CreateFile("a.txt", _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        assert "a.txt: access is denied; if it is open in Excel" in cli.error(line)
    finally:
        _winapi.CloseHandle(held)


@on_windows
def test_an_output_that_is_open_for_sharing_is_named_first(cli):
    with open("a.txt", "wb"):
        assert "a.txt: access is denied" in cli.error("count jobs.csv -o a.txt")


@on_windows
def test_ctrl_break_leaves_no_temporary_file(cli):
    before = set(os.listdir())
    stop = "import signal, fastseg.cutting as c\n"
    stop += "c.word_lines = lambda *_: map(signal.raise_signal, [signal.SIGBREAK])\n"
    done = subprocess.run([*FASTSEG[:2], stop + FASTSEG[2], "cut", "-o", "a.txt"], input=b"")
    assert done.returncode not in (0, 1)
    assert set(os.listdir()) == before


def test_the_null_device_is_no_keyboard(cli, monkeypatch):
    done = subprocess.run([*FASTSEG, "count"], stdin=DEVNULL, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    with open(os.devnull, encoding="utf-8") as null:
        monkeypatch.setattr(null, "isatty", lambda: True)
        monkeypatch.setattr(sys, "stdin", null)
        monkeypatch.setattr(stdio, "WINDOWS", True)
        assert not stdio.is_keyboard()


def test_both_streams_have_one_encoding(cli):
    env = os.environ | {"PYTHONIOENCODING": "gbk"}
    command = [*FASTSEG, "count", "jobs.csv"]
    assert "'岗位'".encode() in subprocess.run(command, stdout=PIPE, stderr=STDOUT, env=env).stdout
