"""Dates, times and numbers with thousands. Each function gives the end of one at `i`, or 0."""

from fastseg._kernel.recognizing.scanning cimport Scan, at, has_at, skip_digits
from fastseg._kernel.text.characters cimport Char, is_ascii_digit, is_ascii_letter, is_one_of
from fastseg._kernel.workspace cimport NAME, Segment


cdef enum:
    MAX_THOUSANDS = 27  # characters; any more are a list of numbers
    MAX_NUMERAL = 20


cdef inline size_t skip_field(
    const Scan* scan, size_t i, size_t fewest, size_t most, size_t low, size_t high
) noexcept nogil:
    """So many digits and no more, whose value is from `low` to `high`."""
    cdef size_t end = i, value = 0
    while is_ascii_digit(at(scan, end)) and end - i <= most:
        value = 10 * value + scan.chars[end] - c'0'
        end += 1
    return end if fewest <= end - i <= most and low <= value <= high else 0


cdef inline size_t skip_time(const Scan* scan, size_t i) noexcept nogil:
    """12:30, 9:05:59 or 8:30pm."""
    i = skip_field(scan, i, 1, 2, 0, 24)
    i = skip_field(scan, i + 1, 2, 2, 0, 59) if i and at(scan, i) == c':' else 0
    if not i:
        return 0
    if at(scan, i) == c':':
        i = max(i, skip_field(scan, i + 1, 2, 2, 0, 60))
    if (has_at(scan, i, "am") or has_at(scan, i, "pm")) and not is_ascii_letter(at(scan, i + 2)):
        return i + 2
    return 0 if is_ascii_letter(at(scan, i)) else i


cdef inline size_t skip_date(const Scan* scan, size_t start) noexcept nogil:
    """2024-05-06, 2024/5/6, 2024-05, 6/5/2024 or 2024-05-06T12:30."""
    cdef size_t year = skip_field(scan, start, 4, 4, 1800, 2199), month, day, end = 0
    cdef size_t first = year or skip_field(scan, start, 1, 2, 1, 31)
    cdef Char separator = at(scan, first)
    if not first or not is_one_of(separator, "-/"):
        return 0
    month = skip_field(scan, first + 1, 1, 2, 1, 12 if year else 31)
    if month and at(scan, month) == separator:
        if year:
            end = day = skip_field(scan, month + 1, 1, 2, 1, 31)
            if day and at(scan, day) == c'T':
                end = max(day, skip_time(scan, day + 1))
        else:
            end = skip_field(scan, month + 1, 4, 4, 1800, 2199)
    if not end and year and month == first + 3:
        end = month
    return 0 if is_ascii_letter(at(scan, end)) else end


cdef inline size_t skip_thousands(const Scan* scan, size_t start) noexcept nogil:
    """1,234 or 12,345,678.9%."""
    cdef size_t first = skip_field(scan, start, 1, 3, 1, 999), end = first, group
    if not first or at(scan, start) == c'0':
        return 0
    while at(scan, end) == c',' and (group := skip_field(scan, end + 1, 3, 3, 0, 999)):
        end = group
        if end - start > MAX_THOUSANDS:
            return 0
    if end == first:
        return 0
    if at(scan, end) == c'.' and is_ascii_digit(at(scan, end + 1)):
        end = skip_digits(scan, end + 1)
    return end + (at(scan, end) == c'%')


cdef inline size_t skip_number(const Scan* scan, size_t i) noexcept nogil:
    return skip_date(scan, i) or skip_time(scan, i) or skip_thousands(scan, i)


cdef inline bint is_circle_zero(Py_UCS4 c) noexcept nogil:
    return c in "〇○"


cdef inline bint is_chinese_digit(Py_UCS4 c) noexcept nogil:
    return c in "〇○一二三四五六七八九"


cdef inline Segment numeral_around(const Scan* scan, size_t floor, size_t zero) noexcept nogil:
    """二〇〇八年 or 三〇一, whose zero is outside the dictionary's blocks. It may end at 0."""
    cdef size_t start = zero, end = zero
    while start > floor and zero - start < MAX_NUMERAL and is_chinese_digit(scan.chars[start - 1]):
        start -= 1
    if start == zero and <Py_UCS4>scan.chars[zero] == "○":  # a bullet
        return Segment(zero, 0, NAME)
    while is_chinese_digit(at(scan, end)):
        end += 1
    if <Py_UCS4>at(scan, end) == "年":
        if start + 4 < end <= zero + 4:  # 统一二〇〇八年
            start = end - 4
        end += <Py_UCS4>at(scan, end + 1) not in "代度"
    return Segment(start, end, NAME)
