"""Reads the model-labelled text, and corrects or doubts the labels that the teachers got wrong."""
# ruff: noqa: SIM905

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from fastseg._core.dictionary import builtin
from fastseg._core.normalizing import fold_listed

Word = tuple[str, str]  # and its tag
Sentence = list[Word]

PERSON, PLACE, ORGANIZATION = NAMES = ("nr", "ns", "nt")
DOUBTFUL = "?"  # in place of a tag: it may be anything
NO_PERSON = "-"  # or anything but a person
NO_NAME = "."  # or anything but a name

DICTIONARY = {
    word: (frequency, tag or "") for word, frequency, tag in builtin.words().entries() if frequency
}
NAME_SHAPE = re.compile("[\u4e00-\u9fd5]+(?:·[\u4e00-\u9fd5]+)*")
DIVISION = re.compile(".{2,}?(?:省|自治区|(?<!城)市|(?<=...)州|县|区)(?=..)|.+")

GOVERNMENT = re.compile("(.+)(?<![省市县区州镇乡])政府")

BODY_ENDINGS = (
    *"局厅队团厂党委社院部",
    "公司",
    "银行",
    "大学",
    "协会",
    "议会",
    "国会",
    "委员会",
    "组织",
    "中心",
)
CLOSED_TAGS = tuple("xupcdrqmfyt")

# The teachers often take these for a part of the name before them.
OLD_TITLES = """
    老爷 太爷 大爷 二爷 三爷 少爷 师爷 总爷 老爹 大人 中堂 道台 观察 知县 尚书 军机 统领
    抚院 抚台 制台 太守 中丞 乡绅 进士 公子 太太 奶奶 夫人 姑娘 将军 和尚 相公 老先生 先生
    小姐
""".split()
TITLES = """
    先生 小姐 女士 同志 同学 老师 教授 博士 医生 大夫 师傅 律师 警官 书记 主任 局长 市长
    县长 校长 院长 部长 处长 队长 经理 老板 主席 总理 总统 导演 教练 阿姨 叔叔 大哥 大姐
    哥哥 姐姐 爷爷 奶奶
""".split()
ALL_TITLES = OLD_TITLES + TITLES
TITLED = re.compile(f"(.+?)({'|'.join(ALL_TITLES)}|们|之子)")


def frequency_of(word: str) -> int:
    return DICTIONARY.get(word, (0, ""))[0]


def tag_of(word: str) -> str:
    return DICTIONARY.get(word, (0, ""))[1]


def lines_of(path: Path) -> list[str]:
    return fold_listed(path.read_text("utf-8")).splitlines()


def tagged_sentences(path: Path) -> list[Sentence]:
    sentences = [
        [word for item in line.split() for word in _divided(*item.rpartition("/")[::2])]
        for line in lines_of(path)
    ]
    return [_with_whole_bodies(_without_bare_surnames(each)) for each in _consistent(sentences)]


def impersonal_sentences(path: Path) -> list[Sentence]:
    """Of cut text that next to never names a person, such as recipes and laws."""
    return [[(word, NO_PERSON) for word in line.split()] for line in lines_of(path)]


def _divided(word: str, tag: str) -> Iterator[Word]:
    """A title is no part of a name, and each division in an address is a place."""
    if tag in NAMES and not NAME_SHAPE.fullmatch(word):
        yield word, DOUBTFUL
    elif tag in NAMES and (titled := TITLED.fullmatch(word)):
        yield titled[1], PERSON if tag == PERSON else DOUBTFUL
        yield titled[2], "n"
    elif tag == ORGANIZATION and (country := GOVERNMENT.fullmatch(word)):
        yield from (
            ((country[1], PLACE), ("政府", "n"))
            if tag_of(country[1]) == PLACE
            else [(word, DOUBTFUL)]
        )
    elif tag == PLACE and word not in DICTIONARY:
        yield from ((part, PLACE) for part in DIVISION.findall(word))
    elif word:
        yield word, tag


def _without_bare_surnames(sentence: Sentence) -> Sentence:
    """Without a title after it, one character is too often an ordinary word."""
    following = [word for word, _ in sentence[1:]] + [""]
    return [
        (word, DOUBTFUL if tag == PERSON and len(word) == 1 and after not in ALL_TITLES else tag)
        for (word, tag), after in zip(sentence, following, strict=True)
    ]


def _with_whole_bodies(sentence: Sentence) -> Sentence:
    """A place is part of the organization after it. The teachers often miss those, as 日本国会."""
    words: Sentence = []
    for word, tag in sentence:
        if tag == ORGANIZATION and words and words[-1][1] == PLACE:
            word = words.pop()[0] + word
        elif tag == "n" and word.endswith(BODY_ENDINGS):
            is_modified = words and words[-1][1] not in CLOSED_TAGS
            tag = DOUBTFUL if is_modified else tag
            for back in range(1, min(len(words), 3) + 1):
                if words[-back][1] in CLOSED_TAGS:
                    break
                words[-back] = (words[-back][0], DOUBTFUL)
        words.append((word, tag))
    return words


def _consistent(sentences: list[Sentence]) -> list[Sentence]:
    """Judges each label by the word's other uses in the same file."""
    uses = Counter(word for sentence in sentences for word in sentence)
    totals = Counter(word for sentence in sentences for word, _ in sentence)
    endings = Counter((word[-1], tag) for word, tag in uses if tag in NAMES)

    def judged(word: str, tag: str) -> str:
        as_name = sum(uses[word, kind] for kind in NAMES)
        usual = max(NAMES, key=lambda kind: uses[word, kind])
        frequency, listed = frequency_of(word), tag_of(word)
        if len(word) > 1 and uses[word, usual] >= 3 and as_name > totals[word] / 2:
            return usual
        if tag not in NAMES:
            is_often_name = len(word) > 1 and as_name > totals[word] / 10
            return DOUBTFUL if is_often_name else tag
        if listed.startswith(tag) or listed == "nrt":
            return tag
        if len(word) > 1 and frequency and not listed.startswith((*NAMES, "j", "nz")):
            return DOUBTFUL
        if tag != PERSON and endings[word[-1], tag] < 10:
            return DOUBTFUL
        if tag == PERSON and endings[word[-1], PLACE] > 3 * endings[word[-1], PERSON]:
            return DOUBTFUL
        return tag

    tags = {word: judged(*word) for word in uses}
    return [[(word[0], tags[word]) for word in sentence] for sentence in sentences]
