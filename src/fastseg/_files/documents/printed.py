"""A PDF's lines and their places, as PDFium finds them."""

import ctypes
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import pairwise, product
from typing import Any

from fastseg._files import wrapping
from fastseg._files.documents import limits
from fastseg._files.documents.pages import LARGE, Line, Page
from fastseg._files.wrapping import HAN, SOFT_HYPHEN

# Where a line ends in a hyphen, PDFium gives one of these and no line break.
HYPHEN = re.compile(f"[\x02\ufffe{SOFT_HYPHEN}]")
LINE = re.compile(r"\S(?:[^\r\n\x02\ufffe]*\S)?")
CHINESE = re.compile(f"[{HAN}]")
SPACES = re.compile(" +")
JUSTIFIED = re.compile(f"(?:[{HAN}] ){{4}}")  # its gaps are wide, but part no cells
LETTER_SPACED = re.compile(f"[{HAN}](?: [{HAN}]){{3,}}")
# PDFium puts quotes in the wrong place where a program draws them later, in another font.
STRAY_QUOTE = re.compile(f"(?=.*[{HAN}]).*(?:[“‘”’] | [“‘”’]|[“‘”’]$)")
DOUBLED = re.compile(rf"([{HAN}])\1([{HAN}])\2")  # perhaps each character was drawn again
WORD_GAP, CELL_GAP, OVERPRINT_GAP = 0.2, 1.1, 0.1  # in line heights
BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")
MAX_STAMPS = 4  # lines that a scanned page may have as text: its number, a head, a watermark
MIN_SLANT = 0.17  # the tangent of 10 degrees; a scan's text may be less askew
MAX_FAINT_INK = 0.45  # of what black has
OUTLINE = 6  # points, about the size of the smallest type
MIN_OBJECT_WIDTH = 0.01  # points; PDFium's text leaves out a narrower object


def pages(pdfium: Any, document: Any) -> Iterator[Page]:
    if len(document) > limits.MAX_PAGES:
        raise ValueError(f"the PDF has more than the limit of {limits.MAX_PAGES:,} pages; split it")
    raw, size = pdfium.raw, 0
    for number in range(len(document)):
        try:
            page = document[number]
        except pdfium.PdfiumError:
            yield Page([], 0, 0)
            continue
        with closing(page):
            _widen_missing_glyphs(raw, page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject)
            with closing(page.get_textpage()) as characters:
                limits.check_size(size := size + characters.count_chars(), "the PDF's text")
                yield _page(raw, page, characters)


def _widen_missing_glyphs(raw: Any, holder: Any, count: Any, get: Any) -> None:
    """A character that is drawn alone, in a font that neither the file nor this machine has, has
    no width, and so PDFium would leave it out. An outline gives it one.
    """
    left, right, unused = ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
    for each in map(partial(get, holder), range(count(holder))):
        if (kind := raw.FPDFPageObj_GetType(each)) == raw.FPDF_PAGEOBJ_FORM:
            _widen_missing_glyphs(
                raw, each, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject
            )
        elif kind == raw.FPDF_PAGEOBJ_TEXT:
            raw.FPDFPageObj_GetBounds(each, left, unused, right, unused)
            has_width = right.value - left.value >= MIN_OBJECT_WIDTH
            if not (has_width or raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(each))):
                raw.FPDFTextObj_SetTextRenderMode(each, raw.FPDF_TEXTRENDERMODE_FILL_STROKE)
                raw.FPDFPageObj_SetStrokeWidth(each, OUTLINE)
                raw.FPDFPageObj_Transform(each, 1, 0, 0, 1, 0, 0)  # which measures it again


