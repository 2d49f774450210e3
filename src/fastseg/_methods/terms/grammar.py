"""Which words a term may hold, and which are nouns. Words are in simplified characters."""

import re
from collections.abc import Callable

# Closed classes, for which the dictionary's tags are too noisy. No term holds one of these:
FUNCTION_WORDS = frozenset(
    "的了着是在和与或及我你您他她它咱俺这那哪此该其每各们个些之者等第"
    "吗呢吧啊呀哇啦嘛哦噢喔嗯哎唉呗么哟呐就都也很太还又更挺较已才被把让将没而但却且"
).union(
    """可以 能够 可能 应该 应当 必须 需要 不能 不会 不得 不要 不用 不可 不是 不到 不了 不够 不如
    没有 还有 具有 只有 只能 只要 就是 还是 也是 都是 是否 是不是 无法 不太 有点 有些 有所 一点
    起来 出来 下来 上来 过来 回来 进来 下去 上去 出去 过去 进去 回去 即可 进行 予以 加以 作为 成为
    来说 而言 的话 时候 左右 以上 以下 相当 特别 非常 十分 比较 更加 一定 一样 一般 其他 有关
    相关 基于 关于 对于 针对 包括 例如 诸如 至少
    """.split()  # noqa: SIM905
)
DETERMINERS = frozenset("这那哪每某该各此第")  # nor a short word that starts with one
# Pronouns, conjunctions, prepositions, particles, adverbs, numbers, and words of place and time
CLOSED_TAGS = frozenset({"r", "c", "p", "u", "y", "e", "o", "d", "df", "m", "mq", "f", "t"})
AMBIGUOUS_TAGS = frozenset({"", "vn", "l", "j", "i", "r"})  # may or may not act as nouns
MEASURE = re.compile(r"[\d.]+([kmgt]b?|w|kg|ml|[cm]m|h|[kmg]?hz|%)?", re.IGNORECASE)  # 15k, 2GB
CONNECTORS = frozenset(" ·-")  # only inside a term
BOUNDARIES = frozenset("、“”‘’《》〈〉「」『』…—～")

# A share of the dictionary's total frequency. A rarer word with a closed tag is usually mistagged.
TAG_TRUSTED = 3e-5


def is_latin(word: str) -> bool:
    """Or of another alphabet: all of them come before the CJK blocks."""
    return max(word) < "\u2e80"


def is_closed(word: str, tag: str, share: Callable[[str], float]) -> bool:
    """Whether the dictionary has it as a function word of two or more characters."""
    return tag in CLOSED_TAGS and len(word) > 1 and share(word) > TAG_TRUSTED


def may_be_part(word: str) -> bool:
    if (
        word in FUNCTION_WORDS
        or word.endswith("们")
        or (word[:1] in DETERMINERS and len(word) <= 3)
    ):
        return False
    if word[:1].isdigit():
        return not MEASURE.fullmatch(word)
    return word in CONNECTORS or (word[:1].isalpha() and "/" not in word)


def is_noun(word: str, tag: str) -> bool | None:
    """None where the tag doesn't tell."""
    if tag[:1] == "n":
        return len(word) > 1 or None
    if tag in AMBIGUOUS_TAGS:
        return (word.isascii() and word.isalpha()) or None
    return None if len(word) == 1 and tag == "a" else False  # 大 and 高 start many nouns
