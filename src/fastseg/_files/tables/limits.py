"""The sizes past which a table is refused, and how much of one is in memory at a time."""

MAX_ROW = 128 << 20  # bytes in a line, a quoted cell or a JSON object
MAX_COLUMNS = 16_384  # where all are loaded

# Rows that leave out most columns grow by their square when they are filled out.
FREE_CELLS = 1_000_000
MAX_CELLS_PER_VALUE = 100

# A worksheet is loaded whole, as a full rectangle, with a copy of a shared text in each cell.
MAX_UNPACKED = 1 << 30
MAX_SHEET_TEXT = 1 << 30
MAX_SHEET_CELLS = 100_000_000
FREE_SHEET_CELLS = 10_000_000
MAX_SHEET_CELLS_PER_VALUE = 20

BATCH_ROWS = 8192
BATCH_CELLS = 1 << 20
BATCH_BYTES = 16 << 20


def rows_per_batch(width: int) -> int:
    return max(1, min(BATCH_ROWS, BATCH_CELLS // max(width, 1)))


def check_density(rows: int, columns: int, values: int) -> None:
    if rows * columns > FREE_CELLS + MAX_CELLS_PER_VALUE * values:
        raise ValueError(
            f"{rows:,} rows with {columns:,} columns among them hold only {values:,} values,"
            f" which is past the limit of {MAX_CELLS_PER_VALUE} cells for each value"
        )
