"""Edits that leave the total alone, and dictionaries for normalized text."""

import pickle
import random

import pytest

from fastseg import Tokenizer
from fastseg._core.dictionary import respelling

FOLDS = str.maketrans("臺檯灣這個問題Ａ", "台台湾这个问题A")


def fold(word):
    return word.translate(FOLDS)


def respelled(tokenizer, respell=fold):
    twin = Tokenizer()
    twin._live_dictionary = respelling.respelled(tokenizer.copy()._live_dictionary, respell)
    return twin


def content(tokenizer):
    with tokenizer._live_dictionary.reading() as snapshot:
        stores = snapshot.user, snapshot.tagged, snapshot.deleted
        return snapshot.total, [sorted(store.entries()) for store in stores]


def test_frequencies_and_the_total_are_set_apart():
    tokenizer = Tokenizer()
    total, words = tokenizer.total, tokenizer._live_dictionary
    words.set_frequency("青柚冰茶", 50)
    words.remove("北京")
    for each in tokenizer, pickle.loads(pickle.dumps(tokenizer)):
        assert each.lcut("北京青柚冰茶", HMM=False) == ["北", "京", "青柚冰茶"]
        assert (each.total, "北京" in each.FREQ) == (total, False)
    words.set_total(7)
    assert pickle.loads(pickle.dumps(tokenizer)).total == 7
    with pytest.raises(ValueError, match="negative"):
        words.set_total(-1)


def test_tags_and_forced_splits_can_be_taken_back():
    tokenizer = Tokenizer()
    words = tokenizer._live_dictionary
    for tag, expected in ("ns", ["去", "柚", "岚", "镇"]), (None, ["去", "柚岚镇"]):
        words.set_tag("柚岚镇", tag)
        words.force_split("柚岚镇", bool(tag))
        for each in tokenizer, pickle.loads(pickle.dumps(tokenizer)):
            assert (each.user_word_tag_tab.get("柚岚镇"), each.lcut("去柚岚镇")) == (tag, expected)


def test_a_word_that_is_whole_as_written_is_whole_when_respelled():
    tokenizer = Tokenizer()
    tokenizer.add_word("這個問題", tag="x")
    twin = respelled(tokenizer)
    assert twin.lcut("这个问题") == ["这个问题"]
    with twin._live_dictionary.reading() as snapshot:
        assert (snapshot.total, snapshot.tagged.tag("这个问题")) == (tokenizer.total, "x")
    assert tokenizer.lcut("这个问题") == ["这个", "问题"]


def test_the_normal_spelling_wins():
    tokenizer = Tokenizer(["臺灣 9 a", "檯灣 7 b", "問題 9", "问题 2"])
    tokenizer.load_userdict(["这个 3", "這個 8"])
    with respelled(tokenizer)._live_dictionary.reading() as snapshot:
        assert [snapshot.frequency(word, None) for word in ("台湾", "问题", "这个")] == [9, 2, 3]


def test_respelling_after_each_edit_equals_respelling_a_pickle():
    rng, tokenizer = random.Random(1), Tokenizer()
    for _ in range(200):
        word = "".join(rng.choices("臺檯台灣湾Ａ", k=rng.randint(1, 2)))
        tokenizer.add_word(word, rng.choice([None, 0, 5, 900]), rng.choice([None, "a", "b"]))
        if rng.random() < 0.5:
            restored = pickle.loads(pickle.dumps(tokenizer))
            assert content(respelled(tokenizer)) == content(respelled(restored))


def test_only_edited_words_are_respelled_again():
    asked, tokenizer = [], Tokenizer()

    def respell(word):
        asked.append(word)
        return fold(word)

    tokenizer.load_userdict(["臺灣", "青柚"])
    respelled(tokenizer, respell)
    asked.clear()
    respelled(tokenizer, respell)
    tokenizer.add_word("冰茶")
    respelled(tokenizer, respell)
    assert asked == ["冰茶"]
