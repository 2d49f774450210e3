"""A Markdown file's text as it is shown, with each line where it is in the file."""

import re
from collections.abc import Iterable, Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from fastseg._core.normalizing import read_markup
from fastseg._files.wrapping import WIDE

FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n(?=[\w-]+ *[:=]).*?\n\1 *$", re.DOTALL | re.MULTILINE)
# CommonMark has no footnotes, and would take one for a link's address.
FOOTNOTE_LABEL = re.compile(r"^\[\^[^]\s]+]: *", re.MULTILINE)
# Nor does it allow emphasis between punctuation and a letter, as in **注意：**这里. So the marks
# beside Chinese text get a neighbour that is neither space nor punctuation.
FILLER = "\ufdd0"
BEFORE_CHINESE = re.compile(rf"(?<=[^\s*~\\])(?=(?:\*++|~~)[{WIDE}])")
AFTER_CHINESE = re.compile(rf"(?<=[{WIDE}])(?:\*++|~~)(?=\S)")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """No address is used, and one that is refused, as `data:` may be, would stay as text."""
        return True

    def normalizeLink(self, url: str) -> str:
        return ""


def read(source: str) -> str:
    source = source.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    lines: list[list[str]] = [[] for _ in range(source.count("\n") + 1)]
    source = FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), source)
    source = FOOTNOTE_LABEL.sub("", source)
    source = AFTER_CHINESE.sub(rf"\g<0>{FILLER}", BEFORE_CHINESE.sub(FILLER, source))
    for block in _Parser("js-default", {"html": True}).parse(source):
        if block.map and block.content:
            first, end = block.map
            for number, line in enumerate(_text_of(block).split("\n"), first):
                lines[min(number, end - 1)].append(line.replace(FILLER, "").strip())
    return "\n".join("\t".join(filter(None, cells)) for cells in lines)


def _text_of(block: Token) -> str:
    if block.type == "inline":
        return "".join(_pieces(block.children or ()))
    if block.type == "html_block":
        return _without_tags(block.content)
    return f"\n{block.content}" if block.type == "fence" else block.content


def _pieces(tokens: Iterable[Token]) -> Iterator[str]:
    for token in tokens:
        if token.type in ("softbreak", "hardbreak"):
            yield "\n"
        elif token.type == "html_inline":
            yield _without_tags(token.content)
        else:
            yield " " if token.type == "image" else token.content


def _without_tags(html: str) -> str:
    """A tag that breaks the line gives a space, so that the lines keep their numbers."""
    return read_markup(html.replace("\n", "\r")).replace("\n", " ").replace("\r", "\n")
