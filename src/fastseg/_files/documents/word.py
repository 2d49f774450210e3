"""A Word file's text, with its tracked changes accepted: the body, then the notes."""

import posixpath
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import IO
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from fastseg._files.documents import limits
from fastseg._files.signatures import OFFICE_MAGIC

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
STRICT_W = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
SYMBOL = "{http://schemas.microsoft.com/office/word/2015/wordml/symex}"
# A text box is stored twice, for newer and for older programs.
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
PICTURES = ("}blip", "}imagedata")
LEFT_OUT = {f"{W}{tag}" for tag in ("del", "moveFrom", "rt", "pPr", "rPr")} | {FALLBACK}
CHARACTERS = {
    **{f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"},
    f"{W}fldChar": "",  # which parts one field's code from the next
}

# An EQ field draws its text: EQ \* jc2 \* "Font:宋体" \o\ad(\s\up 9(zhōng),中)
EQ = re.compile(r'^\s*EQ\b|\\\*\s*(?:"[^"]*"|\w+)', re.IGNORECASE)
EQ_GUIDE = re.compile(r"\\s\s*\\(?:up|do)[\s\d-]*\([^()]*\)", re.IGNORECASE)
EQ_SYNTAX = re.compile(r"\\[a-z]+(?:\s*-?\d+)?|[(),;○□△◇]", re.IGNORECASE)


class FieldCode(str):
    """A piece of a field's instruction. Most fields store the text that they show apart from it."""


def read(file: IO[bytes]) -> str:
    if file.read(len(OFFICE_MAGIC)) == OFFICE_MAGIC:
        raise ValueError("the document has a password, or is an old .doc; save it as plain .docx")
    try:
        package = _Package(ZipFile(file))
        main = package.links("")["officeDocument"]
        body, links = package.parse(main), package.links(main)
        if body.tag != f"{W}document":
            raise ValueError("not a readable Word document: open it in Word and save it as .docx")
        if body.find(f".//{W}altChunk") is not None:
            raise ValueError("its text is in an embedded file; open it in Word and save it again")
        notes = [package.parse(links[kind]) for kind in ("footnotes", "endnotes") if kind in links]
        hiding = _hiding_styles(package.parse(links["styles"])) if "styles" in links else set()
        pieces = (piece for root in [body, *notes] for piece in _pieces(root, [], hiding, None))
        text = "".join(
            _drawn_by("".join(run)) if kind is FieldCode else "".join(run)
            for kind, run in groupby(pieces, type)
        )
    except (BadZipFile, KeyError, ParseError, RuntimeError, zlib.error) as error:
        raise ValueError(f"not a readable Word document: {error}") from None
    if not text.strip() and any(part.tag.endswith(PICTURES) for part in body.iter()):
        raise ValueError("the document has pictures and no text; if it is a scan, run OCR on it")
    return text


class _Package:
    """Only the parts that hold text are opened, so a broken link to another does no harm."""

    def __init__(self, archive: ZipFile) -> None:
        parts = archive.infolist()
        limits.check_size(sum(part.file_size for part in parts), "the unpacked document")
        self._archive = archive
        self._parts = {_path("", part.filename): part for part in parts}

    def parse(self, path: str) -> Element:
        return fromstring(self._archive.read(self._parts[path]).replace(STRICT_W, W[1:-1].encode()))

    def links(self, path: str) -> dict[str, str]:
        """The parts that this one refers to, by kind."""
        folder, name = posixpath.split(path)
        listing = _path(folder, f"_rels/{name}.rels")
        links = list(self.parse(listing)) if listing in self._parts else []
        return {
            posixpath.basename(link.get("Type", "")): target
            for link in links
            if (target := _path(folder, link.get("Target", ""))) in self._parts
        }


def _path(folder: str, target: str) -> str:
    path = posixpath.join("/", folder, unquote(target).replace("\\", "/"))
    return posixpath.normpath(path).lower()


def _pieces(
    parent: Element, boxes: list[Element], hiding: set[str], style: str | None
) -> Iterator[str]:
    """A text box may be anchored inside a word, so it waits in `boxes` for its paragraph's end.

    `style` is the paragraph's.
    """
    for element in parent:
        tag = element.tag
        if tag == f"{W}t":
            yield element.text or ""
        elif tag in CHARACTERS:
            yield CHARACTERS[tag]
        elif tag == f"{W}instrText":
            yield FieldCode(element.text or "")
        elif tag == f"{SYMBOL}symEx":
            with suppress(ValueError):
                yield chr(int(element.get(f"{SYMBOL}char", ""), 16))
        elif tag == f"{W}txbxContent":
            boxes.append(element)
        elif tag == f"{W}p":
            anchored: list[Element] = []
            yield from _pieces(element, anchored, hiding, _setting(element, "pPr", "pStyle"))
            if anchored or _setting(element, "pPr", "rPr", "del") is None:  # a deleted break
                yield "\n"
            for box in anchored:
                yield from _pieces(box, [], hiding, None)
        elif tag == f"{W}fldSimple":
            yield _drawn_by(element.get(f"{W}instr", ""))
            yield from _pieces(element, boxes, hiding, style)
        elif tag == f"{W}sdt" and _is_on(_setting(element, "sdtPr", "showingPlcHdr")):
            yield " "  # a content control that still shows its prompt
        elif tag not in LEFT_OUT and not (tag == f"{W}r" and _is_hidden(element, hiding, style)):
            yield from _pieces(element, boxes, hiding, style)


def _drawn_by(code: str) -> str:
    """The text of an EQ field, without its pinyin or the ring around it."""
    if code.lstrip()[:2].upper() != "EQ":
        return ""
    code = EQ.sub("", code)
    if "\\o" not in code.lower():  # a fraction or the like, whose parts stay apart
        return EQ_SYNTAX.sub(" ", code)
    # Two lines in one are both raised or lowered.
    return EQ_SYNTAX.sub("", EQ_GUIDE.sub("", code)).strip() or EQ_SYNTAX.sub("", code).strip()


def _is_hidden(run: Element, hiding: set[str], paragraph_style: str | None) -> bool:
    if (own := _setting(run, "rPr", "vanish")) is not None:
        return _is_on(own)
    return (_setting(run, "rPr", "rStyle") in hiding) != (paragraph_style in hiding)  # they toggle


def _hiding_styles(styles: Element) -> set[str]:
    """Those that hide text, themselves or through the style that they are based on."""
    heirs: dict[str | None, list[str]] = {}
    found = []
    for style in styles.iter(f"{W}style"):
        name = style.get(f"{W}styleId", "")
        if (own := _setting(style, "rPr", "vanish")) is None:
            heirs.setdefault(_setting(style, "basedOn"), []).append(name)
        elif _is_on(own):
            found.append(name)
    for name in found:  # which grows
        found += heirs.pop(name, [])
    return set(found)


def _setting(element: Element, *path: str) -> str | None:
    """The value of the element at this path, if it is there."""
    for tag in path:
        if (child := element.find(W + tag)) is None:
            return None
        element = child
    return element.get(f"{W}val", "on")


def _is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off")
