"""Model files and pickles: round trips, damage, and what earlier releases wrote."""

import copy
import pickle
import struct
import zlib
from pathlib import Path
from random import Random

import pytest

from fastseg import Analyzer, Model

INPUTS = Path(__file__).parent.parent / "inputs"
FILE = INPUTS / "format1.model"  # random weights
DATA = FILE.read_bytes()
TEXT = "他在中华人民共和国研究生命的起源，用Python学机器学习3年"
WORDS = [
    "他在",
    "中华",
    "人民",
    "共和国研",
    "究",
    "生命",
    "的起",
    "源",
    "用Python",
    "学机",
    "器学",
    "习",
    "3",
    "年",
]


def resealed(data):
    return data[:12] + struct.pack("<I", zlib.crc32(data[16:])) + data[16:]


def test_a_file_of_format_1_cuts_as_it_did():
    assert Analyzer(model=FILE)(TEXT) == Analyzer(model=str(FILE))(TEXT) == WORDS


def test_pickles_with_models_open():
    general, own = pickle.loads((INPUTS / "models2.pickle").read_bytes())
    assert general.options.model is Model.load("general")
    assert own(TEXT) == WORDS


def test_the_general_model_is_its_version():
    """New weights need a new version, or a stored Analyzer would change its words."""
    model = Model.load("general")
    assert (model._stored()["version"], zlib.crc32(bytes(model))) == (1, 0xEFBDF2EA)
    assert len(bytes(model)) <= 5_000_000


def test_saving_and_loading(tmp_path):
    Model.load(FILE).save(tmp_path / "copy")
    assert (tmp_path / "copy").read_bytes() == DATA
    assert len({Model.load(tmp_path / "copy"), Model(DATA), copy.deepcopy(Model(DATA))}) == 1
    assert Model(DATA) != Model.load("general")


def test_a_users_model_travels_by_content(tmp_path):
    path = tmp_path / "own.model"
    path.write_bytes(DATA)
    analyzer = Analyzer(model=path)
    path.write_bytes(b"")
    assert pickle.loads(pickle.dumps(analyzer))(TEXT) == analyzer(TEXT) == WORDS


def test_the_general_model_travels_by_name_and_version():
    assert len(pickle.dumps(Analyzer(model="general"))) < 1000
    with pytest.raises(ValueError, match='version 99 of the model "general"'):
        Model.from_stored({"name": "general", "version": 99})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (DATA[:5], "truncated"),
        (DATA[:40], "truncated"),
        (DATA[:-1], "truncated"),
        (DATA + b"\n", "goes on after"),
        (pickle.dumps(DATA), "not a fastseg model"),
        ("机器 学习\n".encode(), "not a fastseg model"),
        (DATA[:8] + b"\2" + DATA[9:], "format 2.*newer fastseg"),
        (DATA[:-9] + b"\0" + DATA[-8:], "checksum"),
        (resealed(DATA[:16] + b"\xff" * 4 + DATA[20:]), "impossible sizes"),
        (resealed(DATA[:-2] + b" \0"), "alphabet"),
        (resealed(DATA[:-2] + DATA[-4:-2]), "alphabet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_fault(data, cause, tmp_path):
    path = tmp_path / "bad.model"
    path.write_bytes(data)
    with pytest.raises(ValueError, match=rf"bad\.model: .*{cause}"):
        Analyzer(model=path)


def test_every_changed_byte_is_noticed():
    for place in range(len(DATA)):
        with pytest.raises(ValueError, match="can't use this model"):
            Model(DATA[:place] + bytes([DATA[place] ^ 4]) + DATA[place + 1 :])


def test_a_forged_checksum_loses_no_text():
    random, causes = Random(1), set()
    for _ in range(1500):
        data = bytearray(DATA)
        data[random.randrange(16, len(data))] = random.randrange(256)
        try:
            model = Model(resealed(bytes(data)))
        except ValueError as error:
            causes.add(str(error))
        else:
            assert "".join(Analyzer(model=model, punctuation=True)(TEXT)) == TEXT
    assert any("an entry that it lacks" in cause for cause in causes)


def test_what_is_no_model():
    with pytest.raises(FileNotFoundError, match='the built-in model is "general"'):
        Analyzer(model="General")
    with pytest.raises(TypeError, match="a Model or its path"):
        Analyzer(model=True)
    with pytest.raises(TypeError, match=r"Model\.load"):
        Model("general")
