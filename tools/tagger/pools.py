"""The names and the ordinary words that are swapped into sentences."""
# ruff: noqa: SIM905

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from labels import (
    ALL_TITLES,
    BODY_ENDINGS,
    DICTIONARY,
    DOUBTFUL,
    NAME_SHAPE,
    NAMES,
    ORGANIZATION,
    PERSON,
    PLACE,
    Sentence,
    frequency_of,
    lines_of,
    tag_of,
)

# How the names of organizations end.
FIRMS = "公司 有限公司 股份有限公司 有限责任公司 集团 集团公司 总公司 厂".split()
BODIES = "局 厅 委员会 协会 学会 研究所 研究院 学院 大学 中心 医院 银行 办公室 管理局".split()
LOCAL_BODIES = "人民政府 大学 医院 中学 小学 法院 检察院 公安局 派出所 电视台 政府 委".split()
NATIONAL_BODIES = (
    "队 队 男队 女队 女篮 男足 女排 国家队 代表团 国会 议会 大使馆 央行 通讯社".split()
)
UNITS = "部 部 处 系 局 分公司 分行 党委".split()

DOUBTS = (ORGANIZATION, DOUBTFUL)
USUAL = 8  # names, that have a character in a certain part


class People:
    def __init__(self, folder: Path, sentences: list[Sentence]) -> None:
        ancient, famous = _listed(folder, "ancient_names"), _listed(folder, "thuocl_people")
        initials = Counter(name[0] for name in ancient if len(name) == 3)
        self.surnames = {char for char, count in initials.items() if count >= 12}
        sounds = Counter("".join(_in_dictionary("nrt")))
        self.foreign = [
            name
            for name in famous + _labelled(sentences, PERSON) + _in_dictionary("nrt")
            if len(name) > 1 and all(sounds[char] >= USUAL for char in name.replace("·", ""))
        ]
        self.japanese = [name for name in _listed(folder, "japanese_names") if len(name) in (4, 5)]
        self.famous, self.ancient = self._chinese(famous), self._chinese(ancient)
        given = Counter(char for name in self.famous + self.ancient for char in name[1:])
        self.modern = [
            name
            for name in self._chinese(famous + _in_dictionary("nr", "nrfg"))
            if all(given[char] >= USUAL for char in name[1:])
        ]
        self.known = {*famous, *self.foreign}
        self.common = _by_frequency(self.known)
        # The dictionary has some names together with the word after them, as 某某曰 and 王先生.
        last = Counter(name[-1] for name in self.famous)
        with_verbs = _by_frequency(
            word
            for word in _in_dictionary(PERSON)
            if last[word[-1]] < 2
            and tag_of(word[-1]) in ("v", "d", "p")
            and tag_of(word[:-1]).startswith(PERSON)
        )
        titled = _by_frequency(name + title for name in self.surnames for title in ALL_TITLES)
        self.glued = [(word[:-1], word[-1]) for word in with_verbs if word not in self.known]
        self.titled = [(word[0], word[1:]) for word in titled]

    def _chinese(self, names: list[str]) -> list[str]:
        short = (name for name in names if len(name) in (2, 3) and name[0] in self.surnames)
        return sorted(set(short) - set(self.foreign))


class Places:
    def __init__(self, folder: Path, sentences: list[Sentence]) -> None:
        self.divisions, self.abroad = _listed(folder, "divisions"), _listed(folder, "cldr_places")
        self.regions = [name for name in self.divisions if name.endswith(("省", "市", "县"))]
        self.met = [word for each in sentences for word, tag in each if tag == PLACE and word[1:]]
        endings = Counter(name[-1] for name in set(self.met))
        self.others = [name for name in _in_dictionary(PLACE) if endings[name[-1]] >= 2 * USUAL]
        short = (name[:-1] for name in self.regions if len(name) > 2)
        self.known = {*short, *self.regions, *self.abroad}
        self.common, self.countries = _by_frequency(self.known), _by_frequency(self.abroad)


class Organizations:
    def __init__(self, folder: Path, sentences: list[Sentence], places: Places) -> None:
        self.listed, self.met = _in_dictionary(ORGANIZATION), _labelled(sentences, ORGANIZATION)
        # The dictionary has ordinary words among these too, which the text shows up.
        others = {word for each in sentences for word, tag in each if tag not in DOUBTS}
        short = (word for word in DICTIONARY if tag_of(word) == "j" and word[-1] in "委协航钢")
        local = (place + ending for place in (*places.known, *"省市县区") for ending in "队委")
        self.common = _by_frequency({*self.listed, *self.met, *short, *local} - others)
        self.ministries = [name for name in self.common if len(name) < 5 and name.endswith("部")]
        self.brands = [name for name in _listed(folder, "companies") if len(name) <= 4]
        self.trades = [
            word
            for name in self.listed + self.met
            for word in re.findall(f"(..)(?:{'|'.join(FIRMS + BODIES)})$", name)
            if tag_of(word) in ("n", "vn", "v", "j")
        ]


class Pools:
    def __init__(self, folder: Path, sentences: list[Sentence], impersonal: list[Sentence]) -> None:
        self.people, self.places = People(folder, sentences), Places(folder, sentences)
        self.organizations = Organizations(folder, sentences, self.places)
        labelled = (_labelled(sentences, kind) for kind in NAMES)
        names = self.people.known.union(self.places.known, self.organizations.common, *labelled)
        seen = {word for each in sentences for word, tag in each if tag != DOUBTFUL}
        seen |= {word for each in impersonal for word, _ in each if len(word) == 2}
        unnamed = DICTIONARY.keys() - names
        # The dictionary has these as people, and they are also the ends of full names.
        given = {name[1:] for name in self.people.modern if len(name) == 3} - seen
        self.given_names = _by_frequency(name for name in given if tag_of(name).startswith(PERSON))
        self.ordinary = _by_frequency(word for word in unnamed if _seems_ordinary(word, seen))
        self.lookalikes = [
            word
            for word in self.ordinary
            if tag_of(word).startswith(NAMES) or word[0] in self.people.surnames
        ]


def _seems_ordinary(word: str, seen: set[str]) -> bool:
    """What the dictionary takes for a name is none if the text has it otherwise, as it has 明白."""
    if len(word) < 2 or word[2:].endswith(BODY_ENDINGS) or not NAME_SHAPE.fullmatch(word):
        return False
    if tag_of(word).startswith((PERSON, PLACE)):
        return word in seen
    return not tag_of(word).startswith((ORGANIZATION, "j")) or (len(word) == 2 and word in seen)


def _listed(folder: Path, name: str) -> list[str]:
    return [line for line in lines_of(folder / f"{name}.txt") if NAME_SHAPE.fullmatch(line)]


def _labelled(sentences: list[Sentence], kind: str) -> list[str]:
    return sorted({word for sentence in sentences for word, tag in sentence if tag == kind})


def _in_dictionary(*tags: str) -> list[str]:
    """Of three characters or more, since the shorter ones are often mistagged."""
    words = (word for word, (_, tag) in DICTIONARY.items() if tag in tags)
    return sorted(word for word in words if len(word) > 2 and NAME_SHAPE.fullmatch(word))


def _by_frequency(words: Iterable[str]) -> list[str]:
    """Those that the dictionary has, each repeated by the square of its frequency's digits."""
    known = sorted(word for word in words if word in DICTIONARY)
    return [word for word in known for _ in range(len(str(frequency_of(word))) ** 2)]
