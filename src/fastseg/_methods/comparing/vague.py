"""Which words say too little by themselves to take a row, by how a sample uses them."""

import re
from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from fastseg._core.dictionary import builtin
from fastseg._core.normalizing import fold
from fastseg._grammar.classes import words_of
from fastseg._methods.comparing.evidence import Found
from fastseg._methods.terms.grammar import is_latin
from fastseg._methods.terms.phrases import FIXED, NOUNS
from fastseg._methods.terms.tags import Tags
from fastseg._wordlists.stopwords import built_in
from fastseg.analyzer import Analyzer
from fastseg.counts import WordCounter

# Adverbs, measure words, pronouns, prepositions, conjunctions, particles and words of position
GRAMMATICAL = frozenset({"d", "q", "r", "p", "c", "u", "y", "f"})
DATE = re.compile(
    r"(?:[\d〇○零一二三四五六七八九十]+(?:年代?|月份?|[日号点时]))+"
    r"|[年月日]|[本上下][年月周期次]|[年月][初末底内]"
)
LABEL = re.compile(r"(?<![一-鿿])([一-鿿]{2,6}) ?[:：]")
REPLY = re.compile(r"(回[复覆復]) ?(@[^\s:：@]{1,30})[:：]")  # which Weibo puts before a comment
MASKED_NAME = re.compile(r".某+")
NEGATED = re.compile(r"(?:不|没有?)(.+)")
GRADED = 0.1  # a word that follows an adverb of degree in this share of its uses is a quality
FREE = 0.2  # a character that stands by itself in less than this share of its uses is a fragment
MOSTLY = 0.5  # the share of its uses that tells what a word is: a noun, a unit or a conjunction
CONTRAST = 3  # a word of one character must be so many times as common here as elsewhere
MAJOR = 0.1  # a word that is in this share of a group's texts is no everyday word,
PECULIAR = 10  # nor is one that is so many times as common here as elsewhere,
COMMONER = 12  # or so many times as common as in the dictionary
LEADING_USE = 0.05  # what a use counts for, if another word follows


class VagueWords(Collection[str]):
    """The `labels`, and those of the sample's `words` that are vague, unless the user has `chosen`
    them or put them in the dictionary. Few are asked about, so each is judged only then.
    """

    def __init__(
        self,
        words: Collection[str],
        labels: Collection[str],
        tags: Tags,
        analyzer: Analyzer,
        chosen: Container[str],
    ) -> None:
        self._words, self._labels, self._tags = words, labels, tags
        self._analyzer, self._chosen = analyzer, chosen

    def __contains__(self, word: Any) -> bool:
        keeps_numbers = self._analyzer.options.numbers
        says_little = word in self._words and (
            is_vague(word, self._tags, keeps_numbers) or _is_unit(word, self._tags)
        )
        return (says_little or word in self._labels) and not self._is_wanted(word)

    def __iter__(self) -> Iterator[str]:
        return filter(self.__contains__, {*self._words, *self._labels})

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def faint_in(self, rows: Iterable[Found], uses: WordCounter) -> set[str]:
        """The words of a group's list that tell little of it, given the `uses` in its sample."""
        total = max(uses.total(), 1)

        def is_faint(word: str, share: float, elsewhere: float) -> bool:
            if _is_character(word) and share < CONTRAST * elsewhere:
                return True  # 大 is said of many things, and the opinions tell of which
            stands_out = share >= min(MAJOR, PECULIAR * elsewhere)
            return not stands_out and self._is_everyday(word, uses[word] / total)

        faint = (word for word, _, *shares in rows if is_faint(word, *shares))
        return {word for word in faint if not self._is_wanted(word)}

    def _is_everyday(self, word: str, rate: float) -> bool:
        """Whether any text might use it about as often. A noun names a topic even so. Where another
        word follows, as in 值得推荐, that one has the news, so the use counts for little.
        """
        tags = self._tags
        if word not in self._words or is_latin(word):
            return False
        if len(word) > 1 and tags.uses(word, NOUNS) >= MOSTLY * tags.uses(word):
            return False
        usual = (builtin.words().frequency(fold(word)) or 0) / builtin.words().total
        leading = tags.places(word).leading
        return 0 < rate * (1 - leading + LEADING_USE * leading) < COMMONER * usual

    def _is_wanted(self, word: str) -> bool:
        with self._analyzer._dictionary.reading() as dictionary:
            return word in self._chosen or any(map(dictionary.user.frequency, (word, fold(word))))


def form_labels(texts: Iterable[str], having: Mapping[str, int], tags: Tags) -> set[str]:
    """The words that nearly always stand alone before a colon, as 岗位职责 does in a form and
    回复@小明 in a reply. `having` has the number of texts with each word.
    A speaker's name is no label.
    """
    labelled = (
        {*LABEL.findall(text), *map(str.lower, chain(*REPLY.findall(text)))}
        for text in texts
        if ":" in text or "：" in text
    )
    return {
        word
        for word, count in Counter(chain.from_iterable(labelled)).items()
        if count >= FIXED * having.get(word, 0) > 0 and word not in tags.names
    }


def masked_names(words: Iterable[str]) -> set[str]:
    """王某 is another person in each text."""
    return set(filter(MASKED_NAME.fullmatch, words))


def is_vague(word: str, tags: Tags, keeps_numbers: bool = False) -> bool:
    tag, places = tags.usual(word), tags.places(word)
    word = fold(word)  # the lists are in simplified characters
    if tag == "m" or DATE.fullmatch(word):
        return not keeps_numbers
    if len(word) > 1 and word in words_of("grammar", "ending", "emphasis") and tag != "a":
        return True
    if tag is None:
        return _negates_nothing(word)
    if tag in ("eng", "x"):
        return False
    if len(word) > 1:
        return (
            tag in GRAMMATICAL
            or word[0] == "之"  # as in 之旅, the end of something longer
            or word in words_of("ease", "habitual")  # what follows 容易 or 严重 is the news
            or (word in words_of("turn", "linking") and places.first >= MOSTLY)
            or (word in words_of("vague") and (places.graded < GRADED or tag[0] != "a"))
        )
    if places.graded >= GRADED or (word in words_of("adjective") and tag != "d"):
        return False
    # A verb says little without its object.
    return tag[0] not in "na" or places.free < FREE or word in words_of("vague")


def _is_unit(word: str, tags: Tags) -> bool:
    """As in 2.0t and 5星. Other words may be news even so, as in 订单123退款 or 1脏2乱."""
    return (
        len(word) == 1 and word not in words_of("adjective") and tags.places(word).counted >= MOSTLY
    )


def _is_character(word: str) -> bool:
    return len(word) == 1 and word.isalpha() and not is_latin(word)


def _negates_nothing(word: str) -> bool:
    """As 不给 and 不知道 do. Other verbs are news once negated, as in 不支持, and so is 没到."""
    if not (negated := NEGATED.fullmatch(word)):
        return False
    head = negated[1]
    return word in words_of("unreal") or (
        head in built_in("zh") and head not in words_of("complement")
    )
