"""A word with a little of the text around it, without e-mail addresses or long numbers."""

import re

from fastseg._display.text import UNPRINTABLE

Excerpt = tuple[str, str, str]  # the text before a word, the word as typed, and the text after

CONTEXT = 30  # characters on each side
REACH = 290  # more are searched, so that an address that the excerpt's edge cuts is still seen
EDGE = 130  # the outermost of those are never shown, since they may hold part of an address
MASK = "***"

HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("﹫"): ord("@")}
INVISIBLE = re.compile(f"[\u00ad\u200b\u2060\ufeff]|(?!\\s){UNPRINTABLE.pattern}")
SPACES = re.compile(r"\s+")

_HAN = r"\u3400-\u9fff"
_LOCAL = rf"(?:[^\W{_HAN}]|[.%+'-])"
_DIGIT = r"[\d〇零一幺二三四五六七八九⓪①-⑨]"
# Postings disguise the @, to keep it from spammers.
AT = re.compile(r"@|&#64;|[\[(]at[\])]|#(?=[\w.-]+\.(?:com|cn))", re.IGNORECASE)
ADDRESS = (
    rf"(?:{_LOCAL}++|[{_HAN}]{{1,4}}) ?(?:{AT.pattern}) ?"
    r"(?:[\w-]{1,63}(?:\.| ?[.。] ?(?=com|cn|net|org)))+(?:[a-z]+|中国|公司|网络)"
)
LONG_NUMBER = rf"{_DIGIT}(?:[ ._·()/‐-―−-]{{0,3}}{_DIGIT}){{6,}}x?"  # seven digits or more
MOBILE = r"1[3-9]\d\D{1,2}\d{4}\D{1,2}\d{4,}"  # whatever is put between its parts
NUMBERS = re.compile(f"{LONG_NUMBER}|{MOBILE}", re.IGNORECASE)
PRIVATE = re.compile(f"{ADDRESS}|{NUMBERS.pattern}", re.IGNORECASE)
PLAIN_WORD = re.compile(rf"(?:(?!{_DIGIT})[{_HAN}])+")


def excerpt(text: str, start: int, end: int) -> Excerpt | None:
    """None if the word is itself part of something private."""
    parts = text[max(start - REACH, 0) : start], text[start:end], text[end : end + REACH]
    before, word, after = (SPACES.sub(" ", INVISIBLE.sub("", part)) for part in parts)
    text, start, end = before + word + after, len(before), len(before) + len(word)
    # From the right, so that the places of those to come stay as they are.
    for first, last in reversed(_private_spans(text)):
        if first >= end:
            after = after[: first - end] + MASK + after[last - end :]
        elif last <= start:
            before = before[:first] + MASK + before[last:]
        else:
            return None
    # Spaces and masks may have brought the far ends near.
    before = "…" + before[EDGE:] if len(parts[0]) == REACH else before.lstrip()
    after = after[:-EDGE] + "…" if len(parts[2]) == REACH else after.rstrip()
    return _shortened(before[::-1])[::-1], word, _shortened(after)


def _shortened(text: str) -> str:
    """Its start, to the end of a clause if one is near the limit."""
    if len(text) <= CONTEXT:
        return text
    clause_end = max(text.rfind(mark, CONTEXT // 2, CONTEXT + 1) for mark in "，。！？；")
    return text[: CONTEXT if clause_end < 0 else clause_end].rstrip() + "…"


def is_private(word: str) -> bool:
    return bool(_private_spans(word))


def is_private_at(text: str, start: int, end: int) -> bool:
    """Whether a word is part of something private, as a cut may make `zhang` of `zhang#qq.com`."""
    if PLAIN_WORD.fullmatch(text, start, end):  # most are, and the search is slow
        return False
    offset = max(start - EDGE, 0)
    spans = _private_spans(text[offset : end + EDGE])
    return any(offset + first < end and start < offset + last for first, last in spans)


def masked(word: str) -> str:
    for first, last in reversed(_private_spans(word)):
        word = word[:first] + MASK + word[last:]
    return word


def _private_spans(text: str) -> list[tuple[int, int]]:
    text = text.translate(HALF_WIDTH)
    return [match.span() for match in (PRIVATE if AT.search(text) else NUMBERS).finditer(text)]
