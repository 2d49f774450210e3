"""Standard output and standard error, which may be closed, or have an encoding without Chinese."""

import errno
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

from fastseg._display.text import printable

STDIN = "-"
WINDOWS = os.name == "nt"
KEYWORD = re.compile(r'`([a-z_]+)=(?:True|(False)|"(\w+)")?`')  # as the library's messages name one


class _Closed(io.TextIOBase):
    """Standard output after `>&-`, where Python has None and `print` would lose the result."""

    def write(self, _: Any) -> int:
        raise OSError(errno.EBADF, "standard output is closed")


def prepare() -> None:
    if sys.stderr is None:  # or `print` would send messages to standard output
        sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    if sys.stdout is None:
        sys.stdout = _Closed()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # A terminal keeps its encoding, but a pipe on Windows would get the local code page.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if isinstance(getattr(raw := sys.stdout, "buffer", None), io.FileIO):
        # PYTHONUNBUFFERED leaves a raw file, which may write only some bytes and raise no error.
        buffered = io.BufferedWriter(io.FileIO(raw.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(buffered, raw.encoding, raw.errors)


def is_keyboard() -> bool:
    """Whether someone types standard input. Windows takes NUL for a terminal, but no console."""
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    return not (WINDOWS and isinstance(getattr(sys.stdin.buffer, "raw", None), io.FileIO))


def check_open() -> None:
    sys.stdout.write("")


@contextmanager
def output() -> Iterator[BinaryIO]:
    """Standard output, for bytes. A pipe whose reader has gone is a BrokenPipeError."""
    check_open()
    try:
        yield sys.stdout.buffer
        sys.stdout.flush()
    except OSError as error:
        if WINDOWS and error.errno == errno.EINVAL and error.filename is None:
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
        raise


def flush() -> None:
    if not isinstance(sys.stdout, _Closed):
        with output():
            pass


def discard_unwritable_output() -> None:
    """Python flushes again on exit, and would then print the same failure at length."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _as_flag(keyword: re.Match[str]) -> str:
    name, is_off, value = keyword.groups()
    return f"--{'no-' * bool(is_off)}{name.replace('_', '-')} {value or ''}".rstrip()


def report(message: str) -> None:
    with suppress(OSError):  # there is nowhere left to say so, and the exit status still tells
        print(f"fastseg: {printable(KEYWORD.sub(_as_flag, message))}", file=sys.stderr)