def _page(raw: Any, page: Any, characters: Any) -> Page:
    text, handle = characters.get_text_range(errors="replace"), characters.raw
    # PDFium counts in UTF-16, where a rare character takes two places.
    doubles = [found.start() for found in BEYOND_16_BITS.finditer(text)]
    edges, turns = page.get_bbox(), page.get_rotation() // 90
    box, matrix, x, y = raw.FS_RECTF(), raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()

    def index(at: int) -> Any:
        return raw.FPDFText_GetCharIndexFromTextIndex(handle, at + bisect_left(doubles, at))

    def shown(x: float, y: float) -> tuple[float, float]:
        """From the top left corner of the page as it is shown."""
        distances = (x - edges[0], y - edges[1], edges[2] - x, edges[3] - y)
        return distances[turns], distances[turns - 1]

    def character(at: int) -> Line:
        raw.FPDFText_GetLooseCharBox(handle, number := index(at), box)
        raw.FPDFText_GetCharOrigin(handle, number, x, y)
        raw.FPDFText_GetMatrix(handle, number, matrix)
        (x0, y0), (x1, y1) = shown(box.left, box.top), shown(box.right, box.bottom)
        height, rise = abs(y1 - y0), matrix.b
        is_slanted = bool(rise) and MIN_SLANT < abs(matrix.a / rise) < 1 / MIN_SLANT
        is_faint = (is_slanted or height >= LARGE) and 0 < _ink(raw, handle, number) < MAX_FAINT_INK
        left, right = (x0, x1) if x0 < x1 else (x1, x0)
        return Line(text[at], left, right, shown(x.value, y.value)[1], height, is_slanted, is_faint)

    spans = [found.span() for found in LINE.finditer(text)]
    lines = list(_once_each(line for span in spans for line in _lines(text, *span, character)))
    unmapped = sum(raw.FPDFText_HasUnicodeMapError(handle, index(i)) == 1 for i, _ in spans)
    is_sparse = sum(not line.is_slanted for line in lines) <= MAX_STAMPS
    is_picture = is_sparse and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    width, height = page.get_size()
    return Page(lines, width, height, is_picture, is_garbled=2 * unmapped > len(spans))


def _ink(raw: Any, handle: Any, number: int) -> float:
    """How much a character darkens white paper, from 0 to 1."""
    *color, opacity = channels = [ctypes.c_uint() for _ in "rgba"]
    raw.FPDFText_GetFillColor(handle, number, *channels)
    return (1 - min(each.value for each in color) / 255) * opacity.value / 255


def _once_each(lines: Iterable[Line]) -> Iterator[Line]:
    """Some programs make text bold, or give it a shadow, by drawing it again almost in place."""
    places: dict[str, set[tuple[float, float]]] = {}
    for line in lines:
        step = max(round(OVERPRINT_GAP * line.height), 1)
        x, y = line.left // step, line.baseline // step
        taken = places.setdefault(line.text, set())
        if not taken or taken.isdisjoint(product((x - 1, x, x + 1), (y - 1, y, y + 1))):
            taken.add((x, y))
            yield line


def _lines(text: str, start: int, end: int, character: Callable[[int], Line]) -> Iterator[Line]:
    """What PDFium takes for one line may be a table's row, or lines that are set close."""
    first, last = character(start), character(end - 1)
    is_doubled = DOUBLED.search(text, start, end)
    if is_doubled or STRAY_QUOTE.match(text, start, end):
        found = [character(at) for at in range(start, end) if text[at] != " "]
        once = _once_each(found) if is_doubled else found
        ordered = sorted(once, key=lambda each: each.left + each.right)
        if ordered != found and all(map(first.is_level_with, found)):
            spaced = (
                " " * (each.left - before.right > WORD_GAP * each.height) + each.text
                for before, each in pairwise([ordered[0], *ordered])
            )
            yield _line("".join(spaced), ordered[0], ordered[-1])
            return
    may_be_row = not JUSTIFIED.search(text, start, end)
    gaps = [gap.span() for gap in SPACES.finditer(text, start, end)]

    def divides(gap: tuple[int, int]) -> bool:
        before, after = character(gap[0] - 1), character(gap[1])
        is_wide = after.left - before.right > CELL_GAP * after.height
        return (is_wide and may_be_row) or not before.is_level_with(after)

    # Looking at every space would take most of the time that a page of English takes.
    if gaps and (
        CHINESE.search(text, start, end)
        or not first.is_level_with(last)
        or divides(gaps[0])
        or divides(gaps[-1])
    ):
        for before, after in filter(divides, gaps):
            yield _line(text[start:before], first, character(before - 1))
            start, first = after, character(after)
    yield _line(text[start:end], first, last)


def _line(text: str, first: Line, last: Line) -> Line:
    if " " in text:
        text = wrapping.close_up_if_spaced(text, pairs=2)
        text = LETTER_SPACED.sub(lambda found: found[0].replace(" ", ""), text)
    if HYPHEN.search(text):
        # Chinese typesetters don't hyphenate, so there it belongs to the word, as in spring-boot.
        may_divide = HYPHEN.match(text[-1]) and not CHINESE.search(text)
        text = HYPHEN.sub("-", text)
        text = text[:-1] + SOFT_HYPHEN if may_divide else text
    tallest = first if first.height > last.height else last  # the other may be a superscript
    return Line(text, first.left, last.right, *tallest[3:])
