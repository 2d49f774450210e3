"""The Tokenizer's API beyond what parity with jieba covers, and the model behind it."""

import copy
import logging
from pathlib import Path

import pytest

import corpora
import fastseg
from fastseg import posseg
from fastseg._core import sections
from fastseg.errors import ModelError


@pytest.mark.parametrize("value", [None, 3, 2.5, ["茶"]])
@pytest.mark.parametrize(
    "function",
    [
        fastseg.cut,
        fastseg.lcut,
        fastseg.cut_for_search,
        fastseg.tokenize,
        fastseg.spans,
        posseg.cut,
    ],
)
def test_what_is_not_text_fails_at_the_call(function, value):
    with pytest.raises(TypeError, match=type(value).__name__):
        function(value)


def test_subclasses_of_str_are_text():
    class Name(str):
        pass

    tokenizer = fastseg.Tokenizer()
    tokenizer.add_word(Name("青柚冰茶"), 5, Name("n"))
    assert tokenizer.lcut(Name("喝青柚冰茶")) == ["喝", "青柚冰茶"]


@pytest.mark.parametrize("text", ["", "😀他来到了 网易", "\n".join(corpora.sample(300))], ids=len)
def test_spans(text):
    spans = fastseg.spans(text)
    assert spans.shape[1:] == (2,)
    assert [text[start:end] for start, end in spans] == fastseg.lcut(text)


def test_parallel_mode_gives_the_same():
    text = "\r\n".join(corpora.sample(5000))
    modes = [fastseg.lcut, fastseg.lcut_for_search, lambda text: fastseg.lcut(text, cut_all=True)]
    expected = [cut(text) for cut in modes]
    fastseg.enable_parallel(3)
    assert [cut(text) for cut in modes] == expected


def test_a_word_a_prefix_and_neither():
    assert [fastseg.get_FREQ(word, -1) for word in ("北京", "中华人民共", "柚岚")] == [34488, 0, -1]


def test_the_dictionary_file_reads_back():
    tokenizer = fastseg.Tokenizer(["北京 9 ns", "green tea 3"])
    assert tokenizer.get_dict_file().read().decode() == "green tea 3 x\n北京 9 ns\n"


@pytest.mark.parametrize(
    "call",
    [
        fastseg.enable_paddle,
        lambda: fastseg.cut("茶", use_paddle=True),
        lambda: posseg.cut("茶", use_paddle=True),
    ],
)
def test_paddle_mode_says_what_to_use(call):
    with pytest.raises(NotImplementedError, match="drop use_paddle"):
        call()


def test_log_level():
    fastseg.setLogLevel(logging.ERROR)
    assert fastseg.default_logger.level == logging.ERROR


def test_a_plain_cut_is_silent_and_loads_nothing_else(run_python):
    output = run_python(
        """
        import sys
        sys.stderr = sys.stdout
        def show_models(event, arguments):
            if event == "open" and str(arguments[0]).endswith(".bin"):
                print(arguments[0])
        sys.addaudithook(show_models)
        before = set(sys.modules)
        import fastseg
        print("imported")
        fastseg.lcut("他来到了网易杭研大厦")
        slow = {"numpy", "pyarrow", "chardet", "rich", "jieba", "re", "threading", "typing"}
        print(*slow & (set(sys.modules) - before), end="")
        """
    )
    assert [Path(line).name for line in output.splitlines()] == ["imported", "words.bin", "hmm.bin"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-1], "truncated"),
        (lambda data: data[:20], "truncated"),
        (lambda data: b"", "empty"),
        (lambda data: data[:8] + b"\x63" + data[9:], "version"),
        (lambda data: b"x" + data[1:], "not a fastseg model"),
    ],
)
def test_a_damaged_model(tmp_path, monkeypatch, damage, cause):
    (tmp_path / "hmm.bin").write_bytes(damage(Path(sections.FOLDER, "hmm.bin").read_bytes()))
    monkeypatch.setattr(sections, "FOLDER", str(tmp_path))
    with pytest.raises(ModelError, match=rf"hmm\.bin: .*{cause}.*reinstall"):
        sections.map_sections("hmm.bin")


@pytest.mark.parametrize("base", [fastseg.Tokenizer, posseg.POSTokenizer])
def test_lcut_follows_a_subclass_that_overrides_cut(base):
    class FirstOnly(base):
        def cut(self, *arguments, **options):
            yield next(super().cut(*arguments, **options))

    tokenizer = FirstOnly()
    tokenizer.note = "kept"
    assert tokenizer.lcut("北京的茶", HMM=False) == base().lcut("北京")
    assert copy.deepcopy(tokenizer).note == "kept"


def test_assigning_the_dictionary_sets_it(tmp_path):
    (tmp_path / "dict.txt").write_text("茶 7", "utf-8")
    tokenizer = fastseg.Tokenizer()
    tokenizer.dictionary = tmp_path / "dict.txt"
    assert (tokenizer.total, tokenizer.dictionary) == (7, str(tmp_path / "dict.txt"))


def test_the_other_two_modules_load_on_first_use(run_python):
    code = "import fastseg; print(*fastseg.posseg.cut('北京'), *fastseg.analyse.tfidf('北京'))"
    assert run_python(code) == "北京/ns 北京\n"
