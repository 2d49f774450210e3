"""Surveys the sheets of an ods file, in which one element may stand for many rows or cells."""

from typing import IO
from xml.etree.ElementTree import Element, iterparse

from fastseg._files.tables.workbooks.survey import Survey

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


def survey_sheets(content: IO[bytes]) -> dict[str, Survey]:
    surveys = {}
    survey, row = Survey(), 0
    for _, element in iterparse(content):
        if element.tag == f"{TABLE}table-row":
            repeats = _number(element, "rows-repeated")
            _add_row(survey, element, row, repeats)
            row += repeats
            element.clear()
        elif element.tag == f"{TABLE}table":
            surveys[element.get(f"{TABLE}name", "")] = survey
            survey, row = Survey(), 0
    return surveys


def _add_row(survey: Survey, cells: Element, row: int, rows: int) -> None:
    column = 0
    for cell in cells:
        columns = _number(cell, "columns-repeated")
        if VALUE_TYPE in cell.attrib:
            survey.height = row + rows
            survey.width = max(survey.width, column + columns)
            survey.values += 1
            survey.text += rows * columns * len("".join(cell.itertext()).encode())
        elif f"{TABLE}formula" in cell.attrib and not len(cell):
            survey.unsaved.append((row, column))
        height, width = _number(cell, "rows-spanned"), _number(cell, "columns-spanned")
        if height * width > 1:
            survey.merged.append(((row, column), (row + height - 1, column + width - 1)))
        column += columns


def _number(element: Element, of: str) -> int:
    return int(element.get(f"{TABLE}number-{of}", 1))
