"""Finds the words of a list that say again what a better one says."""

import re
from collections.abc import Container, Iterator
from functools import cache
from itertools import combinations

from fastseg._core.normalizing import fold_script
from fastseg._grammar.classes import words_of
from fastseg._methods.comparing.vague import GRADED
from fastseg._methods.terms.grammar import is_latin
from fastseg._methods.terms.phrases import FIXED
from fastseg._methods.terms.tags import Tags

LONGEST = 20  # characters of a word whose parts are sought
CHANT = re.compile(r"^([a-z]{3,10}?)\1+$")  # a name that fans type over and over
FIRST_ALIKE = {
    word: group.split("/")[0] for group in words_of("alike") for word in group.split("/")
}


def repeats(tags: Tags, chosen: Container[str], ranked: list[str]) -> set[str]:
    """The synonyms of a better word; its parts, as 司机 is of 出租车司机; and the longer words that
    add little to it. A word that the user has `chosen` is never one.
    """
    found = {word for word in _overlapping(tags, ranked) if not _is_quality(word, tags)}
    meant = set()
    for word in (word for word in ranked if word not in found):
        if (meaning := _meaning(word, tags)) in meant:
            found.add(word)
        meant.add(meaning)
    return {word for word in found if word not in chosen}


def _meaning(word: str, tags: Tags) -> str:
    """The same for 老师 and 教师, 帅 and 好帅, 不升级 and 无法升级, or 难吃 and 不好吃."""
    if word[0] == "好" and len(word) == 2 and tags.usual(word[1]) == "a":
        word = word[1]
    word = CHANT.sub(r"\1", fold_script(word))
    if word[0] == "难" and len(word) == 2 and word not in FIRST_ALIKE:
        word = "不好" + word[1]
    if head := _denied(word.replace("再来", "再去")):  # the same, said from the spot
        word = "不" + head
    return _any_alike().sub(lambda match: FIRST_ALIKE[match[0]], word)


@cache
def _any_alike() -> re.Pattern[str]:
    """Compiled on first use, since `summarize` and `find` load this module and list no repeats."""
    return re.compile("|".join(sorted(FIRST_ALIKE, key=len, reverse=True)))


def _denied(word: str) -> str | None:
    """升级, for 不升级, 无法升级 and 不会再升级."""
    folded, longest = fold_script(word), min(len(word) - 1, LONGEST)
    cuts = (cut for cut in range(longest, 0, -1) if folded[:cut] in words_of("negator"))
    return next((word[cut:].removeprefix("再") for cut in cuts), None)


def _is_quality(word: str, tags: Tags) -> bool:
    """It is said of many things, so no longer word stands for it. 非法 and 高速 are none."""
    return tags.usual(word) == "a" and (len(word) == 1 or tags.places(word).graded >= GRADED)


def _overlapping(tags: Tags, ranked: list[str]) -> set[str]:
    place = {word: number for number, word in enumerate(ranked)}
    found: set[str] = set()
    for word in ranked:
        parts = {part for part in _parts(word) if part in place}
        found.update(part for part in parts if _is_torn_from(word, part, tags))
        better = {part for part in parts - found if place[part] < place[word]}
        if _is_made_of(word, better) or any(_adds_little(word, part, tags) for part in better):
            found.add(word)
        if word not in found:  # or else nothing in the list would stand for its parts
            found |= parts - better
    return found


def _parts(word: str) -> Iterator[str]:
    """None divides a Latin word, since javascript doesn't repeat java. What the word denies is no
    part of it.
    """
    if " " in word or word[0] == "[" or len(word) > LONGEST:  # [微笑] is a picture
        return
    cuts = [cut for cut in range(1, len(word)) if not is_latin(word[cut - 1 : cut + 1])]
    parts = (word[start:end] for start, end in combinations([0, *cuts, len(word)], 2))
    yield from set(parts) - {word, _denied(word)}
    if len(word) == 4 and not is_latin(min(word)):
        yield word[0] + word[2]  # the start of each half, as 医保 is for 医疗保险


def _is_made_of(word: str, parts: set[str]) -> bool:
    """Single characters don't count, since 热水 is more than 热 and 水."""
    starts = (part for part in parts if len(part) > 1 and word.startswith(part))
    return not word or any(_is_made_of(word[len(part) :], parts) for part in starts)


def _adds_little(word: str, part: str, tags: Tags) -> bool:
    """产品 leaves much for 产品规划 to add, but 成果转化 leaves little for 科技成果转化, a name for
    its longer forms, 电话 for 打电话, 操控 for 操控性, 环保 for 环保部门, and an abbreviation for
    what it stands for.
    """
    if part in tags.names or word in tags.names or part not in word:
        return True
    if fold_script(word.replace(part, "", 1)) in words_of("suffix", "locating", "empty"):
        return True
    if len(part) == 1:  # 小岛 is a kind of 岛, but 车门 is no 车
        return word[1:] == part and tags.usual(part) == "n"
    is_object = part == word[1:] and (tags.usual(word), tags.usual(part)) == ("v", "n")
    return not is_latin(part) and len(part) > (1 if is_object or is_latin(part[0]) else 2)


def _is_torn_from(word: str, part: str, tags: Tags) -> bool:
    """Whether a Latin part is nearly always typed in the word, as the K3 that K3县政府 leaves."""
    return is_latin(part) and tags.text.count(word) >= FIXED * tags.uses(part) > 0
