"""E-mail addresses as people disguise them: lisi (at) example . com, or lisi#example.com.

The less the sign looks like an @, the more the host must look like one that takes mail. So
`thanks @ann.lee` and `available at example.com` are no addresses.
"""

from fastseg._kernel.recognizing.addresses cimport MAX_HOST, skip_bare_url, skip_url
from fastseg._kernel.recognizing.scanning cimport Scan, at, has_at, is_listed
from fastseg._kernel.recognizing.social cimport FULL_STOP, skip_closed_hashtag, skip_name
from fastseg._kernel.text.characters cimport (
    CAPITAL,
    Char,
    is_among,
    is_ascii_alphanumeric,
    is_ascii_letter,
    is_line_end,
    is_one_of,
    is_space,
    narrowed,
    traits,
)
from fastseg._kernel.workspace cimport Span


cdef enum:
    MAX_SPACES = 4
    FIRST_ACCENTED = 0xC0
    ACCENTED = 0x190  # to the end of the Latin letters


cdef enum Evidence:  # how much a host looks like one that takes mail
    NO_HOST
    ANY_SUFFIX  # ann.lee
    KNOWN_SUFFIX  # example.io
    COMMON_SUFFIX  # example.com
    MAIL_HOST  # qq.com, example.edu.cn, or example dot com


cdef struct Sign:  # what stands for the @
    size_t end  # 0 if there is none
    Evidence needs


cdef inline bint is_in_label(Char c) noexcept nogil:
    return is_ascii_alphanumeric(c) | is_among(c, FIRST_ACCENTED, ACCENTED)


cdef inline bint is_gap(Char c) noexcept nogil:
    return is_space(c) and not is_line_end(c)


cdef inline size_t skip_gap(const Scan* scan, size_t start) noexcept nogil:
    cdef size_t i = start
    while is_gap(at(scan, i)) and i - start < MAX_SPACES:
        i += 1
    return i


cdef inline size_t skip_bracketed(const Scan* scan, size_t i, const char* words) noexcept nogil:
    """Past one of `words` in brackets, as in (at) or [ dot ]; or 0."""
    if <Py_UCS4>narrowed(at(scan, i)) not in "([{【":
        return 0
    cdef size_t start = skip_gap(scan, i + 1), end = start + 1
    while is_ascii_letter(at(scan, end)) and end - start < 3:
        end += 1
    i = skip_gap(scan, end)
    if <Py_UCS4>narrowed(at(scan, i)) not in ")]}】":
        return 0
    return i + 1 if is_listed(scan, start, end, words) else 0


cdef inline size_t skip_spelled_dot(const Scan* scan, size_t start) noexcept nogil:
    cdef size_t i = skip_gap(scan, start), end = skip_bracketed(scan, i, "dot . ")
    if has_at(scan, i, "_dot_"):
        end = i + 5
    elif i > start and has_at(scan, i, "dot") and is_gap(at(scan, i + 3)):
        end = i + 3
    return skip_gap(scan, end) if end else 0


cdef inline size_t skip_spaced_dot(const Scan* scan, size_t start) noexcept nogil:
    cdef size_t i = skip_gap(scan, start)
    return skip_gap(scan, i + 1) if i > start and at(scan, i) == c'.' else 0


cdef inline size_t skip_stop(const Scan* scan, size_t i) noexcept nogil:
    """Past a dot that may as well end a sentence, or 0."""
    i = skip_gap(scan, i)
    if <Py_UCS4>at(scan, i) in "。点點" or at(scan, i) == c'.' and is_gap(at(scan, i + 1)):
        return skip_gap(scan, i + 1)
    return 0


cdef inline size_t skip_label(const Scan* scan, size_t start) noexcept nogil:
    cdef size_t i = start
    while i - start < MAX_HOST and (
        is_in_label(at(scan, i))
        or i > start and at(scan, i) == c'-' and is_in_label(at(scan, i + 1))
    ):
        i += 1
    return i


cdef inline size_t skip_letters(const Scan* scan, size_t i, size_t end) noexcept nogil:
    while i < end and is_ascii_letter(scan.chars[i]):
        i += 1
    return i


