"""Finds the spellings that are one word."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping
from functools import cache

import numpy as np

from fastseg._core.dictionary import builtin
from fastseg._grammar.classes import words_of
from fastseg._methods.terms.candidates import CODE_POINTS
from fastseg._methods.terms.phrases import FIXED
from fastseg._wordlists.stopwords import built_in
from fastseg.analyzer import Analyzer
from fastseg.tokenizer import Tokenizer

# A space, dot or hyphen inside a word. Between digits it counts: v1.0 is not v10.
SEPARATOR = re.compile(r"(?<=[^\W\d])[ .-](?=\w)|(?<=\d)[ .-](?=[^\W\d])")
REPEATED = re.compile(r"([^\x00-\x7f])\1+|([a-zA-Z])\2\2+")  # but cc and ii are words of their own
LONGEST_RUN = 100
COMMON = 400  # a dictionary frequency from which a word, such as 最好, is not merged with 好
BETWEEN = words_of("adverb", "extent") - {"再", "最", "更"}  # but 不再 is not 不
DEGREE = "|".join(sorted((word for word in BETWEEN if not word.isascii()), reverse=True))
NEGATED = re.compile(rf"并?(?:(不)(?:[是算]?(?:{DEGREE})+|([够算]))?|(没)有?(?:{DEGREE})*)(.+)")
ENGLISH_DEGREE = re.compile(r"(?<=not|n't)(?: (?:very|too|so|really|quite))+(?= )")

ASCII = re.compile(r"[!-~][ -~]*.?")  # a run of it, with the next character, which may be a unit
# Latin words with spaces between. A number that numbers an item or has a unit isn't one of them.
PHRASE = re.compile(r"[a-zA-Z]+(?: [a-zA-Z]+)*(?: \d+(?![\d.、)）:：%+~年个天-]))?")
LONGEST_PHRASE = 3  # words
MIN_LETTERS = 4
MIN_UNSPACED = 0.1  # a spelling without spaces that is rarer than this is a slip, as htmlcss
# Chinese characters with a space after each, as people type for emphasis.
SPREAD = re.compile(r"(?<![一-鿿])[一-鿿](?:[ \u3000]{1,8}[一-鿿](?![一-鿿]))+")
MIN_SPREAD, LONGEST_SPREAD = 3, 8  # uses; characters
# Letters and digits, and the two characters after them.
# It looks behind only after its first letter, since a search for that alone is quick.
CODE = re.compile(r"([a-zA-Z](?<![a-zA-Z0-9].)[a-zA-Z]*[0-9]+)(?=([一-鿿]?)(.?))")
MIN_CODES = 5  # uses
UNACHIEVED = re.compile("没[^有]到")


def spread_words(texts: Iterable[str]) -> dict[str, str]:
    """Each spelling such as 欢 迎 回 家 that recurs, and the same without its spaces."""
    typed = SPREAD.findall("\n".join(text for text in texts if " " in text or "\u3000" in text))
    plain = {spelling: "".join(spelling.split()) for spelling in typed}
    uses = Counter(map(plain.__getitem__, typed))
    return {
        spelling.replace("\u3000", " "): word
        for spelling, word in sorted(plain.items())
        if uses[word] >= MIN_SPREAD
        and len(word) <= LONGEST_SPREAD
        and (len(word) > 2 or builtin.words().frequency(word))  # 好 快 is two words
    }


def coded_names(text: str) -> list[str]:
    """The codes that nearly always have one character after them, with it: K9县, but not G20峰."""
    codes = [(code.lower(), char, after) for code, char, after in CODE.findall(text)]
    uses = Counter(code for code, _, _ in codes)
    pairs = Counter((code, char) for code, char, _ in codes if char and char not in built_in("zh"))
    triples = Counter(codes).items()
    longer = {code for (code, _, after), n in triples if after.isalpha() and 2 * n > uses[code]}
    return sorted(
        code + char
        for (code, char), n in pairs.items()
        if n >= max(MIN_CODES, FIXED * uses[code]) and code not in longer
    )


def torn_denials(text: str) -> list[str]:
    """Those that start with a word of another sense: 没收到 is not 没收, to confiscate."""
    known = builtin.words().frequency
    return sorted(x for x in set(UNACHIEVED.findall(text)) if known(x[:2]) and known(x[1:]))


def runs_in(text: str) -> list[str]:
    """The runs of three or more of one Han character, which a cut would break up at random."""
    codes = np.frombuffer(text.encode(*CODE_POINTS), np.uint32)
    is_third = (codes[2:] == codes[1:-1]) & (codes[2:] == codes[:-2])
    edges = np.flatnonzero(np.diff(is_third, prepend=False, append=False)).reshape(-1, 2)
    runs = {text[start : end + 2] for start, end in edges.tolist() if end - start < LONGEST_RUN}
    return sorted(run for run in runs if "一" <= run[0] <= "鿿")


def spaced_spellings(text: str, counts: Mapping[str, int], stop_words: Container[str]) -> list[str]:
    """The phrases, such as spring boot, that the counted words also spell as one."""
    unspaced: Counter[str] = Counter()
    for word, count in counts.items():
        if word.isascii() and len(word) >= MIN_LETTERS:
            unspaced[SEPARATOR.sub("", word).lower()] += count
    spaced: Counter[str] = Counter()
    for phrase, count in Counter(PHRASE.findall(text) if unspaced else ()).items():
        words = phrase.lower().split()
        for start in range(len(words) - 1):
            for end in range(start + 2, min(start + LONGEST_PHRASE, len(words)) + 1):
                some = words[start:end]
                if "".join(some) in unspaced and not any(word in stop_words for word in some):
                    spaced[" ".join(some)] += count
    return sorted(
        phrase
        for phrase, count in spaced.items()
        if unspaced[phrase.replace(" ", "")] >= min(count / 2, 1 + MIN_UNSPACED * count)
    )


def variants(counts: Mapping[str, int], chosen: Container[str], negation: bool) -> dict[str, str]:
    """Each variant, and the spelling that it counts as.

    That is one that the user has `chosen`, or else a bare adjective, or else the commonest.
    """
    alike: defaultdict[str, list[str]] = defaultdict(list)
    for word in counts:
        if (plain := _plain(word, negation)) != word:
            alike[plain].append(word)
    found = {}
    for plain, spellings in alike.items():
        spellings += [plain] * (plain in counts and _plain(plain, negation) == plain)
        usual = min(spellings, key=lambda w: (w not in chosen, len(w) > 1, -counts[w], w))
        others = (word for word in spellings if word != usual and word not in chosen)
        found.update(dict.fromkeys(others, usual))
    return found


def _plain(word: str, negation: bool) -> str:
    """What all the spellings of a word have in common."""
    if len(word) == 2 and word[0] in words_of("degree") and _is_intensified(word):
        return word[1]
    if word[0] == word[-1] and (run := REPEATED.fullmatch(word)):
        return word[0] * (2 if run[1] else 3)
    if negation and word[0] in "不没并" and (negated := NEGATED.fullmatch(word)):
        plain_not, enough, has_not, head = negated.groups()
        if not enough or len(head) > 1 or _is_adjective(head):  # 不够吃 is not 不吃
            word = (plain_not or has_not) + head
    # A name or a tag is spelled only one way, and i.e is not ie.
    if word.isalnum() or word[0] in "@#[" or len(word) <= 3:
        return word
    return SEPARATOR.sub("", ENGLISH_DEGREE.sub("", word) if negation else word)


def _is_intensified(word: str) -> bool:
    """Whether it is an adverb of degree that the cut left glued to an adjective."""
    adverb, head = word[0], word[1]
    frequency = builtin.words().frequency(word) or 0
    if head not in words_of("adjective"):
        return not frequency and _is_adjective(head)
    return word not in words_of("quantity") if adverb == "很" else frequency < COMMON


def _is_adjective(char: str) -> bool:
    return char in words_of("adjective") or _tagger().tag(f"很{char}")[-1] == (char, "a")


@cache
def _tagger() -> Analyzer:
    return Analyzer(Tokenizer(), keep=["很"], keep_inside=True)
