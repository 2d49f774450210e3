"""What is printed on a PDF's pages but is not their text: heads, page numbers and watermarks."""

from bisect import bisect_right
from collections import Counter
from math import inf

from fastseg._files import wrapping
from fastseg._files.documents.pages import Line, Page

MARGIN = 0.13  # of a page's height, at the top and at the bottom
OUTER_MARGIN = 64  # points; word processors start the body at 72
MIN_INNER_REPEATS = 8  # pages, for a head that stands further in than that
MIN_INNER_GAP = 2  # line heights from such a head to the body; a form's field or a note is nearer
MAX_REPEATED_SHARE = 0.9  # of all lines; with more, the pages are copies of a form
MIN_TILES = 3  # copies of a watermark on one page

Key = tuple[int, str]  # a line's level, and its words


def remove(pages: list[Page]) -> tuple[list[Page], Counter[str]]:
    """The pages without their furniture, and the lines that were dropped."""
    dropped: Counter[str] = Counter()
    for find in (_watermarks, _running_heads):
        found = find(pages)
        dropped.update(line.text for lines in found for line in sorted(lines))
        pages = [
            page._replace(lines=[line for line in page.lines if line not in lines])
            for page, lines in zip(pages, found, strict=True)
        ]
    return pages, dropped


def is_scanned(page: Page) -> bool:
    """A picture, with at most a few words in the margins, such as the scanner's name."""
    return page.is_picture and all(_is_in_margin(line, page) for line in page.lines)


def is_stamped_scan(pages: list[Page]) -> bool:
    """Whether every page is a picture, and all that have text have the same."""
    texts = {tuple(wrapping.without_numbers(line.text) for line in page.lines) for page in pages}
    return all(map(is_scanned, pages)) and len(texts - {()}) <= 1


def _watermarks(pages: list[Page]) -> list[set[Line]]:
    """Slanted text is one if it is large, faint or repeated. Level text must be all three."""
    odd = [[line for line in page.lines if line.is_slanted or line.is_faint] for page in pages]
    counts = [Counter(line.text for line in lines) for lines in odd]
    pages_with = Counter(text for page in counts for text in page)

    def is_watermark(line: Line, copies: int) -> bool:
        is_repeated = 2 * pages_with[line.text] > len(pages) and (
            len(pages) > 1 or copies >= MIN_TILES
        )
        signs = (line.is_large, line.is_faint, is_repeated)
        return any(signs) if line.is_slanted else all(signs)

    return [
        {line for line in lines if is_watermark(line, copies[line.text])}
        for lines, copies in zip(odd, counts, strict=True)
    ]


def _running_heads(pages: list[Page]) -> list[set[Line]]:
    """A head is in a margin, comes again within two pages, and stands outside the body."""
    keys = [{line: _key(line, page) for line in page.lines} for page in pages]
    found = [set(page.values()) for page in keys]
    repeats = [
        own & set().union(*found[max(0, i - 2) : i], *found[i + 1 : i + 3])
        for i, own in enumerate(found)
    ]
    if sum(map(len, repeats)) > MAX_REPEATED_SHARE * sum(map(len, found)):
        repeats = [set() for _ in pages]
    pages_at = Counter(level for page in repeats for level in {level for level, _ in page})
    # How near each page's own text comes to the top, and to the bottom.
    bodies = [[level for level, _ in a - b] for a, b in zip(found, repeats, strict=True)]
    tops = sorted(min((each for each in body if each >= 0), default=inf) for body in bodies)
    bottoms = sorted(min((-each for each in body if each < 0), default=inf) for body in bodies)

    def is_head(line: Line, level: int, numbered: list[Line], body: list[Line]) -> bool:
        bodies_there = bisect_right(bottoms if level < 0 else tops, abs(level) + line.height / 2)
        if pages_at[level] <= bodies_there:
            return False
        if any(map(line.is_level_with, numbered)):
            return True
        is_plain = abs(level) <= OUTER_MARGIN or (
            pages_at[level] >= MIN_INNER_REPEATS
            and all(
                abs(line.baseline - each.baseline) > MIN_INNER_GAP * line.height for each in body
            )
        )
        return is_plain and not wrapping.STATEMENT.search(line.text)

    heads = []
    for page, key_of, repeated in zip(pages, keys, repeats, strict=True):
        outer = [line for line in page.lines if _is_in_margin(line, page)]
        numbers = [line for line in outer if wrapping.PAGE_NUMBER.fullmatch(line.text)]
        ends = _outermost(numbers, page)
        body = [line for line in page.lines if key_of[line] not in repeated and line not in numbers]
        again = (line for line in outer if key_of[line] in repeated)
        heads.append(
            {*ends, *(each for each in again if is_head(each, key_of[each][0], numbers, body))}
        )
    return heads


def _is_in_margin(line: Line, page: Page) -> bool:
    return not MARGIN * page.height < line.baseline < (1 - MARGIN) * page.height


def _key(line: Line, page: Page) -> Key:
    """The level is the distance from the top of the page or, if negative, from the bottom."""
    level = line.baseline - page.height * (2 * line.baseline > page.height)
    return round(level), wrapping.without_numbers(line.text)


def _outermost(lines: list[Line], page: Page) -> list[Line]:
    """Those that stand alone, above or below all else."""
    baselines = sorted(line.baseline for line in page.lines)
    if len(baselines) < 2:
        return lines
    return [
        line
        for line in lines
        if line.baseline < baselines[1] - line.height or line.baseline > baselines[-2] + line.height
    ]
