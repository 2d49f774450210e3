"""Mentions, hashtags, emoticons and emoji. Each function gives the end of one at `start`, or 0."""

from fastseg._kernel.recognizing.scanning cimport Scan, at, group_at, has_at, skip_digits
from fastseg._kernel.text.characters cimport (
    ALPHANUMERIC,
    LETTER,
    Char,
    is_among,
    is_ascii_alphanumeric,
    is_ascii_digit,
    is_ascii_letter,
    is_line_end,
    is_one_of,
    is_space,
    traits,
    traits_of,
)
from fastseg._kernel.text.classes cimport (
    EMOJI_STYLE,
    FIRST_TAG,
    KEYCAP,
    PICTOGRAPH,
    ZERO_WIDTH_JOINER,
)


cdef enum:
    MAX_NAME_WIDTH = 30  # Weibo's limit, where a Chinese character counts as two
    MAX_SHORT_NAME = 5
    MAX_WECHAT_NAME = 32
    WECHAT_SPACE = 0x2005  # normalizing leaves it as it is
    MAX_TOPIC = 64
    MAX_EMOTICON = 10  # characters in each part
    MAX_EMOTICON_PARTS = 3
    MIDDLE_DOT = 0xB7
    FULL_STOP = 0x3002
    FIRST_PICTURE = 0x2300  # © and ™ come before it, and are emoji only when styled so
    FIRST_SKIN_TONE = 0x1F3FB  # of five
    FIRST_FLAG_LETTER = 0x1F1E6


cdef inline bint ends_topic(Char c) noexcept nogil:
    return c == FULL_STOP or is_line_end(c)


cdef inline bint marks_a_clause(Py_UCS4 c) noexcept nogil:
    """Common in sentences, and rare in names."""
    return c in "了吗嗎呢吧没沒请請很太怎么麼这這还還"


cdef inline bint ends_clause(Py_UCS4 c) noexcept nogil:
    return c in "，。！？；…,!?;"


cdef inline bint is_in_name(const Scan* scan, size_t i) noexcept nogil:
    cdef Char c = at(scan, i)
    if has_at(scan, i, "http://") or has_at(scan, i, "https://") or has_at(scan, i, "www."):
        return False
    return traits(c) & ALPHANUMERIC or c in (c'_', c'-', MIDDLE_DOT)


cdef inline size_t skip_name(const Scan* scan, size_t start) noexcept nogil:
    """The end of the name after an @ or a #, or 0.

    Apps put a space or a colon after a name. Without one, it may be a sentence that runs on.
    """
    cdef size_t i = start, width = 0
    cdef bint is_clause = False
    while is_in_name(scan, i):
        width += 1 if scan.chars[i] < 128 else 2
        if width > MAX_NAME_WIDTH:
            return 0
        is_clause |= marks_a_clause(scan.chars[i])
        i += 1
    if not traits_of(scan.chars, start, i) & ALPHANUMERIC:
        return 0
    if ends_clause(at(scan, i)):
        is_clause |= width > i - start + MAX_SHORT_NAME  # it has more Chinese characters than that
    elif i < scan.end and not is_line_end(scan.chars[i]):
        return i
    return 0 if is_clause else i


cdef inline size_t skip_wechat_name(const Scan* scan, size_t start) noexcept nogil:
    """It may hold spaces and signs, since a space of its own kind ends it."""
    cdef size_t i
    for i in range(start, min(start + MAX_WECHAT_NAME + 1, scan.end)):
        if scan.chars[i] == WECHAT_SPACE:
            return i if i > start else 0
        if scan.chars[i] == c'@' or ends_topic(scan.chars[i]):
            break
    return 0


cdef inline bint is_price(const Scan* scan, size_t start) noexcept nogil:
    """Or a time: @5元, @12.5 or @3点."""
    cdef size_t i = skip_digits(scan, start)
    if i == start:
        return False
    return <Py_UCS4>at(scan, i) in "元块塊折点點%" or (
        is_one_of(at(scan, i), ".:") and is_ascii_digit(at(scan, i + 1))
    )


cdef inline bint is_in_mention(const Scan* scan, size_t i) noexcept nogil:
    cdef size_t start = i
    while is_in_name(scan, start) and i - start < MAX_NAME_WIDTH:
        start -= 1
    return at(scan, start) == c'@'


