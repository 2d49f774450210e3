"""Hostile input to what we parse ourselves. FASTSEG_EXAMPLES sets how long this runs."""

import io
import warnings
from contextlib import suppress

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastseg
from fastseg import analyse
from fastseg._core.pipeline.rows import from_lines
from fastseg._engine import parallel
from fastseg._files import pickles
from fastseg.errors import InvalidText
from reference import mixed_text
from stored import behaviour, examples

EDGES = (
    "c080 c2 dfbf e09fbf e0a080 ed9fbf eda080 efbfbf f08fbfbf f0908080 f48fbfbf f4908080 80 e88c"
)
almost_utf8 = st.lists(
    st.sampled_from([bytes.fromhex(edge) for edge in EDGES.split()])
    | mixed_text.map(lambda text: text.encode(errors="ignore"))
    | st.sampled_from([b"\n", b"\r", b"\r\n"]),
    max_size=6,
).map(b"".join)


@given(almost_utf8 | st.binary(max_size=8), st.integers(1, 40))
def test_utf8_is_read_as_python_reads_it(data, part):
    analyzer, lines = fastseg.Analyzer(punctuation=True, keep=["a z"]), data.splitlines()
    bad = [row for row, line in enumerate(lines) if line.decode(errors="ignore").encode() != line]
    column = pa.array(lines, pa.binary()).view(pa.string())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parallel, "LIST_PART", part)
        if bad:
            for read in (
                lambda: analyzer.count(from_lines(data)),
                lambda: analyzer.column(column),
            ):
                with pytest.raises(InvalidText) as caught:
                    read()
                assert caught.value.row == bad[0]
        else:
            expected = [analyzer(line.decode()) for line in lines]
            assert analyzer.column(column).to_pylist() == expected
            blocks = parallel.joined_lines(
                analyzer._recipe, [from_lines(data)], "｜".encode(), None
            )
            joined = b"".join(blocks).decode()
            assert joined == "".join("｜".join(words) + "\n" for words in expected)


fields = st.sampled_from(
    [
        *"\t \u3000\n\r\ufeff,\0",
        "青柚",
        "Moon",
        "n",
        "0",
        "50",
        "3?",
        "-1",
        "²",
        "５",
        "nan",
        "1e999",
    ]
)
word_lists = st.lists(fields | fields | mixed_text, max_size=12).map("".join)
encoded_lists = st.builds(
    lambda text, encoding: text.encode(encoding, "ignore"),
    word_lists,
    st.sampled_from(["utf-8", "utf-16", "gb18030", "big5"]),
)


@given((encoded_lists | st.binary(max_size=30)).map(io.BytesIO) | word_lists.map(io.StringIO))
def test_a_word_list_loads_or_names_its_fault(file):
    tokenizer = fastseg.Tokenizer()
    readers = [tokenizer.load_userdict, fastseg.Tokenizer, analyse.TFIDF, fastseg.stop_words]
    for read in [*readers, lambda source: fastseg.Analyzer(keep=source)]:
        file.seek(0)
        try:
            with warnings.catch_warnings(action="ignore"):
                read(file)
        except ValueError as error:
            assert str(error).startswith("word list")
    text = "青柚 Moon n 50"
    assert "".join(tokenizer.cut(text)) == text


scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.floats(),
    st.integers(-2, 9),
    st.integers(),
    st.sampled_from(["长" * 1001, 10**400, "jieba", "none"]),
    mixed_text,
)
anything = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


def damaged(draw, value):
    """The value with one part of it, at any depth, replaced."""
    if isinstance(value, bytes) and value:
        return pickles.dump(damaged(draw, pickles.load(value)))
    if not (isinstance(value, dict | list) and value) or draw(st.integers(0, 9)) == 9:
        return draw(anything)
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    value = value.copy()
    value[key] = damaged(draw, value[key])
    return value


@given(st.sampled_from(list(examples().values())), st.data())
def test_damaged_state_raises_or_works_and_harms_nothing_else(example, data):
    before, original = behaviour(example), getattr(example, "__self__", example)
    clone, state = object.__new__(type(original)), damaged(data.draw, original.__getstate__())
    with suppress(Exception):
        clone.__setstate__(state)
        behaviour(clone if original is example else getattr(clone, example.__name__))
    assert behaviour(example) == before
