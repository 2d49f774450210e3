"""A PDF's lines and their places, as PDFium finds them."""

import ctypes
import re
import threading
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import pairwise
from typing import Any

from fastseg._base.extras import require
from fastseg._files import wrapping
from fastseg._files.documents import limits, pages
from fastseg._files.documents.pages import Line, Page

# Where a word is hyphenated, PDFium gives one of these and no line break.
HYPHEN = re.compile("[\x02\ufffe]")
LINE = re.compile(r"\S(?:[^\r\n\x02\ufffe]*\S)?")
CHINESE = re.compile(f"[{wrapping.HAN}]")
SPACES = re.compile(" +")
JUSTIFIED = re.compile(f"(?:[{wrapping.HAN}] ){{4}}")  # its gaps are wide, but part no cells
# PDFium puts quotes in the wrong place where a program draws them later, in another font.
STRAY_QUOTE = re.compile(f"(?=.*[{wrapping.HAN}]).*(?:[“‘”’] | [“‘”’]|[“‘”’]$)")
WORD_GAP, CELL_GAP = 0.2, 1.1  # in line heights
BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")
MAX_STAMPS = 4  # lines that a scanned page may have as text: its number, a head, a watermark

_pdfium_lock = threading.Lock()  # PDFium is not thread-safe, even for different documents


def read(content: bytes, unwrap: bool) -> tuple[str, bool, str]:
    """The text, whether any lines were joined, and a warning if there is one."""
    pdfium = require("pypdfium2", "documents")
    try:
        with _pdfium_lock, closing(pdfium.PdfDocument(content)) as document:
            printed = list(_pages(pdfium.raw, document))
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise ValueError("the PDF has a password; save a copy without one") from None
        raise ValueError("not a readable PDF: the file is damaged, or is something else") from None
    body = pages.without_running_heads(printed)
    unread = [page for page in body if page.is_garbled or (page.is_picture and not page.lines)]
    if not any(page.lines and not page.is_garbled for page in body):
        if any(page.is_garbled for page in body):
            raise ValueError("the PDF's fonts do not say what its characters are; run OCR on it")
        raise ValueError("the PDF has no text; if it is a scan, run OCR on it")
    warning = f"{len(unread)} of its {len(body)} pages are scanned or garbled, and need OCR"
    lines = [line.text for page in (body if unwrap else printed) for line in page.lines]
    text = pages.paragraphs(body) if unwrap else lines
    joined = "\n".join(text).replace(wrapping.SOFT_HYPHEN, "-")
    return joined, len(text) < len(lines), warning if unread else ""


def _pages(raw: Any, document: Any) -> Iterator[Page]:
    if len(document) > limits.MAX_PAGES:
        raise ValueError(f"the PDF has more than the limit of {limits.MAX_PAGES:,} pages; split it")
    size = 0
    for number in range(len(document)):
        with closing(document[number]) as page, closing(page.get_textpage()) as characters:
            limits.check_size(size := size + characters.count_chars(), "the PDF's text")
            yield _page(raw, page, characters)


def _page(raw: Any, page: Any, characters: Any) -> Page:
    text = characters.get_text_range(errors="replace")
    # PDFium counts in UTF-16, where a rare character takes two places.
    doubles = [found.start() for found in BEYOND_16_BITS.finditer(text)]
    edges, turns = page.get_bbox(), page.get_rotation() // 90
    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()

    def index(at: int) -> Any:
        return raw.FPDFText_GetCharIndexFromTextIndex(characters.raw, at + bisect_left(doubles, at))

    def shown(x: float, y: float) -> tuple[float, float]:
        """From the top left corner of the page as it is shown."""
        distances = (x - edges[0], y - edges[1], edges[2] - x, edges[3] - y)
        return distances[turns], distances[turns - 1]

    def character(at: int) -> Line:
        raw.FPDFText_GetLooseCharBox(characters.raw, number := index(at), box)
        raw.FPDFText_GetCharOrigin(characters.raw, number, x, y)
        (x0, y0), (x1, y1) = shown(box.left, box.top), shown(box.right, box.bottom)
        return Line(text[at], min(x0, x1), max(x0, x1), shown(x.value, y.value)[1], abs(y1 - y0))

    spans = [found.span() for found in LINE.finditer(text)]
    lines = [line for span in spans for line in _lines(text, *span, character)]
    unmapped = sum(raw.FPDFText_HasUnicodeMapError(characters.raw, index(i)) == 1 for i, _ in spans)
    is_picture = len(lines) <= MAX_STAMPS and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    width, height = page.get_size()
    return Page(lines, width, height, is_picture, is_garbled=2 * unmapped > len(spans))


def _lines(text: str, start: int, end: int, character: Callable[[int], Line]) -> Iterator[Line]:
    """What PDFium takes for one line may be a table's row, or lines that are set close."""
    first, last = character(start), character(end - 1)
    if STRAY_QUOTE.match(text, start, end):
        found = [character(at) for at in range(start, end) if text[at] != " "]
        ordered = sorted(found, key=lambda each: each.left + each.right)
        if ordered != found and all(_is_level(first, each) for each in found):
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
        return (is_wide and may_be_row) or not _is_level(before, after)

    # Looking at every space would take most of the time that a page of English takes.
    if gaps and (not _is_level(first, last) or divides(gaps[0]) or divides(gaps[-1])):
        for before, after in filter(divides, gaps):
            yield _line(text[start:before], first, character(before - 1))
            start, first = after, character(after)
    yield _line(text[start:end], first, last)


def _is_level(one: Line, other: Line) -> bool:
    return abs(one.baseline - other.baseline) <= max(one.height, other.height) / 2


def _line(text: str, first: Line, last: Line) -> Line:
    if " " in text and wrapping.is_spaced_out(text, pairs=2):
        text = wrapping.close_up(text)
    tallest = first if first.height > last.height else last  # and so no superscript
    # Chinese typesetters don't hyphenate, so there it belongs to the word, as in spring-boot.
    text = HYPHEN.sub("-" if CHINESE.search(text) else wrapping.SOFT_HYPHEN, text)
    return Line(text, first.left, last.right, tallest.baseline, tallest.height)
