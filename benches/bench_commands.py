"""Whole commands on a table of 20 groups, beside `fastseg.count` of its texts in an Arrow column.

Everything has two threads. FASTSEG_BENCH_MB sets the table's size, which is 200 by default.
FASTSEG_OTHER_BUILD names a folder that holds another build of the package, to race against.
"""

import csv
import json
import os
import subprocess
import sys

import pyarrow as pa
import pytest

import fastseg
from workloads import MAIN, large

MEGABYTES = int(os.environ.get("FASTSEG_BENCH_MB", "200"))
GROUPS = 20
THREADS = 2
TITLE = f"{MEGABYTES} MB in {GROUPS} groups, on {THREADS} threads"
GROUPED = "--column text --by group"
COMMANDS = {
    "count --by, CSV": f"count table.csv {GROUPED} --top 10",
    "count --by, JSON Lines": f"count table.jsonl {GROUPED} --top 10",
    "compare": f"compare table.csv {GROUPED} --model general",
    "compare, with opinions": f"compare table.csv {GROUPED} -o groups.xlsx",
    "summarize": "summarize table.csv --column text",
    "summarize --no-opinions": "summarize table.csv --column text --no-opinions",
    "summarize --by": f"summarize table.csv {GROUPED}",  # the groups' numbers stand for periods
    "cut --column, CSV to Parquet": "cut table.csv --column text -o words.parquet",
    "find, CSV": f"find 酒店 table.csv {GROUPED}",  # a tenth of the rows have it
}
# Each runs in a new process, as a command does.
PROGRAMS = {
    f"count(read(by=)), {name}": f"print(fastseg.count(fastseg.read('table.{suffix}',"
    f" column='text', by='group'), threads={THREADS}).top(10))"
    for name, suffix in {"CSV": "csv", "JSON Lines": "jsonl"}.items()
}
# The names of those that another build, if one is given, runs just after this one.
PAIRED = [name for name in COMMANDS if "summarize" not in name and "opinions" not in name]
OTHER_BUILD = os.environ.get("FASTSEG_OTHER_BUILD")


@pytest.fixture(scope="module")
def rows():
    lines = large(MEGABYTES * 10**6)
    return [(f"group {number % GROUPS}", line) for number, line in enumerate(lines)]


@pytest.fixture(scope="module")
def folder(rows, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bench")
    with open(folder / "table.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("group", "text"), *rows])
    with open(folder / "table.jsonl", "w", encoding="utf-8") as file:
        encode = json.JSONEncoder(ensure_ascii=False).encode
        file.writelines(encode({"group": group, "text": text}) + "\n" for group, text in rows)
    return folder


@pytest.mark.parametrize("grouped", [False, True])
def test_in_memory(race, rows, grouped):
    labels, texts = (pa.chunked_array([column]) for column in zip(*rows, strict=True))
    entrant = "count(by=) in memory" if grouped else "count in memory"

    def count():
        return fastseg.count(texts, labels if grouped else None, THREADS)

    assert len(race(TITLE, entrant, count, size=MEGABYTES * 10**6)) >= GROUPS


@pytest.mark.parametrize("build", [None, OTHER_BUILD] if OTHER_BUILD else [None])
@pytest.mark.parametrize("entrant", [*COMMANDS, *PROGRAMS])
def test_command(race, remarks, folder, entrant, build):
    if build and entrant not in PAIRED:
        pytest.skip("an older build may lack it")
    script = MAIN.replace("main()", PROGRAMS.get(entrant, "main()"))
    flags = [*COMMANDS.get(entrant, "").split(), f"--threads={THREADS}"]
    command = [sys.executable, "-c", script, *flags]
    # An installed package has its bytecode, whatever this shell says.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "pyc")}
    env |= {"PYTHONPATH": build} if build else {}
    name = f"{entrant}, other build" if build else entrant

    def run():
        with open(folder / "out", "wb") as out:
            subprocess.run(command, cwd=folder, env=env, stdout=out, check=True)

    run()
    race(TITLE, name, run, size=MEGABYTES * 10**6, rounds=5)
    if (folder / "peak").exists():
        remarks[TITLE, name] = f"peak {int((folder / 'peak').read_text()) / 1024:.0f} MiB"
    # The groups are alike, so compare rightly lists nothing.
    result = folder / (command[command.index("-o") + 1] if "-o" in command else "out")
    assert result.stat().st_size or entrant == "compare"
