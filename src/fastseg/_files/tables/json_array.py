"""A JSON array of objects, read a few objects at a time."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any

from fastseg._files.tables import limits
from fastseg._files.text import take, undecodable

REMARK = r"(?:```|//|\#)[^\r\n]*+"  # a Markdown fence or a comment, as pasted JSON has them
OPENING = re.compile(rf"(?:\s|{REMARK})*+\[\s*")
COMMA = re.compile(r"\s*,\s*")
CLOSING = re.compile(rf"\s*+,?\s*+\](?:\s|{REMARK})*+\Z")


def read_objects(blocks: Iterator[bytes]) -> Iterator[list[tuple[int, dict[str, Any]]]]:
    """Lists of objects, each after its number from 1. The blocks are UTF-8, cut anywhere."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    text, line, done = "", 1, 0
    fault = ""
    # What is left over is parsed again, so doubling it keeps a huge object linear.
    while len(text) <= limits.MAX_ROW and (more := take(blocks, len(text))):
        try:
            text += decoder.decode(more)
        except UnicodeDecodeError as error:
            before = text.count("\n") + error.object.count(b"\n", 0, error.start)
            raise undecodable(line + before) from None
        objects, end, fault = _whole_objects(text, done)
        yield list(enumerate(objects, done + 1))
        done += len(objects)
        line += text.count("\n", 0, end)
        text = text[end:]
    if len(text) > limits.MAX_ROW:
        fault += f", or it is longer than the limit of {limits.MAX_ROW:,} characters"
    elif CLOSING.match(text if done else OPENING.sub("", text, count=1)):
        return
    raise ValueError(f"item {done + 1} of the array, near line {line}, is not valid JSON: {fault}")


def _whole_objects(text: str, done: int) -> tuple[list[dict[str, Any]], int, str]:
    """The objects at the start of `text`, where they end, and why no more could be read."""
    decode = json.JSONDecoder().raw_decode
    objects: list[dict[str, Any]] = []
    end = 0
    while before := (COMMA if done or objects else OPENING).match(text, end):
        try:
            item, end = decode(text, before.end())
        except (ValueError, RecursionError) as error:
            return objects, end, str(getattr(error, "msg", error))
        if not isinstance(item, dict):
            raise ValueError(f"item {done + len(objects) + 1} of the array is not a JSON object")
        objects.append(item)
    return objects, end, "expected ',' or a final ']'"
