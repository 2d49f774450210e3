"""URLs and e-mail addresses. Both end in ASCII, so neither runs on into Chinese text."""

from fastseg._kernel.boundary.cut cimport skip_alphanumerics, skip_han
from fastseg._kernel.recognizing.scanning cimport Scan, at, has_at, is_listed, skip_digits
from fastseg._kernel.text.characters cimport (
    CAPITAL,
    Char,
    is_ascii_alphanumeric,
    is_ascii_digit,
    is_ascii_letter,
    is_han,
    is_one_of,
    traits,
    traits_of,
)
from fastseg._kernel.workspace cimport Span


cdef enum:
    MAX_MAILBOX = 64
    MAX_HOST = 253
    MAX_BRACKETED = 256


cdef inline size_t skip_in_url(const Scan* scan, size_t i, bint in_query) noexcept nogil:
    """Past the next piece of a URL, or 0. Some signs belong to it only if more of it follows."""
    cdef Char c = at(scan, i), before = at(scan, i - 1), after = at(scan, i + 1)
    cdef size_t end
    if is_ascii_alphanumeric(c) or is_one_of(c, "-._~:/?#@!$&*+=%;()"):
        return 0 if has_at(scan, i, "//@") else i + 1  # on Weibo, that starts a repost
    if c == c',' and is_ascii_digit(before) and is_ascii_digit(after):  # as in coordinates
        return i + 1
    if in_query and is_one_of(c, ",|") and (is_ascii_alphanumeric(after) or after == c'%'):
        return i + 1
    if in_query and c == c'[':  # ids[0]=1
        end = skip_alphanumerics(scan.chars, i + 1, scan.end)
        return end + 1 if has_at(scan, end, "]=") or has_at(scan, end, "][") else 0
    if is_han(c) and is_one_of(before, "/="):  # ?q=茶&page=2
        end = skip_han(scan.chars, i, scan.end)
        if is_one_of(at(scan, end), "/?&") and is_ascii_alphanumeric(at(scan, end + 1)):
            return end
    return 0


cdef inline size_t skip_url_rest(const Scan* scan, size_t i) noexcept nogil:
    """Punctuation at the end is the sentence's, and so is a bracket that wasn't opened."""
    cdef size_t end = i, open_brackets = 0
    cdef bint in_query = False
    cdef Char c
    while i - end < MAX_BRACKETED:
        c, i = at(scan, i), skip_in_url(scan, i, in_query)
        if not i or c == c')' and not open_brackets:
            break
        open_brackets += (c == c'(') - (c == c')')
        in_query |= c == c'?'
        if not open_brackets and (is_ascii_alphanumeric(c) or is_one_of(c, "/=)")):
            end = i
    return end


cdef inline size_t skip_url(const Scan* scan, size_t start) noexcept nogil:
    """The end of a URL that starts with a scheme or with www, or 0."""
    cdef size_t i = skip_alphanumerics(scan.chars, start, scan.end)
    if i > start and has_at(scan, i, "://"):
        i += 3
    elif has_at(scan, start, "www."):
        i += 1
    else:
        return 0
    if not (is_ascii_alphanumeric(at(scan, i)) or at(scan, i) == c'/'):
        return 0
    return skip_url_rest(scan, i)


cdef inline size_t skip_port_and_path(const Scan* scan, size_t i) noexcept nogil:
    cdef size_t port = skip_digits(scan, i + 1) if at(scan, i) == c':' else i
    if 3 <= port - i <= 6 and not is_ascii_letter(at(scan, port)):
        i = port
    if at(scan, i) == c'/' or (
        at(scan, i) == c'?' and at(scan, skip_alphanumerics(scan.chars, i + 1, scan.end)) == c'='
    ):
        return skip_url_rest(scan, i)
    return i


cdef inline bint is_host(const Scan* scan, size_t start, size_t suffix, size_t end) noexcept nogil:
    """By its last label, whatever follows it."""
    return suffix > start and is_listed(scan, suffix, end, "com cn org edu gov hk tw ")


cdef inline bint may_be_host(
    const Scan* scan, size_t start, size_t suffix, size_t end
) noexcept nogil:
    """With a port or a path. Other suffixes are those of names, as in Node.js/Vue."""
    if suffix == start:
        return is_listed(scan, start, end, "localhost ")
    return (
        is_listed(
            scan, suffix, end,
            "net io co me tv cc ly be gl gd im us uk jp kr de fr ru fm la to ai app dev top xyz "
            "vip info link site club shop tech ",
        )
        and not traits_of(scan.chars, suffix, end) & CAPITAL
        and not is_listed(scan, start, suffix, "asp. ado. vb. c. socket. ")
    )


cdef inline bint is_ip_address(const Scan* scan, size_t start, size_t end) noexcept nogil:
    cdef size_t i = skip_digits(scan, start), dots = 0
    while i < end and scan.chars[i] == c'.':
        i, dots = skip_digits(scan, i + 1), dots + 1
    return i == end and dots == 3


cdef inline size_t skip_bare_url(const Scan* scan, size_t start) noexcept nogil:
    """The end of a URL that starts with its host, such as example.com or bit.ly/x1; or 0."""
    cdef size_t suffix = start, end = skip_alphanumerics(scan.chars, start, scan.end)
    if end == start:
        return 0
    while is_one_of(at(scan, end), ".-") and is_ascii_alphanumeric(at(scan, end + 1)):
        if end - start > MAX_HOST:
            return 0
        if scan.chars[end] == c'.':
            if traits(scan.chars[end + 1]) & ~traits(scan.chars[end - 1]) & CAPITAL and not (
                has_at(scan, end, ".com") or has_at(scan, end, ".cn")
            ):
                break  # a capital after a small letter starts a sentence
            suffix = end + 1
        end = skip_alphanumerics(scan.chars, end + 1, scan.end)
    if is_one_of(at(scan, end), "@_"):
        return 0
    if is_host(scan, start, suffix, end):
        return skip_port_and_path(scan, end)
    if not is_one_of(at(scan, end), ":/?"):
        return 0
    if not (may_be_host(scan, start, suffix, end) or is_ip_address(scan, start, end)):
        return 0
    cdef size_t rest = skip_port_and_path(scan, end)
    return rest if rest > end + 1 else 0


cdef inline Span email_around(const Scan* scan, size_t floor, size_t sign) noexcept nogil:
    """The address whose @ is at `sign`, starting no earlier than `floor`; or an empty span."""
    cdef size_t start = sign, end = sign, i = sign
    cdef bint has_dot = False
    while i > floor and sign - i < MAX_MAILBOX:
        i -= 1
        if is_ascii_alphanumeric(scan.chars[i]):
            start = i
        elif not is_one_of(scan.chars[i], "._%+-") or has_at(scan, i, ".."):
            break
    if start == sign or is_ascii_alphanumeric(at(scan, start - 1)):
        return Span(sign, sign)
    i = sign
    while is_ascii_alphanumeric(at(scan, i + 1)) and (i == sign or is_one_of(at(scan, i), ".-")):
        has_dot |= at(scan, i) == c'.'
        if has_dot and is_ascii_letter(at(scan, i + 1)):
            end = skip_alphanumerics(scan.chars, i + 1, scan.end)
        i = skip_alphanumerics(scan.chars, i + 1, scan.end)
    return Span(start if end > sign else sign, end)
