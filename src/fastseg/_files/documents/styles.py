"""The elements of a web page that its attributes and its own style sheets hide."""

import re
from collections.abc import Iterator
from typing import Any

from fastseg._base.extras import require

COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
# Not `visibility`: WeChat hides a whole article so, until a script shows it.
DISPLAY = re.compile(r"(?<![\w-])display\s*:\s*([\w-]+)", re.IGNORECASE)


def hidden_ids(page: Any) -> set[int]:
    """Their `mem_id`s. An element that any rule displays is kept, whichever rule would win."""
    hidden = _matching(page, "[hidden]:not([hidden=until-found])")
    rules = [rule for sheet in page.css("style") for rule in _rules(sheet)]
    for selector, display, always_applies in rules:
        if display == "none" and always_applies:
            hidden |= _matching(page, selector)
    for selector, display, _ in rules:
        if display != "none" and hidden:
            hidden -= _matching(page, selector)
    for node in page.css("[style]"):
        if display := _display(node.attrs["style"] or ""):
            (hidden.add if display == "none" else hidden.discard)(node.mem_id)
    return hidden


def _rules(sheet: Any) -> Iterator[tuple[str, str, bool]]:
    """Those that set `display`: the selector, the value, and whether it is outside any @media."""
    is_for_screens = (sheet.attrs.get("media") or "all") in ("all", "screen")
    applies, depth = is_for_screens and sheet.parent.tag != "noscript", 0
    for rule in COMMENT.sub("", sheet.text()).split("}"):
        *heads, declarations = rule.split("{")
        depth += len(heads)
        if heads and (display := _display(declarations)):
            yield heads[-1].rpartition(";")[2], display, applies and depth == 1
        depth = max(depth - 1, 0)


def _display(declarations: str) -> str:
    return str(["", *DISPLAY.findall(declarations)][-1]).lower()


def _matching(page: Any, selector: str) -> set[int]:
    try:
        return {node.mem_id for node in page.css(selector.strip())}
    except require("selectolax.lexbor", "documents").SelectolaxError:  # such as one with ::before
        return set()
