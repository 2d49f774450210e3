"""Options are declared once, and reach pickles, `repr` and the commands from there."""

import dataclasses
import inspect
import pickle
import random
import re

import pytest

from fastseg import Analyzer, Options, stop_words
from fastseg.cli.main import build_parser
from fastseg.options import OptionKeywords


def test_options_are_readable_and_frozen():
    options = Analyzer(keep=["CI/CD"], min_length=2, pos="v,n").options
    assert (options.keep, options.min_length, options.pos) == (("CI/CD",), 2, ("n", "v"))
    with pytest.raises(dataclasses.FrozenInstanceError):
        options.min_length = 3
    assert pickle.loads(pickle.dumps(options)) == options


def test_everything_after_the_tokenizer_is_a_keyword():
    names = inspect.signature(Analyzer).parameters
    assert {field.name for field in dataclasses.fields(Options)} < names.keys()
    with pytest.raises(TypeError):
        Analyzer(None, ["青柚"])
    with pytest.raises(TypeError, match="minlength"):
        Analyzer(minlength=2)


def test_repr_shows_what_differs_from_the_defaults():
    assert repr(Analyzer()) == "Analyzer()"
    assert repr(Analyzer(keep=["a", "b"], hmm=False)) == "Analyzer(hmm=False, keep=<2 words>)"


def test_replace_keeps_the_dictionary_and_the_other_options():
    first = Analyzer(user_dict=["青柚冰茶"], stop_words=["喝"], split=re.compile("，"))
    second = first.replace(split="jieba", lowercase=True)
    assert first("喝青柚冰茶，X") == ["喝青柚冰茶", "X"]
    assert second("喝青柚冰茶，X") == ["青柚冰茶", "x"]
    assert second.tokenizer.FREQ["青柚冰茶"] > 0
    assert second.tokenizer.lcut("喝青柚冰茶") == ["喝", "青柚冰茶"]


CHOICES = {
    "split": ["words", "jieba", "whitespace", re.compile("，")],
    "model": [None, "general"],
    "keep": [None, ["IT"], ["我们", "小米 14"]],
    "synonyms": [None, {"它": "it"}, ["的, 地"]],
    "ngrams": [1, 1, "1,2"],
    "stop_words": [None, "en", ["zh", "it"], stop_words("zh", "en"), frozenset(["zh"])],
    "only": [None, None, ["it", "的"], []],
    "pos": [None, None, "n*,r"],
    "drop": [(), "url,mention"],
    "min_length": [1, 2],
}


def test_replace_equals_a_new_analyzer():
    text = "it is 我们的IT部，它不太好用小米 14，@小王 電腦 http://example.com zh 3.5 Vue.js"
    names = [field.name for field in dataclasses.fields(Options)]
    chance = random.Random(0)

    def some():
        chosen = chance.sample(names, chance.randint(1, 8))
        return {name: chance.choice(CHOICES.get(name, [True, False])) for name in chosen}

    def outcome(make, **options):
        try:
            analyzer = make(**options)
        except ValueError as error:
            return str(error)
        return analyzer.options._stored(), analyzer(text)

    compared = 0
    for first, second in ((some(), some()) for _ in range(300)):
        if not isinstance(outcome(Analyzer, **first), str):
            replaced = outcome(Analyzer(**first).replace, **second)
            assert replaced == outcome(Analyzer, **{**first, **second}), (first, second)
            compared += not isinstance(replaced, str)
    assert compared > 200
    assert Analyzer(keep=["IT"], stop_words="en").replace(keep=None)("it works") == ["works"]


def test_the_keywords_are_the_options():
    names = {field.name for field in dataclasses.fields(Options)}
    assert OptionKeywords.__optional_keys__ == {*names, "encoding"}


@pytest.mark.parametrize("command", ["cut", "count", "keywords", "map", "transform"])
def test_each_option_has_a_flag(command, capsys):
    with pytest.raises(SystemExit):
        build_parser().parse_args([command, "--help"])
    flags = set(re.findall(r"--[\w-]+", capsys.readouterr().out))
    assert {"--" + field.name.replace("_", "-") for field in dataclasses.fields(Options)} <= flags


def test_locate_points_at_the_word_as_typed():
    text = "İSTANBUL，Python和SQL。" * 2000
    analyzer = Analyzer(lowercase=True, keep=["sql"])
    located = analyzer.locate(text)
    assert [word for word, _, _ in located] == analyzer(text)
    assert all(text[start:end].lower() == word for word, start, end in located)
    assert analyzer.locate(None) == []
