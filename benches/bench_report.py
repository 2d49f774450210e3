"""What a report adds to `fastseg compare`, in time and memory, and how large it is."""

import csv
import subprocess
import sys

import pytest

import corpora
from workloads import MAIN, large

GROUPS = 20
SIZE = 100 * 10**6


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """Each group is made from one stretch of the news and reviews, so it has words of its own."""
    path = tmp_path_factory.mktemp("bench") / "texts.csv"
    cycle = len(corpora.news()) + len(corpora.reviews())
    with open(path, "w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["group", "text"])
        rows.writerows((n % cycle * GROUPS // cycle, line) for n, line in enumerate(large(SIZE)))
    yield path
    path.unlink()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("name", ["words.csv", "report.html"])
def test_report(race, table, name, tmp_path, capsys):
    output = tmp_path / name

    def run():
        line = [sys.executable, "-X", "utf8", "-c", MAIN, "compare", table, "-o", output]
        subprocess.run([*line, "--column=text", "--by=group"], cwd=tmp_path, check=True)

    title = "compare, 20 groups in a 100 MB CSV, all cores, whole process"
    race(title, f"-o {name}", run, size=table.stat().st_size, rounds=3)
    row = b"<button>" if name == "report.html" else b"\n"
    assert output.read_bytes().count(row) >= 20 * GROUPS
    with capsys.disabled():
        peak = int((tmp_path / "peak").read_text()) >> 10
        print(f"\n{name}: {output.stat().st_size:,} bytes, {peak:,} MiB at the peak")