cdef inline Evidence evidence_of(const Scan* scan, size_t start, size_t end) noexcept nogil:
    """How much a host that ends with these letters looks like one that takes mail."""
    if is_listed(scan, start, end, "com cn net org edu gov hk tw "):
        return COMMON_SUFFIX
    if is_listed(
        scan, start, end,
        "io co me cc ai us uk jp kr de fr ru ca au sg mo eu nl ch se nz dev top xyz vip info biz ",
    ):
        return KNOWN_SUFFIX
    return ANY_SUFFIX if end > start else NO_HOST


cdef inline bint starts_sentence(const Scan* scan, size_t start, size_t end) noexcept nogil:
    """Whether its capital shows a new sentence, as that of Net may. Com and Cn start none."""
    return traits(scan.chars[start]) & CAPITAL and not is_listed(scan, start, end, "com cn ")


cdef inline size_t skip_mail_host(const Scan* scan, size_t start, Evidence needs) noexcept nogil:
    """The end of the longest host that gives the evidence, or 0."""
    cdef size_t i = skip_label(scan, start), end = 0, label, suffix_end
    cdef bint is_stop, is_plain, takes_mail = is_listed(
        scan, start, i,
        "qq 163 126 139 189 sina sohu yeah aliyun foxmail gmail hotmail outlook yahoo icloud mail ",
    )
    cdef Evidence evidence
    if i == start or needs > ANY_SUFFIX and is_listed(scan, start, i, "asp ado vb "):
        return 0
    while i - start < MAX_HOST:
        is_plain = at(scan, i) == c'.' and is_in_label(at(scan, i + 1))
        label = i + 1 if is_plain else skip_spelled_dot(scan, i)
        takes_mail |= label > i + 1
        label = label or skip_spaced_dot(scan, i)
        is_stop = not label
        label = label or skip_stop(scan, i)
        if not label or not is_in_label(at(scan, label)):
            break
        i = skip_label(scan, label)
        suffix_end = skip_letters(scan, label, i)
        evidence = evidence_of(scan, label, suffix_end)
        takes_mail |= is_listed(scan, label, i, "edu ac ")
        if is_stop and (evidence < COMMON_SUFFIX or starts_sentence(scan, label, i)):
            if end or not skip_stop(scan, i):
                break  # it did end a sentence
        elif is_plain or evidence >= KNOWN_SUFFIX:
            if evidence >= needs or takes_mail and evidence >= KNOWN_SUFFIX:
                end = suffix_end
    return end


cdef inline bint follows_chinese(const Scan* scan, size_t start) noexcept nogil:
    """Whether Chinese or a colon comes before the word, which is then in no English sentence."""
    cdef Char before = at(scan, start - 1 - is_gap(at(scan, start - 1)))
    return before >= FULL_STOP or before == c':'


cdef inline Sign sign_after(const Scan* scan, Span mailbox) noexcept nogil:
    cdef size_t i = skip_gap(scan, mailbox.end), end
    cdef bint is_apart = i > mailbox.end, is_followed = is_gap(at(scan, i + 1))
    cdef Char c = narrowed(at(scan, i))
    if c == c'@' and not is_apart and not is_followed:
        return Sign(i + 1, ANY_SUFFIX)
    if c == c'#' and not is_apart and is_one_of(at(scan, i - 1), "CFcf"):
        if not is_in_label(at(scan, i - 2)):
            return Sign(0, NO_HOST)  # C#
    if c == c'@' or c == c'#':
        end = i + 1 + (at(scan, i + 1) == c)
        return Sign(end, KNOWN_SUFFIX if is_apart == is_followed else COMMON_SUFFIX)
    if end := skip_bracketed(scan, i, "at @ "):
        return Sign(end, ANY_SUFFIX)
    if end := skip_bracketed(scan, i, "a # "):
        return Sign(end, KNOWN_SUFFIX)
    if has_at(scan, i, "_at_") or has_at(scan, i, "-at-"):
        return Sign(i + 4, COMMON_SUFFIX)
    if <Py_UCS4>c == "艾" and <Py_UCS4>at(scan, i + 1) == "特":
        return Sign(i + 2, COMMON_SUFFIX)
    if has_at(scan, i, "at") and is_gap(at(scan, i + 2)):
        if follows_chinese(scan, mailbox.start) or at(scan, i + 1) == c'T':
            return Sign(i + 2, COMMON_SUFFIX)
        return Sign(i + 2, MAIL_HOST)
    return Sign(i + 1 if <Py_UCS4>c in "*&$★☆◎※" else 0, MAIL_HOST)


