"""What must be known of a sheet before calamine loads it, and what calamine does not tell."""

import os
import subprocess
from dataclasses import dataclass, field
from typing import IO, TypeAlias

from fastseg._files.interpreter import python_command
from fastseg._files.tables import limits

Cell: TypeAlias = tuple[int, int]  # row and column, from 0

# Loads every sheet of the workbook on its standard input, within a limit on memory.
TRIAL = """
import contextlib, sys, python_calamine
with contextlib.suppress(ImportError, ValueError, OSError):  # not every system has such a limit
    import resource
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (int(sys.argv[1]),) * 2)
book = python_calamine.CalamineWorkbook.from_filelike(sys.stdin.buffer)
for number in range(len(book.sheet_names)):
    with contextlib.suppress(BaseException):  # other faults show when the sheet is read
        book.get_sheet_by_index(number, load_merged_cells=False)
"""
TRIAL_MEMORY = 1 << 30
TRIAL_MEMORY_PER_BYTE = 10


@dataclass
class Survey:
    height: int = 0  # of the rectangle from A1 that holds every value
    width: int = 0
    values: int = 0
    text: int = 0  # bytes, counting a shared text once for each cell that shows it
    unsaved: list[Cell] = field(default_factory=list)  # formulas with no saved value
    merged: list[tuple[Cell, Cell]] = field(default_factory=list)

    def check_size(self) -> None:
        allowed = limits.FREE_SHEET_CELLS + limits.MAX_SHEET_CELLS_PER_VALUE * self.values
        if self.height * self.width > (allowed := min(allowed, limits.MAX_SHEET_CELLS)):
            raise ValueError(
                f"it reaches {address((self.height - 1, self.width - 1))}, and so spans more than"
                f" the limit of {allowed:,} cells for {self.values:,} values;"
                " delete stray cells far from the table, or save it as CSV"
            )
        if self.text > limits.MAX_SHEET_TEXT:
            raise ValueError(
                f"its cells hold more text than the limit of {limits.MAX_SHEET_TEXT:,} bytes;"
                " save it as CSV"
            )


def try_loading(file: IO[bytes], unpacked: int) -> None:
    """For what can't be surveyed. calamine ends the process that runs out of memory."""
    if os.name == "nt" or not (python := python_command()):  # Windows has no such limit
        return
    limit = TRIAL_MEMORY + TRIAL_MEMORY_PER_BYTE * unpacked
    file.seek(0)
    command = [*python, "-c", TRIAL, str(limit)]
    trial = subprocess.run(command, input=file.read(), capture_output=True, check=False)
    if b"memory allocation" in trial.stderr or b"MemoryError" in trial.stderr:
        raise ValueError(
            f"loading the workbook takes more than the limit of {limit:,} bytes of memory;"
            " delete stray cells far from the table, or save it as CSV"
        )


def address(cell: Cell) -> str:
    """As a spreadsheet shows it: (0, 27) is AB1."""
    letters, number = "", cell[1] + 1
    while number:
        number, letter = divmod(number - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{cell[0] + 1}"
