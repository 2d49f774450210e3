"""Copies of sentences with other names swapped in, so that the tagger learns what names are like
and where they stand, and not only which ones the text has.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import TypeVar

from labels import (
    DICTIONARY,
    NAME_SHAPE,
    NAMES,
    NO_NAME,
    ORGANIZATION,
    PERSON,
    PLACE,
    TITLES,
    Sentence,
    lines_of,
    names_in,
)

T = TypeVar("T")

PRONOUNS = {"他": 0.6, "她": 0.6, "你": 0.15, "我": 0.1}  # the chance that a name takes its place
NEG = 0.15
ABBREVIATIONS = "中中中中美美美日日英法德俄苏韩朝印巴伊欧亚非港澳台京沪粤"
FIRMS = ["公司", "有限公司", "股份有限公司", "有限责任公司", "集团", "集团公司", "总公司", "厂"]
BODIES = [
    "局",
    "厅",
    "委员会",
    "协会",
    "学会",
    "研究所",
    "研究院",
    "学院",
    "大学",
    "中心",
    "医院",
    "银行",
    "办公室",
    "管理局",
]
LOCAL_BODIES = [
    "人民政府",
    "大学",
    "医院",
    "中学",
    "小学",
    "法院",
    "检察院",
    "公安局",
    "派出所",
    "电视台",
    "政府",
    "委",
]
NATIONAL_BODIES = [
    "队",
    "队",
    "国家队",
    "代表团",
    "国会",
    "议会",
    "大使馆",
    "外交部",
    "国防部",
    "财政部",
    "央行",
    "通讯社",
]


def by_frequency(words: Iterable[str]) -> list[str]:
    """The dictionary's words among these, each as many times as its frequency has digits, squared."""
    known = sorted(word for word in words if word in DICTIONARY)
    return [word for word in known for _ in range(len(str(DICTIONARY[word][0])) ** 2)]


