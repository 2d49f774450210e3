"""Writing a file so that a failure leaves the old one, or none."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from fastseg._files import errors

MAX_LINKS = 40  # as Linux has it


@contextmanager
def replacing(path: str) -> Iterator[BinaryIO]:
    """Open a temporary file that takes the place of `path` once it is complete."""
    if (descriptor := _descriptor_named(path)) is not None:
        # Opening `/dev/stdout` afresh would empty a file that the shell is appending to.
        with open(descriptor, "wb", closefd=False) as file:
            yield file
        return
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
        with open(path, "wb") as file:
            yield file
        return
    target = Path(os.path.realpath(path))  # write through a link, not over it
    check_replaceable(path)
    temporary = target.with_name(f".fastseg-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if target.exists():
                shutil.copymode(target, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        with errors.explaining_locks(path):
            os.replace(temporary, target)
    except OSError as error:
        if error.errno and error.filename in (None, str(temporary), temporary):
            raise OSError(error.errno, error.strerror, path) from error
        raise
    finally:
        with suppress(OSError):  # it is gone, or was never made
            temporary.unlink()


def check_replaceable(path: str) -> None:
    """Refuse a file that is read-only or, on Windows, open in another program."""
    if not os.path.isfile(path) or _descriptor_named(path) is not None:
        return
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    if errors.WINDOWS:
        with errors.explaining_locks(path):
            os.close(os.open(path, os.O_RDWR))
            os.rename(path, path)  # a program may let others write, but not replace


def _descriptor_named(path: str) -> int | None:
    """The number of the open file that a name like `/dev/stdout` stands for."""
    descriptors = os.path.realpath("/dev/fd")
    for folder, name in map(os.path.split, follow_links(path)):
        if os.path.realpath(folder) == descriptors and name.isdecimal() and os.path.exists(path):
            return int(name)
    return None


def follow_links(path: str) -> list[str]:
    """The path, and each that its links lead to in turn. A loop is an error."""
    steps = [path]
    while os.path.islink(steps[-1]):
        if len(steps) > MAX_LINKS:
            raise OSError(errno.ELOOP, os.strerror(errno.ELOOP), path)
        steps.append(os.path.join(os.path.dirname(steps[-1]), os.readlink(steps[-1])))
    return steps
