"""The encoding of a file that does not declare one: chardet's answer, where it is sure."""

import codecs
import re
from typing import NoReturn

from fastseg._files.errors import NeedsSetting

CANDIDATES = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs")
# Korean and Japanese would pass for Chinese if chardet could not name them.
LOOKALIKES = ("cp949", "cp932", "euc_jis_2004")
SAMPLE_SIZE = 8192

# On a few words, chardet's wrong answers have a low confidence or a close runner-up.
FEW_WORDS = 32  # bytes outside ASCII
MIN_CONFIDENCE, MIN_CONFIDENCE_IN_FEW_WORDS = 0.01, 0.025
MIN_LEAD = 3  # as a multiple of the runner-up's confidence
MIN_CONFIDENCE_IN_LOOKALIKE = 0.25

ASCII = bytes(range(128))
# The first byte after a non-ASCII one may be the second half of a character.
NON_ASCII_RUN = re.compile(rb"[\x80-\xff](?:[\x30-\x7e]?[\x80-\xff])*+[\x30-\x7e]?")
# Windows adds the euro sign to both encodings, and chardet knows neither.
GBK_EURO = b"\x80"
BIG5_EURO, BIG5_STAND_IN = b"\xa3\xe1", b"\xa4\xe1"  # valid wherever the euro's bytes are
STRICT_BUT_FOR_EURO = "fastseg.euro"  # the `errors` to decode with


def _read_euro(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    faulty = error.object[error.start : error.end]  # at the end of a file, all that is left
    if error.encoding in ("gbk", "gb18030") and faulty.startswith(GBK_EURO):
        return "€" + faulty[1:].decode(error.encoding, STRICT_BUT_FOR_EURO), error.end
    raise error


codecs.register_error(STRICT_BUT_FOR_EURO, _read_euro)


def evidence(data: bytes) -> int:
    """How many of these bytes can tell encodings apart."""
    return len(data.translate(None, ASCII[1:]))


def detect_encoding(data: bytes) -> str:
    """Name the codec for a file that starts with `data`, which may end in mid-character.

    The codec strips a byte-order mark. Bytes that fit no candidate give the likeliest, so that
    decoding them strictly says where they go wrong.
    """
    if not (sample := _sample(data)):
        return "utf-8"
    import chardet

    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=CANDIDATES + LOOKALIKES,
        no_match_encoding=None,
        compat_names=False,
        max_bytes=SAMPLE_SIZE,
    )
    ranked = [(guess["encoding"], guess["confidence"]) for guess in guesses]
    codec = _if_sure(ranked, is_short=evidence(sample) < FEW_WORDS)
    return _kind_of_big5(data) if codec == "big5hkscs" else codec or _last_to_fail(data)


def _if_sure(ranked: list[tuple[str | None, float]], *, is_short: bool) -> str | None:
    name, confidence = ranked[0]
    if name is None and confidence:  # sure that it is binary
        _refuse("this is not a text or table file, or its encoding is unusual")
    if name in LOOKALIKES and confidence >= MIN_CONFIDENCE_IN_LOOKALIKE:
        _refuse(f"the file is not UTF-8, and looks like {name} and not like gb18030 or big5")
    no_match = [(None, 0.0)] * 2
    (name, confidence), (_, runner_up), *_ = [g for g in ranked if g[0] in CANDIDATES] + no_match
    if name is None or name.startswith("utf"):
        return name
    if is_short and confidence < max(MIN_CONFIDENCE_IN_FEW_WORDS, MIN_LEAD * runner_up):
        _refuse("the file is not UTF-8, and is too short to tell its encoding (gb18030 or big5?)")
    if confidence < MIN_CONFIDENCE:
        _refuse("the file is not UTF-8, and does not look like gb18030 or big5")
    return name


def _last_to_fail(data: bytes) -> str:
    """The codec that gets furthest before a fault. Whole lines of UTF-8 are seldom chance."""
    faults = {}
    for codec in "utf-8", "gb18030", "big5hkscs":
        try:
            codecs.getincrementaldecoder(codec)(STRICT_BUT_FOR_EURO).decode(data)
        except UnicodeDecodeError as error:
            faults[codec] = data.rfind(b"\n", 0, error.start) + 1
    if max(data[: faults.get("utf-8")].decode(errors="ignore"), default="") >= "\u0800":
        return "utf-8"
    return max(faults, key=faults.__getitem__, default="utf-8")


def _refuse(cause: str) -> NoReturn:
    raise NeedsSetting(cause, "encoding")


def _sample(data: bytes) -> bytes:
    """The distinct runs outside ASCII.

    chardet reads only so far, takes control characters for binary data, and finds too little
    variety in a column that repeats a few labels.
    """
    head = data[:SAMPLE_SIZE]
    if b"\0" in head or head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data[: SAMPLE_SIZE + 1]  # perhaps UTF-16, where every byte counts
    runs: dict[bytes, None] = {}
    size = 0
    for match in NON_ASCII_RUN.finditer(data):
        # A run that the data cuts off must stay last, and unended.
        run = match[0].lstrip(GBK_EURO) + b"," * (match.end() < len(data))
        size += len(run) * (run not in runs)
        runs[run] = None
        if size > SAMPLE_SIZE:
            break
    return b"".join(runs)[: SAMPLE_SIZE + 1].replace(BIG5_EURO, BIG5_STAND_IN)


def _kind_of_big5(data: bytes) -> str:
    """chardet has one name for the Big5 of Windows and that of Hong Kong."""
    try:
        codecs.getincrementaldecoder("cp950")().decode(data)
    except UnicodeDecodeError:
        return "big5hkscs"
    return "cp950"
