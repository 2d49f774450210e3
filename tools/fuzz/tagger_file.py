"""Loading the tagger's file, and tagging with whatever weights it has."""

import struct
import zlib

from fastseg import Analyzer
from fastseg._core.model import tagger

MODULES = ["model/tagger"]
ORIGINAL = bytes(tagger.built_in())
TEXT = "高育良书记在同济大学读卡尔·马克思，用Python学云原生3.5年——T恤·㐀\r\n𠀀"
SEEDS = [ORIGINAL[:200], TEXT.encode()]


def mended(data: bytes) -> bytes:
    """The real file with its biases and some rows overwritten, and with the right checksum."""
    body = bytearray(ORIGINAL[16:])
    body[: len(data)] = data
    for lane, value in enumerate(data[:28]):
        if value % 2:
            body[112 + lane :: 32] = bytes([value]) * len(body[112 + lane :: 32])
    return ORIGINAL[:12] + struct.pack("<I", zlib.crc32(body)) + body


def run(data: bytes) -> None:
    for prepare in (bytes, mended):
        try:
            weights = tagger.checked(prepare(data))
        except ValueError:
            continue
        tagger.built_in = lambda weights=weights: weights
        cutter = Analyzer(user_dict=["云原生"], punctuation=True)
        for text in (TEXT, data.decode("utf-8", "ignore")):
            for names in (True, False):
                tagged = cutter.replace(names=names).tag(text)
                assert "".join(word for word, _ in tagged) == "".join(cutter(text))