cdef inline size_t skip_mention(const Scan* scan, size_t sign) noexcept nogil:
    """Of a name that runs on into a sentence, only one in ASCII has an end: @ann你好吗."""
    cdef size_t start = sign + 1, end
    if is_ascii_alphanumeric(at(scan, sign - 1)) and at(scan, start) < 128:
        if not is_in_mention(scan, sign - 1):
            return 0
    if end := skip_wechat_name(scan, start):
        return end
    if is_price(scan, start):
        return 0
    if end := skip_name(scan, start):
        return end
    end = start
    while at(scan, end) < 128 and is_in_name(scan, end) and end - start <= MAX_NAME_WIDTH:
        end += 1
    return end if is_ascii_letter(at(scan, start)) and end - start <= MAX_NAME_WIDTH else 0


cdef inline size_t skip_closed_hashtag(const Scan* scan, size_t start) noexcept nogil:
    """#话题#, as on Weibo. In 3#楼和5#楼, or #户外 真好，#装备, the second # closes none."""
    cdef size_t i = start + 1
    cdef bint has_space = False
    while i < scan.end and i - start <= MAX_TOPIC and scan.chars[i] != c'#':
        if ends_topic(scan.chars[i]):
            return 0
        has_space |= is_space(scan.chars[i])
        i += 1
    if at(scan, i) != c'#' or is_space(scan.chars[i - 1]):
        return 0
    if has_space and ends_clause(scan.chars[i - 1]) and traits(at(scan, i + 1)) & LETTER:
        return 0
    if is_ascii_digit(at(scan, start - 1)) and not traits(scan.chars[i - 1]) & LETTER:
        return 0
    return i + 1 if traits_of(scan.chars, start, i) & ALPHANUMERIC else 0


cdef inline size_t skip_open_hashtag(const Scan* scan, size_t start) noexcept nogil:
    """#户外 or #618购物节, as on Douyin; but not 3#楼, #2号 or 按#键."""
    cdef size_t digits = skip_digits(scan, start + 1) - start - 1, end = skip_name(scan, start + 1)
    if end < start + 3 or is_ascii_alphanumeric(at(scan, start - 1)) or 0 < digits < 3:
        return 0
    if <Py_UCS4>scan.chars[start + 1] in "号號键鍵楼樓":
        return 0
    return end if traits_of(scan.chars, start, end) & LETTER else 0


cdef inline size_t skip_hashtag(const Scan* scan, size_t start) noexcept nogil:
    """The # of C# opens none."""
    if is_one_of(at(scan, start - 1), "CFcf") and not is_ascii_alphanumeric(at(scan, start - 2)):
        return 0
    if at(scan, start - 1) == c'&' or is_space(at(scan, start + 1)):
        return 0
    return skip_closed_hashtag(scan, start) or skip_open_hashtag(scan, start)


cdef inline size_t skip_emoticon(const Scan* scan, size_t start) noexcept nogil:
    """[允悲], or [doge_金箍] with its set's name; but not the note [1] or the link [text](address)."""
    cdef size_t i = start, part = start, parts = 0
    if has_at(scan, start, "[em]e") and has_at(scan, skip_digits(scan, start + 5), "[/em]"):
        return skip_digits(scan, start + 5) + 5  # QQ's, such as [em]e100[/em]
    while parts == 0 or at(scan, i) == c'_' and parts < MAX_EMOTICON_PARTS:
        i, part, parts = i + 1, i, parts + 1
        while traits(at(scan, i)) & ALPHANUMERIC and i - part <= MAX_EMOTICON:
            i += 1
    if at(scan, i) != c']' or at(scan, i + 1) == c'(':
        return 0
    return i + 1 if traits_of(scan.chars, start, i) & LETTER else 0


cdef inline size_t skip_keycap(const Scan* scan, size_t start) noexcept nogil:
    cdef size_t i = start + 1 + (at(scan, start + 1) == EMOJI_STYLE)
    return i + 1 if at(scan, i) == KEYCAP else 0


cdef inline size_t skip_emoji(const Scan* scan, size_t start) noexcept nogil:
    """A flag's two letters; or pictures with their styles, skin tones and joiners."""
    cdef size_t i = start + 1
    cdef Char c
    if is_among(scan.chars[start], FIRST_FLAG_LETTER, 26):
        return i + is_among(at(scan, i), FIRST_FLAG_LETTER, 26)
    while True:
        c = at(scan, i)
        if c == EMOJI_STYLE or is_among(c, FIRST_SKIN_TONE, 5) or is_among(c, FIRST_TAG, 96):
            i += 1
        elif c == ZERO_WIDTH_JOINER and group_at(scan, i + 1) == PICTOGRAPH:
            i += 2
        else:
            return i if i > start + 1 or scan.chars[start] >= FIRST_PICTURE else 0
