"""Makes the "general" model again, bit for bit, from a folder of model-labelled text.

    python tools/train_general.py FOLDER [OUTPUT]

docs/models.md lists the folder's files. Where the teacher's cut has a word that the dictionary
lacks and the dictionary has a better reading, the label is corrected before training.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import fastseg
from fastseg._core.dictionary import builtin
from fastseg._core.sections import FOLDER
from fastseg._files.segmented import read_sentences

WORD_LIST = "dictionary_words.txt"  # the teacher's cut of each word by itself

# The teacher glues marks, Latin words and measures to their neighbours at random. These stay
# together: dates and times, numbers, and names with a dot.
PIECES = re.compile(
    r"[0-9]+(?:年代|世纪|[年月日号时点])$|第?[0-9.%]+[多余十百千万亿]*|[0-9A-Za-z.%]+|[·〇○\u3400-\u9fff]+|."
)
HAN = re.compile("[\u4e00-\u9fff]+")
NUMBER = re.compile("[零一二三四五六七八九十百千万亿]{2}")  # the dictionary cuts these badly
FUNCTION_WORDS = set("的了是在和与或也都不很就我你他这")
FUNCTION_TAGS = ("p", "c", "d", "r")  # prepositions, conjunctions, adverbs and pronouns
NAME_TAG = "nr"

RARE, COMMON = 10, 5000  # frequencies in the dictionary

ENTRIES = [entry for entry in builtin.words().entries() if entry[1]]
TAGS = {word: tag or "" for word, _, tag in ENTRIES}
FREQUENCIES = Counter({word: frequency or 0 for word, frequency, _ in ENTRIES})


def aligned(words: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """The teacher's words and the route's, between each two cuts on which they agree."""
    route = iter(fastseg.lcut("".join(words), HMM=False))
    taught, routed, lead = [], [], 0
    for word in words:
        taught.append(word)
        lead += len(word)
        while lead > 0:
            routed.append(next(route))
            lead -= len(routed[-1])
        if lead == 0:
            yield taught, routed
            taught, routed = [], []


def is_mistaken(taught: list[str], routed: list[str]) -> bool:
    text = "".join(taught)
    if taught == routed or not HAN.fullmatch(text) or NUMBER.search(text):
        return False
    rarest = min((FREQUENCIES[word] for word in taught if len(word) > 1), default=COMMON)
    if len(taught) > 1:  # it tears a word, as in 红油豆/瓣酱, or else it has another standard
        return rarest < (RARE if len(routed) > 1 else 1)
    if text in TAGS:
        return False
    first, *rest = routed
    if any(len(word) > 1 for word in rest):  # 学机器, but not a name such as 陈光荣
        return not (len(text) == 3 and TAGS.get(first) == NAME_TAG)
    return (  # a new word such as 迭代器 or 食材, but not 应当商, 好的 or 句话
        (len(first) > 1 and TAGS[first].startswith(FUNCTION_TAGS))
        or not FUNCTION_WORDS.isdisjoint(routed)
        or (len(text) == 2 and min(FREQUENCIES[char] for char in text) > COMMON)
    )


def corrected(words: list[str], cuts_of_words: dict[str, list[str]]) -> list[str]:
    """A word of the route's goes in as the teacher cuts it by itself, to keep to one standard."""
    result = []
    pieces = [each for word in words for each in ([word] if word in TAGS else PIECES.findall(word))]
    for taught, routed in aligned(pieces):
        if not is_mistaken(taught, routed):
            result += taught
        else:
            result += [piece for word in routed for piece in cuts_of_words.get(word, [word])]
    return result


def years() -> Iterator[list[str]]:
    """Such as 二〇二四年, which the folder's text happens to lack."""
    for zero in "〇○":
        digits = str.maketrans("0123456789", f"{zero}一二三四五六七八九")
        yield from ([f"{year}年".translate(digits)] for year in range(1900, 2100))


def main(folder: str, output: str = f"{FOLDER}/general.model") -> None:
    sentences = [corrected(words, {}) for words in read_sentences(Path(folder, WORD_LIST), "utf-8")]
    cuts_of_words = {"".join(words): words for words in sentences}
    for path in sorted(Path(folder).glob("*.txt")):
        if path.name != WORD_LIST:
            sentences += [corrected(each, cuts_of_words) for each in read_sentences(path, "utf-8")]
    model = fastseg.train([*sentences, *years()], pruning=2.5)
    model.save(output)
    print(model)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else sys.exit(__doc__)
