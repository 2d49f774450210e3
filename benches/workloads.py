"""The texts that benchmarks run on. No line occurs twice in a corpus."""

import itertools
import re
from functools import cache

import corpora

CORPORA = {"news": corpora.news, "reviews": corpora.reviews}
# The command, which leaves its peak memory in KiB in the file `peak`.
# A child's `ru_maxrss` starts at the size of its parent, so Linux is asked for the program's own.
MAIN = """
import fastseg, pathlib, re, sys
from fastseg.cli.main import main
code = main()
if (status := pathlib.Path("/proc/self/status")).exists():
    pathlib.Path("peak").write_text(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1])
sys.exit(code)
"""


@cache
def texts(corpus, shape="lines"):
    lines = CORPORA[corpus]()
    if shape == "sentences":
        sentences = (part for line in lines for part in re.split("[，。！？；,!?]", line) if part)
        return list(dict.fromkeys(sentences))
    return ["\n".join(lines)] if shape == "document" else lines


def fresh(strings):
    """A setup that gives new string objects, so that no cached hash or UTF-8 form helps."""
    encoded = [string.encode() for string in strings]
    return lambda: ([data.decode() for data in encoded],)


def size_of(strings):
    return sum(len(string.encode()) for string in strings)


def large(size):
    """About `size` bytes of distinct lines, each made of halves of two real ones."""
    lines = corpora.news() + corpora.reviews()
    made, total = {}, 0
    for shift in itertools.count():
        for first, second in zip(lines, lines[shift:] + lines[:shift], strict=True):
            line = first[: len(first) // 2] + second[len(second) // 2 :]
            if line not in made:
                made[line] = None
                total += len(line.encode())
            if total >= size:
                return list(made)


def each(function):
    """Calls it on every text and drops the result, as a loop over a file would."""

    def run(strings):
        for string in strings:
            function(string)

    return run
