"""A PDF's text, and an account of all that it leaves out."""

import threading
from collections import Counter
from contextlib import closing

from fastseg._base.extras import require
from fastseg._files.documents import furniture, hyphens, pages, printed
from fastseg._files.documents.pages import Page

SHOWN_PAGES = 10  # in a warning

_pdfium_lock = threading.Lock()  # PDFium is not thread-safe, even for different documents


def read(content: bytes, unwrap: bool) -> tuple[str, bool, Counter[str] | None, str]:
    """The text, whether any lines were joined, the dropped lines, and a warning of unread pages."""
    whole = _load(content)
    body, dropped = furniture.remove(whole)
    if furniture.is_stamped_scan(body) or all(page.is_garbled or not page.lines for page in body):
        if any(page.is_garbled for page in body):
            raise ValueError("the PDF's fonts do not say what its characters are; run OCR on it")
        raise ValueError("the PDF has no text; if it is a scan, run OCR on it")
    lines = [line.text for page in (body if unwrap else whole) for line in page.lines]
    joined = pages.paragraphs(body) if unwrap else lines
    text, unread = hyphens.resolve("\n".join(joined)), _name_unread(whole, body)
    return text, len(joined) < len(lines), dropped if unwrap else None, unread


def _load(content: bytes) -> list[Page]:
    pdfium = require("pypdfium2", "documents")
    try:
        with _pdfium_lock, closing(pdfium.PdfDocument(content)) as document:
            return list(printed.pages(pdfium, document))
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise ValueError("the PDF has a password; save a copy without one") from None
        raise ValueError("not a readable PDF: the file is damaged, or is something else") from None


def _name_unread(whole: list[Page], body: list[Page]) -> str:
    """PDFium gives a page whose content is damaged as a blank one, so those are named too."""
    unread = [
        str(number)
        for number, (page, rest) in enumerate(zip(whole, body, strict=True), 1)
        if page.is_garbled or not page.lines or furniture.is_scanned(rest)
    ]
    if not unread:
        return ""
    verb, noun = ("is", "page") if len(unread) == 1 else ("are", "pages")
    shown = ", ".join(unread[:SHOWN_PAGES]) + ", ..." * (len(unread) > SHOWN_PAGES)
    return (
        f"{len(unread)} of its {len(whole)} pages {verb} scanned, garbled, damaged or blank"
        f" ({noun} {shown}), and may need OCR"
    )
