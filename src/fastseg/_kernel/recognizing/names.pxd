"""Words in alphabets, and names such as Node.js, GPT-4 and C++: parts, and what joins them."""

from fastseg._kernel.recognizing.scanning cimport Scan, at, group_at, has_at, is_listed, skip_digits
from fastseg._kernel.text.characters cimport (
    CAPITAL,
    LETTER,
    Char,
    is_ascii_digit,
    is_ascii_letter,
    traits,
)
from fastseg._kernel.text.classes cimport ALPHABETIC, HIRAGANA, MARK
from fastseg._kernel.workspace cimport DECIMAL, NAME, PLAIN, Kind, Segment


cdef enum:
    APOSTROPHE = 0x2019
    LONG_VOWEL = 0x30FC  # a katakana that hiragana uses too


cdef struct Part:  # a run of letters and digits
    size_t start
    size_t end
    size_t letters
    size_t capitals
    bint is_ascii


cdef inline size_t skip_run(const Scan* scan, size_t i) noexcept nogil:
    """Past the characters of one group, with their marks."""
    cdef int group = group_at(scan, i)
    while group_at(scan, i) in (group, MARK) or group == HIRAGANA and at(scan, i) == LONG_VOWEL:
        i += 1
    return i


cdef inline Part part_at(const Scan* scan, size_t start) noexcept nogil:
    """Empty where there is none."""
    cdef Part part = Part(start, start, 0, 0, True)
    cdef size_t i
    if group_at(scan, start) == ALPHABETIC:
        part.end = skip_run(scan, start)
    for i in range(start, part.end):
        part.letters += traits(scan.chars[i]) & LETTER != 0
        part.capitals += traits(scan.chars[i]) & CAPITAL != 0
        part.is_ascii &= scan.chars[i] < 128
    return part


cdef inline size_t length_of(Part part) noexcept nogil:
    return part.end - part.start


cdef inline bint is_initials(Part part) noexcept nogil:
    return length_of(part) == part.capitals <= 2


cdef inline bint is_letter(const Scan* scan, size_t i) noexcept nogil:
    return group_at(scan, i) == ALPHABETIC and traits(at(scan, i)) & LETTER


cdef inline bint is_capital(const Scan* scan, size_t i) noexcept nogil:
    return traits(at(scan, i)) & CAPITAL


cdef inline bint is_title(const Scan* scan, Part part) noexcept nogil:
    """Written as a word of its own is: a capital, then two or more small letters."""
    return is_capital(scan, part.start) and part.capitals == 1 and part.letters > 2


cdef inline bint dot_joins(const Scan* scan, Part left, Part right) noexcept nogil:
    """Before a letter: main.rs, ASP.NET, U.S.A and 163.com, but not 1.Python or Java.Spring."""
    if not left.letters:
        return length_of(left) > 1 and is_listed(scan, right.start, right.end, "com cn ")
    if is_listed(scan, right.start, right.end, "com cn net org io js exe txt pdf "):
        return True
    return not is_capital(scan, right.start) or length_of(left) == length_of(right) == 1


cdef inline bint hyphen_joins(const Scan* scan, Part left, Part right) noexcept nogil:
    """e-mail, Wi-Fi and GPT-4, but not Java-Spring or the range P6-P7."""
    if (
        scan.chars[left.start] == scan.chars[right.start] and left.letters == right.letters > 0
        and is_ascii_digit(scan.chars[left.end - 1]) and is_ascii_digit(scan.chars[right.end - 1])
    ):
        return False
    return not (is_title(scan, left) and is_title(scan, right))


cdef inline Part next_part(const Scan* scan, size_t start, Part left) noexcept nogil:
    """The part that a joiner after `left` adds to the name that began at `start`, if any."""
    cdef Char joiner = at(scan, left.end)
    cdef size_t i = left.end + 1
    cdef bint joins = False
    while joiner == c'_' and at(scan, i) == c'_':
        i += 1
    cdef Part right = part_at(scan, i)
    if not length_of(right) or has_at(scan, right.end, "://"):
        pass
    elif joiner == c'_':
        joins = True
    elif joiner == c'.':
        joins = is_letter(scan, i) and dot_joins(scan, left, right)
    elif joiner == c'-':  # after a number, it makes a range, as in 3-5 and 10k-20k
        joins = is_letter(scan, start) and hyphen_joins(scan, left, right)
    elif joiner in (c"'", APOSTROPHE):
        joins = is_letter(scan, left.end - 1) and is_letter(scan, i)
    elif joiner == c'&':
        joins = is_initials(left) and is_initials(right)
    right.end = right.end if joins else i
    return right


cdef inline bint is_dot_net(const Scan* scan, size_t i) noexcept nogil:
    """The one common name that starts with a dot. Elsewhere, a dot there ends a sentence."""
    return has_at(scan, i, ".net") and (not is_letter(scan, i + 4) or is_capital(scan, i + 4))


cdef inline Segment name_at(const Scan* scan, size_t start) noexcept nogil:
    """The parts from `start` on that belong together. PLAIN is one part in ASCII."""
    cdef Part left = part_at(scan, start), right
    cdef Kind kind = PLAIN if left.is_ascii else NAME
    while True:
        if at(scan, left.end) == c'.' and is_ascii_digit(at(scan, left.end + 1)):
            kind = DECIMAL if kind == PLAIN else NAME
            left = Part(left.end + 1, skip_digits(scan, left.end + 1), 0, 0, True)
            continue
        right = next_part(scan, start, left)
        if not length_of(right):
            break
        left, kind = right, NAME
    if is_letter(scan, left.end - 1) and has_at(scan, left.end, "++"):
        return Segment(start, left.end + 2, NAME)
    if left.end == start + 1 and (has_at(scan, start, "c#") or has_at(scan, start, "f#")):
        return Segment(start, left.end + 1, NAME)
    if is_ascii_digit(scan.chars[left.end - 1]) and at(scan, left.end) == c'%':
        return Segment(start, left.end + 1, DECIMAL if kind == PLAIN else kind)
    return Segment(start, left.end, kind)


cdef inline size_t skip_letter_pair(const Scan* scan, size_t i) noexcept nogil:
    """The end of B/S or i/o, or 0. S/M/L and C/C++ are lists."""
    cdef Char first = at(scan, i), second = at(scan, i + 2), after = at(scan, i + 3)
    if not (at(scan, i + 1) == c'/' and is_ascii_letter(first) and is_ascii_letter(second)):
        return 0
    if first == second or (first < c'a') != (second < c'a'):
        return 0
    if at(scan, i - 1) == c'/' or after == c'/':
        return 0
    return i + 3 if name_at(scan, i + 2).end == i + 3 else 0
