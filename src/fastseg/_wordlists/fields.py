"""How a line of a word list divides into a word, a frequency and a tag."""

Fields = tuple[str, str | None, str | None]
"""A word, its frequency as written, and its tag."""

# Those of jieba's dictionary and tag model, and of its paddle mode; but not the model's rare
# `en` and `in`, which end phrases such as `sign in`.
KNOWN_TAGS = frozenset(
    """
    a ad ag an b bg c d df dg e eng f g h i j jn k l ln m mg mq n ng nr nrfg nrt ns nt nw nz
    o p q qe qg r rg rr rz s t tg u ud ug uj ul uv uz v vd vg vi vn vq w x xc y yg z zg
    PER LOC ORG TIME
    """.split()  # noqa: SIM905
)


def split_fields(line: str) -> Fields:
    """Raises ValueError for fields that are too many, or in the wrong order."""
    return _split_on_tabs(line) if "\t" in line else _split_on_spaces(line)


def is_numeral(field: str) -> bool:
    """A number, or what is left of one: 50, 3?, 2.5, -1."""
    return any(map(str.isdecimal, field)) and not any(map(str.isalpha, field))


def is_score(field: str) -> bool:
    """A fraction where a tag would be, as `fastseg terms` prints: 2.50, 2,50 or 1e-05."""
    return not field.isdecimal() and is_numeral(field.lower().replace("e-", "").replace("e+", ""))


def is_known_tag(field: str) -> bool:
    """`NZ` is one too, but a single capital ends a name, as in `Vitamin C`."""
    return field in KNOWN_TAGS or (len(field) > 1 and field.lower() in KNOWN_TAGS)


def ends_in_han(word: str) -> bool:
    return "㐀" <= word[-1] <= "鿿" or "\U00020000" <= word[-1] < "\U00040000"


def holds_fields(word: str) -> bool:
    """Whether it looks like `青柚,50,n`, or like the `青柚 n` of `青柚 n 50`."""
    first, *rest = word.replace("，", ",").replace(";", ",").split(",")
    if rest:
        return len(rest) <= 2 and rest[0].isdecimal() and first[-1:].isalpha()
    first, _, tag = word.rpartition(" ")
    is_short_tag = len(tag) < 5 and _is_name(tag) and tag.islower()
    return bool(first) and ends_in_han(first) and is_short_tag


def _split_on_tabs(line: str) -> Fields:
    word, *rest = filter(None, map(str.strip, line.split("\t")))
    if not rest:
        # The tab ends a word with spaces, or else it strayed onto a line that uses spaces.
        spaced = _split_on_spaces(word)
        return spaced if all(spaced) or ends_in_han(spaced[0]) else (word, None, None)
    if len(rest) == 1:
        is_frequency = rest[0][0].isdecimal() or is_numeral(rest[0])
        return (word, rest[0], None) if is_frequency else (word, None, rest[0])
    if len(rest) > 2 or (rest[1].isdecimal() and not rest[0].isdecimal()):
        raise ValueError("expected a word, then a frequency, then a tag, and nothing more")
    return word, rest[0], rest[1]


def _split_on_spaces(line: str) -> Fields:
    """Fields are taken from the right, and whatever isn't one is part of the word."""
    *head, last = line.rsplit(None, 1)
    if not head:
        return last, None, None
    if _is_frequency(last, head[0]):
        return head[0], last, None
    *front, middle = head[0].rsplit(None, 1)
    if front and _is_frequency(middle, front[0]):
        return front[0], middle, last
    if _is_tag(last, middle):
        return head[0], None, last
    return line.rstrip(), None, None


def _is_frequency(field: str, word: str) -> bool:
    # "Web 2.0" is a word, but Chinese has no spaces, so "柴塔村 3?" has a damaged frequency.
    return field.isdecimal() or (is_numeral(field) and ends_in_han(word))


def _is_tag(field: str, word: str) -> bool:
    """With no frequency before it. `deep learning`, `华为 Mate` and `维生素 C` are words."""
    if not any(map(ends_in_han, word)):
        return field in KNOWN_TAGS
    is_in_capitals = field.isupper() and (len(field) > 1 or field in "NV")
    return _is_name(field) and (field.islower() or is_in_capitals or is_known_tag(field))


def _is_name(field: str) -> bool:
    return field.isascii() and field.replace("_", "").isalpha()
