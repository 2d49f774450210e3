"""Learns which words are adjectives from plain text, and writes data/adjectives.txt.

    python tools/learn_adjectives.py TEXT...

The dictionary tags many adjectives as nouns, verbs or names, and the tagger has seen few reviews.
But an adjective shows itself: it often stands between an adverb of degree and the end of a clause.
docs/models.md lists the texts that the shipped file was learnt from.
"""

import sys
import textwrap
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import fastseg
from fastseg._core.sections import FOLDER
from fastseg._grammar.classes import words_of

MIN_USES = 3  # in that place, each after different words
MIN_SHARE = 0.02  # of all the word's uses
LONGEST = 4  # characters
HEADER = "# Written by tools/learn_adjectives.py. Don't edit it.\n"


def adjectives_in(lines: Iterable[str]) -> list[str]:
    analyzer = fastseg.Analyzer(model="general", simplify=True, punctuation=True)
    degree = {word for word in words_of("degree") if word[0] != "有"}  # not 有点问题
    endings = words_of("particle") | {"的"}
    closed = words_of("degree", "emphasis", "negator", "particle", "grammar", "determiner")
    uses: Counter[str] = Counter()
    graded: set[tuple[str, ...]] = set()
    for words in analyzer.batch(sorted(set(lines))):
        uses.update(words)
        padded = ["", "", *words, "。"]
        for subject, adverb, word, after in zip(padded, padded[1:], padded[2:], padded[3:]):  # noqa: B905
            if adverb in degree and (after in endings or not after.isalnum()):
                graded.add((word, subject, adverb))
    return sorted(
        word
        for word, count in Counter(word for word, *_ in graded).items()
        if count >= max(MIN_USES, MIN_SHARE * uses[word])
        and len(word) <= LONGEST
        and all("一" <= char <= "鿿" for char in word)
        and closed.isdisjoint((word, word[0]))
        and (len(word) == 1 or word[-1] not in words_of("ending"))
    )


def main(paths: list[str]) -> None:
    lines = (line for path in paths for line in Path(path).read_text("utf-8").splitlines())
    rows = textwrap.wrap(" ".join(adjectives_in(lines)), 60)
    content = HEADER + "".join(f"adjective {row}\n" for row in rows)
    Path(FOLDER, "adjectives.txt").write_text(content, "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
