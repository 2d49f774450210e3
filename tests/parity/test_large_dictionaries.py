"""The same words as jieba, whether the user's are in the compact arrays, over them, or shared.

FASTSEG_DICTIONARIES names a folder of real dictionaries to try as well.
"""

import os
import random
import warnings
from pathlib import Path

import jieba.posseg
import pytest

import fastseg
import fastseg.posseg
from fastseg._wordlists.dictionaries import read_user_dictionary
from reference import as_tuples, fresh_jieba, real_lines

FOLDER = os.environ.get("FASTSEG_DICTIONARIES")
REAL = sorted([*Path(FOLDER).glob("*.txt"), *Path(FOLDER).glob("*.dic")]) if FOLDER else []
HAN = [chr(code) for code in range(0x4E00, 0x9FD6)]


def is_plain(word):
    return bool(jieba.re_han_default.fullmatch(word))


def pieces_of(lines, count, rng):
    """Stretches of the text, so that they really compete with its words."""
    starts = ((line, rng.randrange(len(line))) for line in rng.choices(lines, k=count))
    found = (line[at : at + rng.choice([1, 2, 2, 3, 3, 4, 5, 9])] for line, at in starts)
    return list(filter(is_plain, found))


def assert_same(ours, theirs, lines):
    assert ours.total == theirs.total
    assert [line for line in lines if ours.lcut(line) != theirs.lcut(line)] == []


def load_both(ours, theirs, entries):
    ours._live_dictionary.add_all(entries)
    for entry in entries:
        theirs.add_word(*entry)


def test_large_loads_and_the_edits_between_them():
    rng, lines = random.Random(1), real_lines(150)
    ours, theirs = fastseg.Tokenizer(), fresh_jieba()
    for count in 20_000, 300, 20_000, 3:
        words = pieces_of(lines, count, rng)
        load_both(ours, theirs, [(w, rng.choice([None, None, 0, 3, 9000]), None) for w in words])
        assert [ours.FREQ[word] for word in words] == [theirs.FREQ[word] for word in words]
        assert_same(ours, theirs, lines)


@pytest.mark.parametrize("distinct", [100, 20_000, 100_000, 140_000])
def test_a_main_dictionary_of_any_number_of_frequencies_and_tags(tmp_path, distinct):
    """The more frequencies, the smaller a cell's filter; and the most don't fit at all."""
    rng, lines = random.Random(2), real_lines(60)
    filler = [rng.choice(HAN) + rng.choice(HAN) for _ in range(distinct)]
    words = [*filler, *pieces_of(lines, 3000, rng)]
    path = tmp_path / "main.txt"
    entries = (f"{word} {i % distinct} t{i % 300}\n" for i, word in enumerate(words))
    path.write_text("".join(entries), "utf-8")
    ours, theirs = fastseg.Tokenizer(path), fresh_jieba(path)
    assert_same(ours, theirs, [*lines, "".join(filler[:500])])
    our_tagger, their_tagger = fastseg.posseg.POSTokenizer(ours), jieba.posseg.POSTokenizer(theirs)
    for line in lines:
        assert as_tuples(our_tagger.cut(line, False)) == as_tuples(their_tagger.cut(line, False))
    load_both(ours, theirs, [(word, None, None) for word in pieces_of(lines, 5000, rng)])
    assert_same(ours, theirs, lines)


def test_user_words_with_too_many_frequencies_to_merge():
    rng, lines = random.Random(3), real_lines(60)
    ours, theirs = fastseg.Tokenizer(), fresh_jieba()
    words = pieces_of(lines, 200_000, rng)[:135_000]
    load_both(ours, theirs, [(word, i + 1, None) for i, word in enumerate(words)])
    assert_same(ours, theirs, lines)


def test_every_copy_keeps_its_own_words():
    rng = random.Random(4)
    text = "".join(rng.choices("甲乙丙丁a/", k=300))
    copies = [(fastseg.Tokenizer(["戊 5"]), [])]
    for _ in range(1500):
        tokenizer, edits = copies[-1] if rng.random() < 0.9 else rng.choice(copies)
        if rng.random() < 0.5:
            copies.append((tokenizer.copy(), edits.copy()))
        word = "".join(rng.choices("甲乙丙丁a/", k=rng.randint(1, 7)))
        edits.append((word, rng.choice([None, 0, rng.randrange(999)]), rng.choice([None, *"abc"])))
        tokenizer.add_word(*edits[-1])
    for tokenizer, edits in [*rng.sample(copies, 40), copies[-1]]:
        alone = fastseg.Tokenizer(["戊 5"])
        for edit in edits:
            alone.add_word(*edit)
        assert tokenizer.lcut(text) == alone.lcut(text)
        assert (dict(tokenizer.FREQ), len(tokenizer.FREQ)) == (dict(alone.FREQ), len(alone.FREQ))
        assert dict(tokenizer.user_word_tag_tab) == dict(alone.user_word_tag_tab)


@pytest.mark.parametrize("path", REAL, ids=lambda path: path.name)
def test_real_dictionaries(path):
    with warnings.catch_warnings(action="ignore"):
        entries = [entry for entry in read_user_dictionary(path) if is_plain(entry[0])]
    ours, theirs = fastseg.Tokenizer(), fresh_jieba()
    load_both(ours, theirs, entries)
    assert [word for word, _, _ in entries if ours.FREQ[word] != theirs.FREQ[word]] == []
    assert_same(ours, theirs, real_lines(1000))
