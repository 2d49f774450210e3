"""Which simplified character each traditional one is, from OpenCC's tables and jieba's words."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

DATA = Path(__file__).parent / "data"
# GB 2312 has these, but only for rare uses, such as a name.
FOLDED_ANYWAY = "後於徵夥菸"
# These have two forms. The first is for where no neighbour tells, so simplified text is safe.
AMBIGUOUS = {
    "乾": "乾干", "著": "著着", "瞭": "瞭了", "覆": "覆复", "藉": "藉借", "彷": "彷仿",
    "畫": "画划", "鍊": "炼链", "甦": "甦苏",
}  # fmt: skip
# As Taiwan also writes three words, and as a biography says "wrote".
MORE_PHRASES = [["規畫", "规划"], ["企畫", "企划"], ["策畫", "策划"], ["著有", "著有"]]
WRITING = "编撰译写述合所原论专创新拙遗"  # after these, 著 is about books


def rows(name: str) -> list[list[str]]:
    lines = (DATA / name).read_text("utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


# Simplified text uses the characters of GB 2312, so those stay as they are.
SIMPLIFIED = {
    old: new
    for old, new in rows("opencc_characters.txt")
    if old not in AMBIGUOUS and (old in FOLDED_ANYWAY or not old.encode("gb2312", "ignore"))
}


def weighted_phrases() -> Iterator[tuple[str, str, int]]:
    """Phrases that are simplified but for ambiguous characters, each with its form and weight."""
    dictionary = Path(str(distribution("jieba").locate_file("jieba/dict.txt")))
    entries = [line.split() for line in dictionary.read_text("utf-8").splitlines()]
    frequencies = {word: int(frequency) for word, frequency, _ in entries}
    table = str.maketrans(SIMPLIFIED)
    for old, new in rows("opencc_phrases.txt") + MORE_PHRASES:
        if len(old) == 2 or new in frequencies:
            yield old.translate(table), new, frequencies.get(new, 0) + 5
    # Taiwan writes every 着 as 著, so OpenCC lists none. The dictionary's words stand in for that,
    # and for the phrases where a character has its usual form.
    spellings = {forms[0]: char for char, forms in AMBIGUOUS.items()} | {"着": "著"}
    table = str.maketrans(spellings)
    for word, frequency, tag in entries:
        if not spellings.keys().isdisjoint(word):
            yield word.translate(table), word, int(frequency)
        elif len(word) == 1 and tag in ("v", "zg", "p", "a") and word not in WRITING:
            yield f"{word}著", f"{word}着", 1


def forms_by_neighbour(side: int) -> dict[str, tuple[str, int]]:
    """For a character and then its neighbour at that offset, the form and its weight."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for old, new, weight in PHRASES:
        for i, char in enumerate(old):
            if new[i] in AMBIGUOUS.get(char, "") and 0 <= i + side < len(old):
                votes[char + old[i + side]][new[i]] += weight
    return {pair: forms.most_common(1)[0] for pair, forms in votes.items()}


PHRASES = list(weighted_phrases())
