"""Loading a model's file, cutting with it, and adapting it."""

import struct
import zlib
from pathlib import Path

from fastseg import Analyzer, Model
from fastseg._core.dictionary import builtin
from fastseg._core.dictionary.snapshot import Snapshot
from fastseg._core.model.trained import HEADER_SIZE, assemble, declared_size
from fastseg._core.model.trainer import Trainer

MODULES = ["model/trained", "model/trainer"]
SEEDS = [
    assemble(bytes(80), bytes(160), ""),  # the smallest model
    (Path(__file__).parents[2] / "tests/inputs/format1.model").read_bytes(),
]
TEXT = "他在中华人民共和国研究生命的起源，用Python学机器学习3.5年——T恤·㐀\r\n𠀀"
ANALYZER = Analyzer(user_dict=["生命的"], split="jieba", punctuation=True)
DICTIONARY = Snapshot(builtin.words())
MOST_PADDING = 1 << 14


def mended(data: bytes) -> bytes:
    """With the right size and checksum, which a fuzzer would never find."""
    size = min(declared_size(data[:HEADER_SIZE]), len(data) + MOST_PADDING)
    data = data[:size].ljust(size, b"\x4e")
    return data[:12] + struct.pack("<I", zlib.crc32(data[16:])) + data[16:]


def run(data: bytes) -> None:
    for prepare in (bytes, mended):
        try:
            model = Model(prepare(data))
        except ValueError:
            continue
        trainer = Trainer(DICTIONARY, TEXT, model._segmenter)
        trainer.add(TEXT, range(0, len(TEXT), 2))
        trainer.learn([0], 0.5, 0.2, 5)
        for each in (model, Model(trainer.write(0, 0))):
            assert "".join(ANALYZER.replace(model=each)(TEXT)) == TEXT
