"""From printed lines back to paragraphs, by where the lines stand on their pages."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from math import inf
from statistics import median
from typing import NamedTuple

from fastseg._files import wrapping
from fastseg._files.wrapping import MIN_WIDTH, RAGGED, SENTENCE_END, SLACK, SOFT_HYPHEN

MAX_PITCH = 3  # from one baseline of a paragraph to the next, in line heights
PARAGRAPH_GAP = 1.25  # as a multiple of the pitch beside it
MIN_FULL_SHARE = 0.3  # of the lines that are not short, to show a right margin
INDENT = 2  # line heights
MAX_BULLET = 4  # columns
NEARLY = 0.9
LARGE = 24  # points
MIN_COLUMN_ROWS = 3
MIN_COLUMN_SHARE = 0.6  # of its long lines, that end at its edge


class Line(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float  # from the top
    height: float
    is_slanted: bool = False
    is_faint: bool = False  # known only of a line that is slanted or large

    def is_level_with(self, other: "Line") -> bool:
        is_near = 2 * abs(self.baseline - other.baseline) <= max(self.height, other.height)
        return is_near and self.is_slanted == other.is_slanted

    @property
    def is_large(self) -> bool:
        return self.height >= LARGE

    @property
    def column(self) -> float:
        """The width of half a Chinese character."""
        return min(self.height / 2, abs(self.right - self.left) / max(self.columns, 1))

    @property
    def columns(self) -> int:
        return wrapping.columns(self.text)


class Page(NamedTuple):
    lines: list[Line]  # in the order of reading
    width: float
    height: float
    is_picture: bool = False
    is_garbled: bool = False


class Block(NamedTuple):
    """Lines that stand evenly under each other: in a paragraph, a column or a table's cell."""

    lines: list[Line]
    page: Page
    page_edge: float  # where a line would end if both margins were equal
    is_cell: bool


def paragraphs(pages: list[Page]) -> list[str]:
    long = [line for page in pages for line in page.lines if line.columns >= MIN_WIDTH]
    slack = SLACK * median([line.column for line in long] or [0])
    usual, share = wrapping.usual_edge((line.right for line in long), slack)
    margin = usual if share >= MIN_FULL_SHARE and share * len(long) >= 3 else inf
    blocks = [block for page in pages for block in _blocks(_column_by_column(page))]
    pieces = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        after = following.lines[0] if following and _flows_on(block, following) else None
        edge = _right_edge(block, margin) if after or len(block.lines) > 1 else inf
        for line, next_line in zip(block.lines, [*block.lines[1:], after], strict=True):
            # A table may be wider than the text that stands above it.
            room = min(edge, margin if line.right <= margin + slack else inf) - line.right
            if next_line and _goes_on(line, next_line, room):
                pieces += [line.text, wrapping.joint(line.text, next_line.text)]
            else:
                pieces += [line.text, "\n"]
    return "".join(pieces).split("\n")[:-1]


def _column_by_column(page: Page) -> Page:
    """Some programs draw columns of running text row by row, as they would a table."""
    lines = page.lines
    starts = Counter(round(right.left) for _, right in _side_by_side(lines))
    for gutter in sorted(x - 1 for x, rows in starts.items() if rows >= MIN_COLUMN_ROWS):
        crosses = groupby(lines, lambda line: line.left < gutter < line.right)  # noqa: B023
        lines = [line for _, run in crosses for line in _left_first(list(run), gutter)]
    return page._replace(lines=lines)


def _side_by_side(lines: list[Line]) -> Iterator[tuple[Line, Line]]:
    for left, right in pairwise(lines):
        is_beside = (
            left.right < right.left and abs(left.baseline - right.baseline) < 2 * left.height
        )
        if is_beside and min(left.columns, right.columns) >= MIN_WIDTH:
            yield left, right


def _left_first(lines: list[Line], gutter: float) -> list[Line]:
    """Unlike a table's cells, most lines of a column end at one edge, on both sides."""
    rows = [row for row in _side_by_side(lines) if row[0].right <= gutter < row[1].left]
    on_right = sum(line.left > gutter for line in lines)
    if len(rows) < max(MIN_COLUMN_ROWS, MIN_FULL_SHARE * min(on_right, len(lines) - on_right)):
        return lines
    for side in zip(*rows, strict=True):
        slack = RAGGED * median(line.right - line.left for line in side)
        if wrapping.usual_edge((line.right for line in side), slack)[1] < MIN_COLUMN_SHARE:
            return lines
    return sorted(lines, key=lambda line: line.left > gutter)


def _blocks(page: Page) -> Iterator[Block]:
    lines = page.lines
    pitches = [inf, *(_pitch(*pair) for pair in pairwise(lines)), inf]  # above each line
    starts = [0]
    cells: set[int] = set()  # the lines that have text beside them
    limit = inf  # where the cell that is read next starts
    for i in reversed(range(1, len(lines))):
        above, line = lines[i - 1], lines[i]
        usual = min(pitches[i - 1], pitches[i + 1])
        if line.left >= above.right and line.baseline < above.baseline + NEARLY * above.height:
            limit = line.left
            cells.update([i - 1, i] if above.columns > MAX_BULLET else [i - 1])
        elif pitches[i] == inf or pitches[i] > PARAGRAPH_GAP * usual or above.right > limit:
            limit = inf
        else:
            continue
        starts.append(i)
    edge = page.width - min((line.left for line in lines), default=0)
    for start, end in pairwise([*sorted(starts), len(lines)] if lines else []):
        yield Block(lines[start:end], page, edge, start in cells or end - 1 in cells)


def _pitch(above: Line, line: Line) -> float:
    """How far the line is below the other, if it is just below."""
    pitch = line.baseline - above.baseline
    is_under = max(line.left - above.right, above.left - line.right) < INDENT * line.height
    return pitch if is_under and 0.5 * line.height < pitch < MAX_PITCH * line.height else inf


def _right_edge(block: Block, margin: float) -> float:
    """Where its lines wrap. The longest line of a list or of a title is not at such an edge."""
    longest = max(block.lines, key=lambda line: line.right)
    slack = SLACK * longest.column
    full = sum(line.right >= longest.right - slack for line in block.lines)
    if (
        block.is_cell
        or (full >= 3 and longest.columns >= MIN_WIDTH)
        or longest.right > margin
        or longest.right >= NEARLY * block.page_edge
    ):
        return longest.right
    return margin if margin < inf else block.page_edge


def _flows_on(block: Block, following: Block) -> bool:
    """Whether a sentence may run from one to the other, at a new page or column."""
    last, first = block.lines[-1], following.lines[0]
    is_new_column = first.baseline < last.baseline - MAX_PITCH * last.height
    is_unfinished = last.columns >= MIN_WIDTH and not SENTENCE_END.search(last.text)
    return is_unfinished and (following.page is not block.page or is_new_column)


def _goes_on(line: Line, following: Line, room: float) -> bool:
    """A line goes on if the next one's start would not have fitted in the room that it leaves."""
    if line.text.endswith(SOFT_HYPHEN):
        return True
    needed = wrapping.columns(wrapping.first_unbreakable(following.text))
    slack = SLACK if SENTENCE_END.search(line.text) else SLACK + RAGGED * line.columns
    if room >= (needed + slack) * line.column or wrapping.LIST_ITEM.match(following.text):
        return False
    is_indented = following.left > line.left + line.column
    return not (is_indented and SENTENCE_END.search(line.text))
