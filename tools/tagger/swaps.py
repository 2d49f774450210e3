"""Copies of sentences with other names swapped in, so that the tagger learns what names are like
and where they stand, and not only which ones the text has.
"""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

from labels import NAMES, NO_NAME, ORGANIZATION, PERSON, PLACE, TITLES, Sentence, frequency_of
from pools import BODIES, FIRMS, LOCAL_BODIES, NATIONAL_BODIES, UNITS, Pools

T = TypeVar("T")

PRONOUNS = {"他": 0.6, "她": 0.6, "你": 0.15, "我": 0.1}  # the chance that a name takes its place
OPEN_CLASSES = ("n", "nz", "a", "v", "vn", "i")
ORDINARY_SWAPS = 0.15  # of such words. Without them, any rare word would look like a name
GIVEN_NAME_SWAPS = 0.15  # of the text's names of two characters
ABBREVIATIONS = "中中中中美美美日日英法德俄苏韩朝印巴伊欧亚非港澳台京沪粤"
LIST_MARK = ("、", "x")


class Swapper:
    def __init__(self, pools: Pools) -> None:
        self.pools = pools
        self.random = Random(0).random  # the one method that is the same in every Python

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.random() * len(choices))]

    def form(self, **weights: int) -> str:
        """One of the keywords, by their weights."""
        bounds = list(accumulate(weights.values()))
        return list(weights)[bisect(bounds, self.random() * bounds[-1])]

    def swapped(self, sentence: Sentence) -> Sentence | None:
        """None if nothing was swapped."""
        swaps = {PERSON: self.people, PLACE: self.places, ORGANIZATION: self.organization}
        copy: Sentence = []
        for word, tag in sentence:
            if tag == PERSON and len(word) == 2 and self.random() < GIVEN_NAME_SWAPS:
                copy.append((self.pick(self.pools.given_names), PERSON))
            elif tag in NAMES and len(word) > 1:
                copy += swaps[tag]()
            elif self.random() < PRONOUNS.get(word, 0):
                copy += self.people()
            elif tag in OPEN_CLASSES and len(word) > 1 and self.random() < ORDINARY_SWAPS:
                pool = self.pick([self.pools.ordinary, self.pools.lookalikes])
                copy.append((self.pick(pool), NO_NAME))
            else:
                copy.append((word, tag))
        return None if copy == sentence else copy

    def people(self) -> Sentence:
        name, title = (self.person(), PERSON), (self.pick(TITLES), NO_NAME)
        match self.form(bare=70, surname=4, titled=8, introduced=6, official=2, listed=6, glued=4):
            case "surname":
                return [(self.chinese_name()[0], PERSON), title]
            case "titled":
                return [name, title]
            case "introduced":
                return [title, name]
            case "official":
                return [*self.organization(), title, name]
            case "listed":
                return [name, self.pick([LIST_MARK, LIST_MARK, ("和", "c")]), *self.people()]
            case "glued":
                people = self.pools.people
                start, rest = self.pick(self.pick([people.glued, people.titled]))
                return [(start, PERSON), (rest, NO_NAME)]
        return [name]

    def person(self) -> str:
        people, name = self.pools.people, self.chinese_name()
        match self.form(full=56, common=10, foreign=14, dotted=3, japanese=3, given=9, nickname=6):
            case "common":
                return self.pick(people.common)
            case "foreign":
                return self.pick(people.foreign)
            case "dotted":
                return f"{self.pick(people.foreign)}·{self.pick(people.foreign)}"
            case "japanese":
                return self.pick(people.japanese)
            case "given":
                short = name[-2:]
            case "nickname":
                first, last = name[0], name[-1]
                familiar = last + self.pick("姐哥儿")
                short = self.pick(
                    ["小" + first, "老" + first, "小" + last, "阿" + last, last * 2, familiar]
                )
            case _:
                return name
        return short if frequency_of(short) < 50 else name  # a common word, as 宝宝, is left out

    def chinese_name(self) -> str:
        people = self.pools.people
        name = self.pick(self.pick([people.modern, people.modern, people.famous, people.ancient]))
        surname = self.pick(people.modern)[0]
        match self.form(real=45, other_surname=25, mixed=20, short=10):
            case "other_surname":
                return surname + name[1:]
            case "mixed":
                return surname + self.pick(people.modern)[1] + name[-1]
            case "short":
                return surname + name[-1]
        return name

    def places(self) -> Sentence:
        known = self.pools.places
        pools = [known.divisions, known.regions, known.abroad, known.others, known.met]
        place = (self.pick(self.pick([*pools, known.common, known.common])), PLACE)
        first, second = ((self.pick(ABBREVIATIONS), PLACE) for _ in range(2))
        match self.form(bare=68, address=12, modifier=8, pair=5, abbreviated=3, listed=4):
            case "address":
                return [(self.region(), PLACE), place]
            case "modifier":
                trade = self.pick(self.pools.organizations.trades)
                return [place, (self.pick(["政府", "人", "方面", "地区", trade]), NO_NAME)]
            case "pair" if first != second:
                return self.pick([[first, second], [first, second, ("两国", NO_NAME)]])
            case "abbreviated":
                return self.pick([[first], [first, ("方", NO_NAME)]])
            case "listed":
                return [place, LIST_MARK, *self.places()]
        return [place]

    def region(self) -> str:
        name = self.pick(self.pools.places.regions)
        match self.form(full=36, short=24, met=40):
            case "short" if len(name) > 2:
                return name[:-1]
            case "met":
                return self.pick(self.pools.places.met)
        return name

    def organization(self) -> Sentence:
        known, places = self.pools.organizations, self.pools.places
        region, trade, other_trade = self.region(), self.pick(known.trades), self.pick(known.trades)
        match self.form(real=34, firm=20, body=20, local=8, national=12, unit=6):
            case "firm":
                parts = [[region, ""], known.brands, [trade, ""], FIRMS]
            case "body":
                parts = [[region, region, "国家"], [trade], [other_trade, "", ""], BODIES]
            case "local":
                parts = [places.regions, LOCAL_BODIES]
            case "national":
                bodies = self.pick([NATIONAL_BODIES, known.ministries])
                parts = [places.countries, [trade, "", "", ""], bodies]
            case "unit":
                parts = [known.common, [trade], UNITS]
            case _:
                parts = [self.pick([known.listed, known.met, known.common, known.common])]
        return [("".join(map(self.pick, parts)), ORGANIZATION)]
