"""What tells a line that was wrapped from one that ends a paragraph, in a PDF or a text file."""

import re
from collections import Counter
from collections.abc import Iterable

WIDE = "\u2e80-\ua4cf\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff60\U00020000-\U0003ffff"
SOFT_HYPHEN = "\xad"
HAN = "\u3400-\u9fff"
OPENING = "“‘（《〈【「『(\\["
CLOSING = "，。、；：！？”’）》〉】」』…—,.;:!?)\\]%％"

SENTENCE_END = re.compile(r"[。！？!?…][”’」』）)]*\Z")
# What a typesetter keeps on one line.
UNBREAKABLE = re.compile(f"[{OPENING}]*(?:[!-~０-９Ａ-Ｚａ-ｚ．]+|.)(?:[{CLOSING}]+[!-~]*)?")
LIST_ITEM = re.compile(
    r"[•●■◆▪√□]|[（(][一二三四五六七八九十]{1,3}[）)]|[一二三四五六七八九十]{1,3}、"
)
PAGE_NUMBER = re.compile(r"[-–—\s]*+第?\s*+\d{1,4}(?:[\s/,，页共]++\d{1,4})?\s*+页?[-–—\s]*+")
# A sentence, a note or a form's field. It says something, even if every page says the same.
STATEMENT = re.compile(r"[。！？]\Z|：|:(?!//|\d\d)")
DIGITS = re.compile(r"\d+")

SLACK = 3  # columns by which full lines differ: a mark may hang over the edge
RAGGED = 0.15  # of its width, by which a line may fall short as well if it stops in mid-sentence
MIN_WIDTH = 24  # columns; shorter lines are often as long as each other by chance

# These stay strings until they are used, since their wide ranges are slow to compile.
SPACELESS = f"[{WIDE}“”‘’…—]"
SPACES = " \xa0\u3000"
SPACED_PAIR = f"(?<=[{HAN}])[{SPACES}](?=[{HAN}])"
CLOSE_PAIR = f"[{HAN}](?=[{HAN}])"
# A lone space beside a wide character, or between two characters that stand alone.
OCR_SPACE = rf"""(?x) (?<=\S) [{SPACES}] (?=\S)
    (?: (?<=[{WIDE}].) | (?=[{WIDE}]) | (?<!\S\S.) (?!\S\S) )"""
MIN_SPACED_RATIO = 4  # to the pairs with no space; in text that is cut into words it is under 2


def columns(text: str) -> int:
    """Its width, where a Chinese character takes two columns and three bytes."""
    return (len(text) + len(text.encode(errors="replace"))) // 2


def usual_edge(ends: Iterable[float], slack: float) -> tuple[int, float]:
    """Where the most lines end, give or take `slack`, and their share of all."""
    counts = Counter(map(round, ends))
    near = {end: sum(counts[end - i] for i in range(round(slack) + 1)) for end in counts}
    edge = max(near, key=near.__getitem__, default=0)
    return edge, near.get(edge, 0) / max(counts.total(), 1)


def first_unbreakable(line: str) -> str:
    """What had to fit on the line before, had this one been its continuation."""
    return found[0] if (found := UNBREAKABLE.match(line)) else ""


def joint(line: str, following: str) -> str:
    """What a line break inside a paragraph stands for: nothing in Chinese, and else a space."""
    is_spaceless = line.endswith(("-", SOFT_HYPHEN)) or re.search(
        SPACELESS, line[-1:] + following[:1]
    )
    return "" if is_spaceless else " "


def without_numbers(line: str) -> str:
    """A running head is the same on each page, but for the page's number."""
    return DIGITS.sub("0", "".join(line.split()))


def is_spaced_out(text: str, pairs: int = 8) -> bool:
    """Whether there is a space after every character, as OCR gives, or a widely justified line."""
    if sum(map(text.count, SPACES)) < max(pairs, len(text) // 8):
        return False
    spaced = len(re.findall(SPACED_PAIR, text))
    return spaced >= pairs and spaced >= MIN_SPACED_RATIO * len(re.findall(CLOSE_PAIR, text))


def close_up(line: str) -> str:
    return re.sub(OCR_SPACE, "", line).replace("   ", " ")


def close_up_if_spaced(line: str, pairs: int = 4) -> str:
    return close_up(line) if is_spaced_out(line, pairs) else line
