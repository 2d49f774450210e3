import random
from collections import Counter
from pathlib import Path

import jieba
import pytest

from fastseg._files.encoding import STRICT_BUT_FOR_EURO, detect_encoding

SIMPLIFIED = "我们在学习机器学习和自然语言处理，今天天气很好"
TRADITIONAL = "我們在學習機器學習和自然語言處理，今天天氣很好"


@pytest.mark.parametrize("sample", [b"", b"plain words\n", b"a\x01b\x01c\n"])
def test_a_sample_with_no_evidence_is_utf8(sample):
    assert detect_encoding(sample) == "utf-8"


@pytest.mark.parametrize("missing_bytes", [0, 1])
@pytest.mark.parametrize(
    ("text", "saved_as"),
    [
        (SIMPLIFIED, "utf-8"),
        (SIMPLIFIED, "utf-8-sig"),
        (SIMPLIFIED, "utf-16"),
        (SIMPLIFIED, "gbk"),
        (SIMPLIFIED + "𠮷", "gb18030"),
        (TRADITIONAL, "big5"),
        ("嘅" + TRADITIONAL, "big5hkscs"),
    ],
)
def test_the_codec_gives_the_text_back(text, saved_as, missing_bytes):
    data = text.encode(saved_as)
    codec = detect_encoding(data[: len(data) - missing_bytes])
    assert data.decode(codec, STRICT_BUT_FOR_EURO) == text


def test_a_character_of_hong_kong_may_come_after_the_sample():
    start = TRADITIONAL.encode("big5")
    data = start + "嘅".encode("big5hkscs") + "€".encode("cp950")
    assert data.decode(detect_encoding(start), STRICT_BUT_FOR_EURO) == f"{TRADITIONAL}嘅€"


@pytest.mark.parametrize(
    ("text", "codec"),
    [("Le café était très bon", "cp1252"), ("Größe", "cp1252"), ("Доставка быстрая", "cp1251")],
)
def test_other_languages_do_not_pass_for_chinese(text, codec):
    data = f"{text}\n".encode(codec)
    with pytest.raises(ValueError, match=r"not UTF-8|'utf-8' codec"):
        data.decode(detect_encoding(data))


@pytest.mark.parametrize("codec", ["gbk", "big5"])
def test_short_lists_are_read_or_refused_but_seldom_misread(codec):
    """With the dictionary's words that the codec has."""
    entries = Path(jieba.__file__).with_name("dict.txt").read_text("utf-8").split()[::3]
    words = [w for w in entries if len(w) > 1 and len(w.encode(codec, "ignore")) == 2 * len(w)]
    generator, outcomes = random.Random(1), Counter()
    for size in [1, 2, 3, 5, 10] * 400:
        text = "".join(f"{word}\n" for word in generator.sample(words, size))
        data = text.encode(codec)
        if data.decode(errors="ignore").encode() != data:  # nothing can tell valid UTF-8 apart
            try:
                outcome = "read" if data.decode(detect_encoding(data)) == text else "misread"
            except ValueError:
                outcome = "refused"
            outcomes.update([outcome, (size, outcome)])
    assert outcomes["misread"] <= 10, outcomes
    assert outcomes[10, "read"] == 400, outcomes
