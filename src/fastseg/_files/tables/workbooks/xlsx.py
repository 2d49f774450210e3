"""Surveys the sheets of an xlsx file, by patterns, since parsing the XML is many times slower."""

import re
from collections.abc import Iterator
from ntpath import basename  # some writers put backslashes in the names of parts
from xml.etree import ElementTree
from zipfile import ZipFile

from fastseg._files.tables import limits
from fastseg._files.tables.workbooks.survey import Cell, Survey
from fastseg._files.text import BLOCK_SIZE, check_length

PARTS = {
    "ns": r"(?:\w+:)?",  # a tag's prefix
    "address": r"""(?: (?= [^>]*? \sr=["'] ([A-Za-z]{1,7}) ([0-9]{1,10}) ["'] ) | )""",
    "rest_of_tag": r"[^>]*+ (?<!/) > \s*+",  # of one that does not close itself
}


def _pattern(verbose: str) -> re.Pattern[bytes]:
    return re.compile(verbose.format_map(PARTS).encode(), re.VERBOSE)


# A cell that is not just styled. It need not give its address.
FILLED_CELL = _pattern(r"<{ns}c (?=[\s>]) {address} {rest_of_tag} <(?!/)")
# The number of the shared text that a cell shows.
SHARED_CELL = _pattern(r"""\st=["']s["'] {rest_of_tag} <{ns}v> \s* ([0-9]{{1,10}})""")
FORMULA_CELL = _pattern(
    r"""
    <{ns}c (?=[\s>]) {address}
    (?: (?= [^>]*? \st=["'](str|inlineStr)["'] [^>]*+ > \s*+ <{ns}f [^>]*+ >
        (?: [^<]*+ </{ns}f> )? \s*+ <{ns}(?:v|is)\b ) | )  # whether its value is text, even ""
    {rest_of_tag}
    <{ns}f\b [^>]*+ > (?! [\w.]* DISPIMG )                 # a picture has no value
    (?: [^<]*+ </{ns}f> )? \s*+
    (?: <{ns}v\b [^>]*+ > ([^<]*+) )?                      # the saved value
    """
)
ANY_FORMULA = _pattern(r"<{ns}f\b")
END_OF_SHARED_TEXT = _pattern(r"</{ns}si> | <{ns}si\s*/>")
TAG = _pattern(r"<[^>]*+>")
# It saves 0 for a formula whose value it isn't given, and asks the spreadsheet to work it out.
XLSXWRITER = "{*}calcPr[@fullCalcOnLoad='1'][@calcId='124519']"


def parts_of(archive: ZipFile) -> dict[str, str]:
    """Each part's full name, by its last name in lower case."""
    return {basename(name).lower(): name for name in archive.namelist()}


class Surveyor:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._parts = parts_of(archive)
        self.missed_cells = False  # whether a surveyed sheet has cells with no address
        book = ElementTree.fromstring(archive.read(self._parts["workbook.xml"]))
        links = ElementTree.fromstring(archive.read(self._parts["workbook.xml.rels"]))
        targets = {link.get("Id"): basename(link.get("Target", "")).lower() for link in links}
        self._sheets = {
            sheet.get("name"): targets.get(link, "")
            for sheet in book.iterfind(".//{*}sheet")
            for attribute, link in sheet.items()
            if attribute.endswith("}id")
        }
        self._saves_zeros = book.find(XLSXWRITER) is not None
        self._text_sizes = [
            len(TAG.sub(b"", text)) if b"<r" in text else len(text)
            for block in self._blocks("sharedstrings.xml", b"si>")
            for text in END_OF_SHARED_TEXT.split(block)[:-1]
        ]

    def survey(self, sheet: str) -> Survey:
        survey = Survey()
        sizes = self._text_sizes
        zeros: list[Cell] = []
        calculated = set()  # the columns in which a formula has a value other than 0
        for block in self._blocks(self._sheets.get(sheet, ""), b"row>"):
            if cells := FILLED_CELL.findall(block):
                columns, rows = map(set, zip(*cells, strict=True))
                self.missed_cells |= b"" in rows
                survey.values += len(cells)
                survey.width = max(survey.width, *map(_column_number, columns))
                survey.height = max([survey.height, *map(int, rows - {b""})])
            shared = map(int, SHARED_CELL.findall(block))
            survey.text += sum(sizes[number] for number in shared if number < len(sizes))
            formulas = FORMULA_CELL.findall(block) if ANY_FORMULA.search(block) else []
            for column, row, is_text, value in formulas:
                if is_text or value not in (b"", b"0"):
                    calculated.add(column)
                elif row and (not value or self._saves_zeros):
                    cell = int(row) - 1, _column_number(column) - 1
                    (zeros if value else survey.unsaved).append(cell)
        trusted = {_column_number(column) - 1 for column in calculated}
        survey.unsaved += [cell for cell in zeros if cell[1] not in trusted]
        return survey

    def _blocks(self, part: str, end: bytes) -> Iterator[bytes]:
        """A part's XML, if there is one, in blocks that stop after `end`."""
        if part not in self._parts:
            return
        with self._archive.open(self._parts[part]) as xml:
            rest = b""
            while more := xml.read(max(BLOCK_SIZE, len(rest))):
                block, found, rest = (rest + more).rpartition(end)
                check_length(len(rest), "a row", limits.MAX_ROW)
                yield block + found
            yield rest


def _column_number(letters: bytes) -> int:
    """A is 1, and AB is 28."""
    digits = (letter - ord("A") + 1 for letter in reversed(letters.upper()))
    return sum(digit * 26**place for place, digit in enumerate(digits))
