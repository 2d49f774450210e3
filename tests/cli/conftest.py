import io
import re
import shutil
import sys
from pathlib import Path

import pytest

from fastseg.cli.main import main

INPUTS = Path(__file__).parent.parent / "inputs"
BLANKS = re.compile(r"fastseg: (left out \d+ blank \w+|\d+ groups? ha\w+ no text \(.*\))\n")


class Command:
    """Runs `fastseg` in this process, in a scratch folder that holds the sample inputs."""

    def __init__(self, capsys, monkeypatch):
        self.capsys = capsys
        self.monkeypatch = monkeypatch

    def run(self, line, *more, stdin="", terminal=False):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        with self.monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
            patch.setattr(sys.stdout, "isatty", lambda: terminal)
            status = main([*line.split(), *more])
        return status, *self.capsys.readouterr()

    def __call__(self, *args, **options):
        """The output of a run that succeeds and has nothing to say but of blank rows."""
        status, out, err = self.run(*args, **options)
        assert (status, BLANKS.sub("", err)) == (0, "")
        return out

    def error(self, *args, **options):
        """The one line of a run that fails."""
        status, _, err = self.run(*args, **options)
        assert status != 0
        [line] = err.splitlines()
        return line

    def write(self, name, content):
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


@pytest.fixture
def cli(tmp_path, capsys, monkeypatch):
    shutil.copytree(INPUTS, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TERM", "dumb")  # no colours
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return Command(capsys, monkeypatch)
