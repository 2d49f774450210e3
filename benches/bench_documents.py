"""The whole `count` command on a folder of PDFs, beside a script that reads and cuts them."""

import subprocess
import sys

import pytest

import corpora
from printed import column, save_pdf, wrapped

REPORTS, PAGES, LINES = 8, 40, 45
COMMAND = "import sys; from fastseg.cli.main import main; sys.exit(main())"
PLAIN_SCRIPT = """
import collections, pathlib, sys
import pypdfium2, rjieba
counts = collections.Counter()
for path in pathlib.Path(sys.argv[1]).iterdir():
    for page in pypdfium2.PdfDocument(path):
        counts.update(rjieba.cut(page.get_textpage().get_text_range()))
"""
ENTRANTS = {
    "fastseg": [COMMAND, "count"],
    "fastseg --threads 1": [COMMAND, "count", "--threads", "1"],
    "pypdfium2 and rjieba, by lines": [PLAIN_SCRIPT],
}


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    lines = wrapped(corpora.news(), 40, "\u3000\u3000")
    pages = [column(lines[i : i + LINES]) for i in range(0, PAGES * LINES, LINES)]
    for number in range(REPORTS):
        save_pdf(folder / f"{number}.pdf", *pages, width=460, height=800)
    return folder


@pytest.mark.parametrize("entrant", ENTRANTS)
def test_folder_of_pdfs(race, reports, entrant):
    def run():
        command = [sys.executable, "-c", *ENTRANTS[entrant], reports]
        subprocess.run(command, check=True, capture_output=True)

    race(f"count {REPORTS} PDFs of {PAGES} pages", entrant, run, rounds=3)
