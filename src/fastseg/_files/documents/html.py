"""A web page's text, as a browser would show it."""

import re

from fastseg._base.extras import require
from fastseg._files import wrapping
from fastseg._files.errors import NeedsSetting
from fastseg._files.text import decode

UNSEEN = "script, style, template, noscript, iframe, noembed, title, rt, rp"
BLOCKS = """address, article, aside, blockquote, br, button, caption, center, dd, details, div, dl,
dt, fieldset, figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, legend, li,
main, nav, ol, option, p, pre, section, summary, table, td, text, textarea, th, tr, ul"""
BREAK = "\u2029"  # the paragraph separator, which stands in until white space is collapsed
WHITE_SPACE = re.compile(r"[ \t\r\n\f\xa0]+")
# The page's source may be wrapped, and a line break between Chinese characters is no space.
SOURCE_BREAK = re.compile(rf"(?<=[{wrapping.WIDE}])[ \t]*+\n[ \t\n]*+(?=[{wrapping.WIDE}])")


def read(content: bytes, encoding: str | None) -> str:
    parse = require("selectolax.lexbor", "documents").LexborHTMLParser
    # What a page declares comes second, since scrapers save it as UTF-8 and leave that as it was.
    try:
        page = parse(decode(content, encoding))
    except NeedsSetting:
        if encoding or "\ufffd" in (page := parse(content, encoding=True)).html:
            raise
    if page.body is None:
        raise ValueError("this page only holds frames; read the pages that are in them")
    may_show_more = page.css_first("script, img, iframe, embed, object") is not None
    for node in reversed(page.body.css(UNSEEN)):  # the inner ones first
        node.decompose()
    for node in reversed(page.body.css("pre")):
        node.replace_with(f"\n{node.text()}\n".replace("\n", BREAK))
    for node in page.body.css(BLOCKS):
        node.insert_before(BREAK)
        node.insert_after(BREAK)
    text = WHITE_SPACE.sub(" ", SOURCE_BREAK.sub("", page.body.text())).replace(BREAK, "\n")
    if may_show_more and not text.strip():
        raise ValueError("the page has only scripts or pictures; print it to PDF in a browser")
    return text
