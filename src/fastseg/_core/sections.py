"""The files that the build compiles from jieba's data: a header, then aligned sections."""

import mmap
import os
import struct

from fastseg.errors import ModelError

TYPE_CHECKING = False  # importing `typing` would slow the start of a plain cut
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data")
MAGIC = b"fastseg\0"
VERSION = 1
HEADER = struct.Struct("=8sQQ")  # magic, version, number of sections; their lengths follow
ALIGNMENT = 64


def write_sections(path: str, sections: list[bytes]) -> None:
    with open(f"{path}.new", "wb") as file:
        file.write(HEADER.pack(MAGIC, VERSION, len(sections)))
        file.write(struct.pack(f"={len(sections)}Q", *map(len, sections)))
        for section in sections:
            file.write(bytes(-file.tell() % ALIGNMENT) + section)
    # A running process may have the old file mapped.
    os.replace(f"{path}.new", path)


def map_sections(name: str) -> list[memoryview]:
    return load_mapped(name, _split)


def load_mapped(name: str, load: "Callable[[memoryview], T]") -> "T":
    """Maps one of the installed files. `load` says what is wrong with it by a ValueError."""
    path = os.path.join(FOLDER, name)
    try:
        with open(path, "rb") as file:
            return load(memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)))
    except (FileNotFoundError, ValueError, struct.error) as error:
        raise ModelError(f"can't use the model {path}: {error}; reinstall fastseg") from None


def _split(data: memoryview) -> list[memoryview]:
    if len(data) < ALIGNMENT:
        raise ValueError("it is truncated")
    magic, version, count = HEADER.unpack_from(data)
    if magic != MAGIC:
        raise ValueError("it is not a fastseg model")
    if version != VERSION:
        raise ValueError(f"it has format version {version}, and this code reads {VERSION}")
    end = HEADER.size + 8 * count
    sections = []
    for length in struct.unpack_from(f"={count}Q", data, HEADER.size):
        start = end + -end % ALIGNMENT
        end = start + length
        sections.append(data[start:end])
    if end != len(data):
        raise ValueError(f"it is truncated or padded: {len(data)} bytes, not {end}")
    return sections
