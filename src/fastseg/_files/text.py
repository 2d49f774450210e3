"""Text in any encoding, as blocks of whole UTF-8 lines."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain

from fastseg._base import limits
from fastseg._files.encoding import SAMPLE_SIZE, STRICT_BUT_FOR_EURO, detect_encoding
from fastseg._files.errors import ENCODING_HINT, NeedsSetting
from fastseg._files.signatures import check_is_text
from fastseg._files.sources import InputFile, open_input

BLOCK_SIZE = 1 << 20
MAX_LINE = 256 << 20  # bytes; cutting a line takes many times its size in memory
ASCII = bytes(range(1, 128))  # without NUL, which shows UTF-16
MAX_HELD = 16 << 20  # bytes that wait for enough evidence of their encoding


def read_lines(
    source: InputFile, encoding: str | None = None, *, prompt: bool = True, limit: int | None = None
) -> Iterator[bytes]:
    """Yield blocks of whole lines, each of at most `limit` bytes. See `read_utf8`."""
    return _whole_lines(read_utf8(source, encoding, prompt=prompt), limit or MAX_LINE)


def lines_of(path: str, encoding: str | None = None, *, prompt: bool = True) -> Iterator[list[str]]:
    """A text file's lines, a block at a time."""
    with open_input(path) as source:
        yield from decoded_blocks(read_lines(source, encoding, prompt=prompt))


def read_utf8(source: InputFile, encoding: str | None, *, prompt: bool = False) -> Iterator[bytes]:
    """Yield blocks that may end anywhere. Input that is UTF-8 already is passed on unchecked.

    With `prompt`, a pipe's first lines are not held back for more evidence once they are plainly
    UTF-8.
    """
    check_is_text(source)
    # A pipe or a keyboard gives what it has, so that output keeps up with slow input.
    read = source.stream.read if source.file.seekable() else source.stream.read1
    blocks = filter(None, _as_utf8(iter(lambda: read(BLOCK_SIZE), b""), encoding, prompt))
    if first := next(blocks, b"").removeprefix(codecs.BOM_UTF8):
        yield first
    yield from blocks


def decode(content: bytes, encoding: str | None) -> str:
    """A whole file's text."""
    data = b"".join(_as_utf8(iter([content]), encoding, prompt=False)).removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise undecodable(count_lines(data[: error.start + 1])) from None


def as_blocks(lines: Iterable[str]) -> Iterator[bytes]:
    """Lines that have no endings, as `read_lines` would give them."""
    block = bytearray()
    for line in lines:
        block += f"{line}\n".encode(errors="replace")
        if len(block) >= BLOCK_SIZE:
            yield bytes(block)
            block.clear()
    if block:
        yield bytes(block)


def take(blocks: Iterator[bytes], size: int) -> bytes:
    """The next blocks, joined, as far as it takes to exceed `size` bytes."""
    taken = []
    while size >= 0 and (block := next(blocks, b"")):
        taken.append(block)
        size -= len(block)
    return b"".join(taken)


def decode_lines(block: bytes, first_line: int) -> list[str]:
    """The lines of a block from `read_lines`, with their endings."""
    lines: list[str] = []
    try:
        for line in block.splitlines(keepends=True):
            lines.append(line.decode())
    except UnicodeDecodeError:
        raise undecodable(first_line + len(lines)) from None
    return lines


def decoded_blocks(blocks: Iterable[bytes]) -> Iterator[list[str]]:
    """The lines of each block from `read_lines`, without their endings."""
    first_line = 1
    for block in blocks:
        lines = decode_lines(block, first_line)
        yield [line.rstrip("\r\n") for line in lines]
        first_line += len(lines)


def numbered(blocks: Iterable[bytes], line: int = 1) -> Iterator[tuple[int, bytes]]:
    """Each block from `read_lines`, after the number of its first line."""
    for block in blocks:
        yield line, block
        line += count_lines(block)


def count_lines(block: bytes) -> int:
    """The number of lines, ended by LF, CRLF, CR or the end of the block."""
    endings = block.count(b"\n")
    if b"\r" in block:
        endings += block.count(b"\r") - block.count(b"\r\n")
    return endings + (block[-1:] not in b"\r\n")


def undecodable(line: int, encoding: str = "utf-8") -> NeedsSetting:
    return NeedsSetting(f"line {line} is not valid {encoding.upper()}{ENCODING_HINT}")


def check_length(size: int, what: str, limit: int | None = None) -> None:
    if size > (limit := limit or limits.MAX_TEXT):
        raise ValueError(f"{what} is longer than the limit of {limit:,} bytes")


def _as_utf8(blocks: Iterator[bytes], encoding: str | None, prompt: bool) -> Iterator[bytes]:
    line = 1
    for block in blocks:
        # ASCII is the same in every candidate but UTF-16, whose NULs would show from the start.
        if encoding is None and block.isascii() and (line > 1 or b"\0" not in block):
            line += block.count(b"\n")
            yield block
            continue
        if encoding is None:
            block = _with_evidence(block, blocks, prompt)
            encoding = detect_encoding(block)
        codec = codecs.lookup(encoding).name
        rest = chain([block], blocks)
        yield from rest if codec in ("utf-8", "utf-8-sig") else _transcode(rest, codec, line)
        return


def _with_evidence(block: bytes, blocks: Iterator[bytes], prompt: bool) -> bytes:
    """`block` and as many more as it takes to fill a sample."""
    held, evidence = bytearray(), 0
    for each in chain([block], blocks):
        held += each
        evidence += len(each.translate(None, ASCII))  # the bytes that can tell encodings apart
        if evidence > SAMPLE_SIZE or len(held) >= MAX_HELD or (prompt and _is_plainly_utf8(each)):
            break
    return bytes(held)


def _is_plainly_utf8(block: bytes) -> bool:
    """GBK that happens to be valid UTF-8 gives Greek, Cyrillic and the like: 学习 is ѧϰ."""
    try:
        highest = max(block.decode())
    except UnicodeDecodeError:
        return False
    return b"\0" not in block and ("\x80" <= highest <= "\xff" or highest >= "\u0800")


def _transcode(blocks: Iterable[bytes], codec: str, line: int) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(codec)(STRICT_BUT_FOR_EURO)
    for block in chain(blocks, [b""]):
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeDecodeError as error:
            text = error.object[: error.start].decode(error.encoding, "ignore")
            raise undecodable(line + _line_ends(text), codec) from None
        line += _line_ends(text)
        yield text.encode()


def _line_ends(text: str) -> int:
    return text.count("\n") or text.count("\r")


def _whole_lines(blocks: Iterable[bytes], limit: int) -> Iterator[bytes]:
    unended = bytearray()
    for block in blocks:
        end = block.rfind(b"\n") + 1
        # A CR at the very end waits, because its LF may open the next block.
        end = block.rfind(b"\r", end, -1) + 1 or end
        if end:
            lines = b"".join((unended, memoryview(block)[:end]))
            unended.clear()
            yield lines
        unended += block[end:]
        check_length(len(unended), "a line", limit)
    if unended:
        last = bytes(unended)
        del unended  # it may be a whole file
        yield last
