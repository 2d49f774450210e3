"""Pickles, copies and worker processes."""

import copy
import multiprocessing
import pickle
from pathlib import Path

import cloudpickle
import pytest

import fastseg
from fastseg import analyse, posseg
from fastseg._files import pickles
from stored import FORMAT_1_RESULTS, TEXT, behaviour, examples

CLONES = {
    "pickle": lambda value: pickle.loads(pickle.dumps(value)),
    "protocol 0": lambda value: pickle.loads(pickle.dumps(value, 0)),
    "cloudpickle": lambda value: pickle.loads(cloudpickle.dumps(value)),
    "deepcopy": copy.deepcopy,
    "copy": copy.copy,
}


@pytest.mark.parametrize("clone", CLONES)
@pytest.mark.parametrize("name", examples())
def test_a_clone_behaves_the_same(name, clone):
    original = examples()[name]
    assert behaviour(CLONES[clone](original)) == behaviour(original)


def test_pickles_of_format_1_open():
    with open(Path(__file__).parent.parent / "inputs" / "format1.pickle", "rb") as file:
        stored = pickle.load(file)
    assert {name: behaviour(value) for name, value in stored.items()} == FORMAT_1_RESULTS
    again = pickle.loads(pickle.dumps(stored))
    assert {name: behaviour(value) for name, value in again.items()} == FORMAT_1_RESULTS


def test_an_analyzer_of_format_1_keeps_its_lists():
    """It was made with keep=["C", "IT"] and stop_words=["zh", "en"], when "zh" held 不."""
    data = (Path(__file__).parent.parent / "inputs" / "format1_analyzer.pickle").read_bytes()
    for analyzer in (pickle.loads(data), CLONES["pickle"](pickle.loads(data))):
        assert analyzer("IT运维C++，不好吃，Ｇｏ，臺灣學習") == [
            *("IT", "运维", "C++", "好吃", "Ｇ", "ｏ", "臺", "灣學習")
        ]


@pytest.mark.parametrize("version", [2, 3])
def test_stored_word_lists_open_whole(version):
    data = (Path(__file__).parent.parent / "inputs" / f"format{version}_lists.pickle").read_bytes()
    text = "我们熟悉the IT的CI/CD，用计算机写js，喝茶"
    for stored in (pickle.loads(data), CLONES["pickle"](pickle.loads(data))):
        assert stored["lists"](text) == ["IT", "CI/CD", "用", "电脑", "写", "JavaScript", "喝茶"]
        assert stored["lists"].replace(keep=None)("it is tea") == ["tea"]
        assert stored["only"]("IT，计算机，茶，酒") == ["IT", "电脑"]
        assert stored["own"]("the IT的") == ["the"]
        assert stored["stop words"] == fastseg.stop_words("en", ["熟悉"])
        options = stored["options"]
        assert options == stored["lists"].options
        assert options == fastseg.Options(
            stop_words=["zh", "en", "熟悉"],
            keep=["IT", "CI/CD"],
            synonyms=["js, es => JavaScript", "电脑, 计算机"],
        )
        assert options.stop_words.built_in == ("zh", "en")


def test_an_unknown_option_is_refused_and_a_missing_one_gets_its_default():
    def restored(**options):
        analyzer = object.__new__(fastseg.Analyzer)
        state = fastseg.Analyzer().__getstate__()
        analyzer.__setstate__({**state, "options": pickles.dump(options)})
        return analyzer

    assert restored(min_length=2).options == fastseg.Options(min_length=2)
    with pytest.raises(ValueError, match=r"option stemming.*upgrade"):
        restored(stemming=True)


def test_a_later_format_is_refused(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pickles, "FORMAT", 99)
        dumps = [pickle.dumps(value) for value in [*examples().values(), fastseg.Options()]]
    for data in dumps:
        with pytest.raises(ValueError, match=r"format 99.*upgrade"):
            pickle.loads(data)


def test_a_pickle_holds_content_but_not_the_model(tmp_path):
    path = tmp_path / "dict.txt"
    path.write_text("青柚冰茶 5 n\n", "utf-8")
    values = [fastseg.Tokenizer(path).lcut, fastseg.Analyzer(user_dict=path, keep=path)]
    data = pickle.dumps([*values, posseg.lcut, analyse.extract_tags, analyse.textrank])
    path.unlink()
    assert len(data) < 3000
    assert b"dict.txt" not in data
    assert [cut("喝青柚冰茶") for cut in pickle.loads(data)[:2]] == [["喝", "青柚冰茶"]] * 2


def test_a_dictionary_is_rebuilt_once_and_its_clones_stay_apart():
    tokenizer = fastseg.Tokenizer()
    tokenizer.add_word("只在此处的词")
    before = pickles._restore.cache_info().misses
    first, second, third = (CLONES["pickle"](tokenizer) for _ in range(3))
    assert pickles._restore.cache_info().misses == before + 1
    first.add_word("喝青柚")
    assert "喝青柚" not in second.FREQ
    assert "喝青柚" in CLONES["pickle"](first).FREQ
    assert third.lcut(TEXT) == tokenizer.lcut(TEXT)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_get_the_users_words(run_python, method):
    output = run_python(
        """
        import multiprocessing, sys, fastseg
        fastseg.count(["先用上线程，再派生。" * 200_000], threads=2)
        with multiprocessing.get_context(sys.argv[1]).Pool(2) as pool:
            fastseg.add_word("青柚冰茶")
            for cut in (fastseg.lcut, fastseg.dt.copy().lcut, fastseg.Analyzer()):
                print(*pool.map(cut, ["喝青柚冰茶"] * 8)[-1])
            print(pool.apply(fastseg.count, ["茶，" * 900_000], {"threads": 2}))
        """,
        method,
    )
    assert output.splitlines() == ["喝 青柚冰茶"] * 3 + ["WordCounter({'茶': 900000})"]


def test_cloudpickle_takes_a_function_that_names_the_modules():
    function = CLONES["cloudpickle"](lambda text: (fastseg.lcut(text), posseg.lcut(text)[0].flag))
    assert function("北京") == (["北京"], "ns")


def test_parts_of_a_result_that_were_stored_on_their_own():
    stored = pickle.loads((Path(__file__).parents[1] / "inputs/format3_parts.pickle").read_bytes())
    assert stored["left_out"] == fastseg.count(["茶", None]).left_out
    assert fastseg.Analyzer(only=stored["keep"])("绿茶和水") == ["绿茶"]
