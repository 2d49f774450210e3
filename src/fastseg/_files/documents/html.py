"""A web page's text, as a browser would show it."""

import re
from typing import Any

from fastseg._base.extras import require
from fastseg._files import wrapping
from fastseg._files.documents.charsets import decode_page
from fastseg._files.documents.styles import hidden_ids

# What a video or a canvas holds is for browsers that can't show it.
UNSEEN = """script, style, template, noscript, iframe, noembed, title, desc, rt, rp, video, audio,
canvas, datalist, dialog:not([open])"""
BLOCKS = """address, article, aside, blockquote, br, button, caption, center, dd, details, div, dl,
dt, fieldset, figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, legend, li,
main, nav, ol, option, p, pre, section, summary, table, td, text, textarea, th, tr, ul"""
BREAK = "\u2029"  # the paragraph separator, which stands in until white space is collapsed
WHITE_SPACE = re.compile(r"[ \t\r\n\f\xa0]+")
# The page's source may be wrapped, and a line break between Chinese characters is no space.
SOURCE_BREAK = re.compile(rf"(?<=[{wrapping.WIDE}])[ \t]*+\n[ \t\n]*+(?=[{wrapping.WIDE}])")
# HTML's parser takes XHTML's <title/> for the start of a title. Scripts are passed over.
SELF_CLOSED = re.compile(
    r"<([a-z][a-z0-9]*+)(?:\s[^<>]*)?/>|<script\b.*?(?:</script|\Z)", re.IGNORECASE | re.DOTALL
)


def read(content: bytes, encoding: str | None) -> str:
    page = parse(content, encoding)
    if page.body is None:
        raise ValueError("this page only holds frames; read the pages that are in them")
    may_show_more = page.css_first("script, img, iframe, embed, object") is not None
    hidden = hidden_ids(page) - {page.body.mem_id}  # a script shows that once it has loaded
    for node in reversed([node for node in page.body.traverse() if node.mem_id in hidden]):
        node.decompose()
    lay_out(page.body)
    text = text_of(page.body)
    if may_show_more and not text.strip():
        raise ValueError("the page has only scripts or pictures; print it to PDF in a browser")
    return text


def parse(content: bytes, encoding: str | None, extra: str = "documents") -> Any:
    parser = require("selectolax.lexbor", extra).LexborHTMLParser
    return parser(SELF_CLOSED.sub(_with_closing_tag, decode_page(content, encoding)))


def _with_closing_tag(tag: re.Match[str]) -> str:
    name = tag[1]
    return f"{tag[0][:-2]}></{name}>" if name and name.lower() != "br" else tag[0]


def lay_out(body: Any) -> None:
    """Drop what is never shown, and mark where lines break, for `text_of`."""
    for node in reversed(body.css(UNSEEN)):  # the inner ones first
        node.decompose()
    for node in body.css(BLOCKS):
        node.insert_before(BREAK)
        node.insert_after(BREAK)
    for node in reversed(body.css("pre, textarea")):
        node.replace_with(node.text().replace("\n", BREAK))


def text_of(node: Any) -> str:
    return WHITE_SPACE.sub(" ", SOURCE_BREAK.sub("", node.text())).replace(BREAK, "\n")