class Swapper:
    def __init__(self, folder: Path, sentences: list[Sentence]) -> None:
        def listed(name: str) -> list[str]:
            return [line for line in lines_of(folder / f"{name}.txt") if NAME_SHAPE.fullmatch(line)]

        def in_dictionary(*tags: str) -> list[str]:
            words = (word for word, (_, tag) in DICTIONARY.items() if tag in tags)
            return sorted(word for word in words if len(word) > 2 and NAME_SHAPE.fullmatch(word))

        self.random = Random(0).random  # the one method that is the same in every Python
        ancient, famous = listed("ancient_names"), listed("thuocl_people")
        initials = Counter(name[0] for name in ancient if len(name) == 3)
        self.surnames = {char for char, count in initials.items() if count >= 12}
        sounds = Counter("".join(in_dictionary("nrt")))
        foreign = [
            name
            for name in famous + names_in(sentences, PERSON) + in_dictionary("nrt")
            if len(name) > 1 and all(sounds[char] >= 8 for char in name.replace("·", ""))
        ]
        self.foreign = foreign

        def chinese(names: list[str]) -> list[str]:
            short = (name for name in names if len(name) in (2, 3) and name[0] in self.surnames)
            return sorted(set(short) - set(foreign))

        given = Counter(char for name in chinese(famous + ancient) for char in name[1:])
        modern = chinese(famous + in_dictionary("nr", "nrfg"))
        self.modern = [name for name in modern if all(given[char] >= 8 for char in name[1:])]
        self.famous, self.ancient = chinese(famous), chinese(ancient)
        self.japanese = [name for name in listed("japanese_names") if len(name) in (4, 5)]
        self.divisions, self.abroad = listed("divisions"), listed("cldr_places")
        self.regions = [name for name in self.divisions if name.endswith(tuple("省市县"))]
        self.places = in_dictionary("ns")
        self.met_places = [w for each in sentences for w, tag in each if tag == PLACE and w[1:]]
        short = {name[:-1] for name in self.regions} | {*self.regions, *self.abroad}
        self.known_places = by_frequency(name for name in short if len(name) > 1)
        self.known_countries = by_frequency(self.abroad)
        self.known_people = by_frequency({*famous, *foreign})
        known = {*short, *famous, *foreign}.union(*(names_in(sentences, kind) for kind in NAMES))
        self.ordinary = by_frequency(
            word
            for word, (frequency, tag) in DICTIONARY.items()
            if len(word) > 1
            and word not in known
            and NAME_SHAPE.fullmatch(word)
            and (not tag.startswith((*NAMES, "j")) or (len(word) == 2 and frequency >= 20))
        )
        self.lookalikes = [
            word
            for word in self.ordinary
            if DICTIONARY[word][1].startswith(NAMES) or word[0] in self.surnames
        ]
        self.organizations = in_dictionary("nt")
        self.met_organizations = names_in(sentences, ORGANIZATION)
        self.brands = [name for name in listed("companies") if len(name) <= 4]
        self.trades = [
            word
            for name in self.organizations + self.met_organizations
            for word in re.findall(f"(..)(?:{'|'.join(FIRMS + BODIES)})$", name)
            if DICTIONARY.get(word, (0, ""))[1] in ("n", "vn", "v", "j")
        ]

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.random() * len(choices))]

    def swapped(self, sentence: Sentence) -> Sentence | None:
        """None if it has no place for a name."""
        copy: Sentence = []
        for word, tag in sentence:
            if tag in NAMES and len(word) > 1:
                copy += {PERSON: self.people, PLACE: self.address, ORGANIZATION: self.body}[tag]()
            elif self.random() < PRONOUNS.get(word, 0):
                copy += self.people()
            elif tag in ("n", "nz", "a", "v", "vn", "i") and len(word) > 1 and self.random() < NEG:
                copy.append((self.pick(self.pick([self.ordinary, self.lookalikes])), NO_NAME))
            else:
                copy.append((word, tag))
        return None if copy == sentence else copy

    def people(self) -> Sentence:
        name, title, chance = self.person(), self.pick(TITLES), self.random()
        if chance < 0.04:
            return [(self.chinese_name()[0], PERSON), (title, "n")]
        if chance < 0.12:
            return [(name, PERSON), (title, "n")]
        if chance < 0.18:
            return [(title, "n"), (name, PERSON)]
        if chance < 0.20:
            return [*self.body(), (title, "n"), (name, PERSON)]
        if chance < 0.26:
            return [
                (name, PERSON),
                self.pick([("、", "x"), ("、", "x"), ("和", "c")]),
                *self.people(),
            ]
        return [(name, PERSON)]

    def person(self) -> str:
        name, chance = self.chinese_name(), self.random()
        if chance < 0.14:
            return self.pick(self.foreign)
        if chance < 0.17:
            return f"{self.pick(self.foreign)}·{self.pick(self.foreign)}"
        if chance > 0.9:
            return self.pick(self.known_people)
        if chance < 0.20:
            return self.pick(self.japanese)
        if chance < 0.31:
            return name[-2:]
        if chance < 0.38:  # a nickname
            return self.pick(
                ["小" + name[0], "老" + name[0], "小" + name[-1], "阿" + name[-1], name[-1] * 2]
            )
        return name

    def chinese_name(self) -> str:
        name = self.pick(self.pick([self.modern, self.modern, self.famous, self.ancient]))
        chance = self.random()
        if chance < 0.5:
            return self.pick(self.modern)[0] + name[1 + (chance < 0.2) * (len(name) - 2) :]
        return name

    def address(self) -> Sentence:
        pools = [self.divisions, self.regions, self.abroad, self.places, self.met_places]
        place = (self.pick(self.pick([*pools, self.known_places, self.known_places])), PLACE)
        first, second = ((self.pick(ABBREVIATIONS), PLACE) for _ in range(2))
        chance = self.random()
        if chance < 0.05 and first != second:
            return [first, second, *self.pick([[], [("两国", NO_NAME)]])]
        if chance < 0.08:
            return self.pick([[first], [first, ("方", NO_NAME)]])
        if chance > 0.92:
            return [
                place,
                (self.pick(["政府", "人", "方面", "地区", self.pick(self.trades)]), NO_NAME),
            ]
        if chance < 0.12:
            return [place, ("、", "x"), *self.address()]
        return [(self.region(), PLACE), place] if chance < 0.24 else [place]

    def region(self) -> str:
        if self.random() < 0.4:
            return self.pick(self.met_places)
        name = self.pick(self.regions)
        return name[:-1] if len(name) > 2 and self.random() < 0.4 else name

    def body(self) -> Sentence:
        chance, region, trade = self.random(), self.region(), self.pick(self.trades)
        if chance < 0.25:
            name = self.pick([region, ""]) + self.pick(self.brands) + self.pick([trade, ""])
            name += self.pick(FIRMS)
        elif chance < 0.45:
            name = region + trade + self.pick([self.pick(self.trades), "", ""]) + self.pick(BODIES)
        elif chance < 0.55:
            name = self.pick(self.regions) + self.pick(LOCAL_BODIES)
        elif chance < 0.65:
            name = (
                self.pick(self.known_countries)
                + self.pick(["", "", trade])
                + self.pick(NATIONAL_BODIES)
            )
        else:
            name = self.pick(self.pick([self.organizations, self.met_organizations]))
        return [(name, ORGANIZATION)]
