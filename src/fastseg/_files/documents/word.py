"""A Word file's text, with its tracked changes accepted: the body, then the notes."""

import zlib
from collections.abc import Iterator
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from fastseg._base.extras import require
from fastseg._files.documents import limits
from fastseg._files.signatures import OFFICE_MAGIC

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# A text box is stored twice, for newer and for older programs.
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
LEFT_OUT = {f"{W}{tag}" for tag in ("del", "moveFrom", "rt", "pPr", "rPr")} | {FALLBACK}
CHARACTERS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}


def read(file: IO[bytes]) -> str:
    docx = require("docx", "documents")
    if file.read(len(OFFICE_MAGIC)) == OFFICE_MAGIC:
        raise ValueError("the document has a password, or is an old .doc; save it as plain .docx")
    try:
        limits.check_size(
            sum(part.file_size for part in ZipFile(file).infolist()), "the unpacked document"
        )
        main = docx.opc.package.OpcPackage.open(file).main_document_part
        links = main.rels.values()
        notes = [link.target_part for link in links if link.reltype.endswith("notes")]
        body, *rest = (docx.oxml.parse_xml(part.blob) for part in [main, *notes])
    except (BadZipFile, KeyError, SyntaxError, RuntimeError, zlib.error) as error:
        raise ValueError(f"not a readable Word document: {error}") from None
    if body.tag != f"{W}document":
        raise ValueError("not a readable Word document: open it in Word and save it as .docx")
    if body.find(f".//{W}altChunk") is not None:
        raise ValueError("its text is in an embedded file; open it in Word and save it again")
    text = "".join(piece for root in [body, *rest] for piece in _pieces(root, []))
    if not text.strip() and any(link.reltype.endswith("/image") for link in links):
        raise ValueError("the document has pictures and no text; if it is a scan, run OCR on it")
    return text


def _pieces(parent: Any, boxes: list[Any]) -> Iterator[str]:
    """A text box may be anchored inside a word, so it waits in `boxes` for its paragraph's end."""
    for element in parent:
        tag = element.tag
        if tag == f"{W}t":
            yield element.text or ""
        elif tag in CHARACTERS:
            yield CHARACTERS[tag]
        elif tag == f"{W}br":
            yield "" if element.get(f"{W}type") in ("page", "column") else "\n"
        elif tag == f"{W}txbxContent":
            boxes.append(element)
        elif tag == f"{W}p":
            anchored: list[Any] = []
            yield from _pieces(element, anchored)
            if anchored or element.find(f"{W}pPr/{W}rPr/{W}del") is None:  # a deleted break
                yield "\n"
            for box in anchored:
                yield from _pieces(box, [])
        elif tag not in LEFT_OUT and not (tag == f"{W}r" and _is_hidden(element)):
            yield from _pieces(element, boxes)


def _is_hidden(run: Any) -> bool:
    hidden = run.find(f"{W}rPr/{W}vanish")
    return hidden is not None and hidden.get(f"{W}val") not in ("0", "false", "off")
