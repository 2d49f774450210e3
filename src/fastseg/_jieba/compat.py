"""jieba's logger, and the helpers of `jieba._compat`, which editors import by mistake."""

import logging
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any, BinaryIO, NoReturn

from fastseg._base.limits import NO_PADDLE
from fastseg._jieba.text import strdecode as strdecode

default_logger = logging.getLogger("fastseg")
log_console = logging.StreamHandler()

check_paddle_install = {"is_paddle_installed": False}
PY2 = False
default_encoding = sys.getfilesystemencoding()
text_type, string_types, xrange = str, (str,), range


def setLogLevel(log_level: int | str) -> None:
    """Sets the level of `default_logger`, to which fastseg writes nothing."""
    default_logger.setLevel(log_level)


def enable_paddle() -> NoReturn:
    raise NotImplementedError(NO_PADDLE)


def _iterating(view: str) -> Callable[[Mapping[Any, Any]], Iterator[Any]]:
    return lambda mapping: iter(getattr(mapping, view)())


iterkeys, itervalues, iteritems = map(_iterating, ("keys", "values", "items"))


def get_module_res(*path: str) -> BinaryIO:
    """Opens a file of the package."""
    return open(os.path.join(os.path.dirname(__file__), os.pardir, *path), "rb")


def resolve_filename(file: object) -> object:
    return getattr(file, "name", repr(file))