cdef inline size_t skip_mailbox(const Scan* scan, size_t i) noexcept nogil:
    cdef Char c
    while True:
        c = at(scan, i)
        if c == c'.' or c == c"'":
            if not is_in_label(at(scan, i + 1)):
                return i
        elif not is_in_label(c) and (not is_one_of(c, "_%+-") or has_at(scan, i, "_at_")):
            return i
        i += 1


cdef inline Span address_at(const Scan* scan, size_t start, bint is_in_tag) noexcept nogil:
    """The address that starts with this word. If none does, an empty span where to look next."""
    cdef size_t last = start, end = skip_mailbox(scan, start), following
    while following := skip_spelled_dot(scan, end) or skip_spaced_dot(scan, end):
        if not is_in_label(at(scan, following)):
            break
        last, end = following, skip_mailbox(scan, following)
    cdef Sign sign = sign_after(scan, Span(start, end))
    if not sign.end:
        return Span(end, end)
    if is_in_tag and sign.needs > ANY_SUFFIX:
        sign.needs = MAIL_HOST
    following = skip_mail_host(scan, skip_gap(scan, sign.end), sign.needs)
    if not following or at(scan, sign.end - 1) == c'#' == at(scan, following):  # #example.com#
        return Span(end, end)
    # Whoever leaves the @ as it is doesn't disguise the dots before it.
    return Span(last if at(scan, end) == c'@' else start, following)


cdef inline size_t skip_tag(const Scan* scan, size_t sign) noexcept nogil:
    """Past what is surely a mention or a hashtag. The second # of `#a b#c.com` may be an @."""
    cdef size_t end = skip_closed_hashtag(scan, sign) if scan.chars[sign] == c'#' else 0
    return end if end and is_gap(at(scan, end)) else skip_name(scan, sign + 1)


cdef inline Span next_address(const Scan* scan, size_t i, bint has_tags) noexcept nogil:
    """The next address, disguised or not. If there is none, an empty span at the end.

    Of 张三@example.com, it takes the @ and the host.
    With `has_tags`, mentions and hashtags keep their words.
    """
    cdef size_t tag_end = scan.start, end
    cdef Span found
    cdef Char c
    while i < scan.end:
        c, end = scan.chars[i], 0
        if c >= FIRST_ACCENTED + ACCENTED:
            pass
        elif is_in_label(c):
            end = skip_url(scan, i)
            if not end:
                found = address_at(scan, i, i < tag_end)
                if found.start < found.end:
                    return found
                end = max(<size_t>found.end, skip_bare_url(scan, i))
        elif c == c'@' and (end := skip_mail_host(scan, i + 1, COMMON_SUFFIX)):
            return Span(i, end)
        elif has_tags and is_one_of(c, "@#") and (i > tag_end or i == scan.start):
            tag_end = max(tag_end, skip_tag(scan, i))
        i = max(end, i + 1)
    return Span(scan.end, scan.end)


cdef inline bint may_be_in_address(Char c) noexcept nogil:
    return is_in_label(c) or is_space(c) or is_one_of(narrowed(c), "@#._%+-'*&$()[]{}") or (
        <Py_UCS4>c in "。点點艾特【】★☆◎※"
    )


cdef inline bint disguises_may_divide(Char before, Char after) noexcept nogil:
    """Not within an address, nor between one and the Chinese before it."""
    return not may_be_in_address(after) or before < 128 and not may_be_in_address(before)
