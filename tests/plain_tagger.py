"""The trained tagger in plain Python, from the layout and the features that the kernel describes.

It shares no code with the kernel, and finds names by scoring every possible one.
"""

import math
import struct
import zlib
from functools import cache
from random import Random
from typing import NamedTuple

from fastseg._core.dictionary import builtin
from fastseg._core.model.tagger import NAME_TAGS, PARTS_OF_SPEECH

CLASSES = 128
WORD_ROWS = CLASSES + 0x5200
LETTER_ROWS = WORD_ROWS + (32 << 15)
SIZE = LETTER_ROWS + (16 << 16)
EDGE, DOT, NOT_CHINESE, ENDS_ORGANIZATION = ord("\n"), ord("·"), 255, 32
DOTS = "·•‧・"


class Word(NamedTuple):
    spelling: int = 0
    first: int = EDGE
    last: int = EDGE
    tag: int = NOT_CHINESE
    commonness: int = 0
    length: int = 1
    is_nameable: bool = False
    ends_organization: bool = False


def is_han(char):
    return "\u4e00" <= char <= "\u9fd5"


def symbol_of(char):
    if "！" <= char <= "～":
        char = chr(ord(char) - 0xFEE0)
    if char in ",!?;。\n\v\f\r\x85\u2028\u2029":
        return EDGE
    if char.isascii() and char.isalnum():
        return ord("0" if char.isdigit() else "a")
    if char.isspace() or char > "\uffff":
        return ord(" ")
    return DOT if char in DOTS else ord(char)


def packed(*values, bits=8):
    return sum(value << bits * place for place, value in enumerate(reversed(values)))


def hashed(number):
    return number * 0x9E3779B97F4A7C15 % 2**64 >> 32


def keys_of(features):
    return [
        (large << 32 | small << 8 | number) * 0xD6E8FEB86659FD93 % 2**64
        for number, (large, small) in enumerate(features, 1)
    ]


def check_of(key):
    return struct.pack("<I", (key >> 15) % 2**32)


class PlainTagger:
    def __init__(self, data):
        self.data = bytes(data)
        self.letter_bias = struct.unpack_from("<12h", data, 32)
        self.word_bias = struct.unpack_from("<26h", data, 64)

    def row(self, key, is_word):
        """Its bytes before the check, or None if the row is another key's."""
        start, size, bits = (WORD_ROWS, 32, 15) if is_word else (LETTER_ROWS, 16, 16)
        end = start + size * (key >> 64 - bits) + size
        return (
            self.data[end - size : end - 4] if self.data[end - 4 : end] == check_of(key) else None
        )

    def scores(self, features, is_word):
        bias = self.word_bias if is_word else self.letter_bias
        rows = filter(None, (self.row(key, is_word) for key in keys_of(features)))
        weights = [struct.unpack_from(f"{len(bias)}b", row) for row in rows]
        return [sum(column) for column in zip(bias, *weights, strict=True)]

    def class_of(self, symbol):
        return self.data[CLASSES + (symbol - 0x4E00 if 0x4E00 <= symbol < 0xA000 else 0x51FF)]

    def personal(self, symbol):
        return self.class_of(symbol) & ~ENDS_ORGANIZATION

    def describe(self, token):
        first, last, length = symbol_of(token[0]), symbol_of(token[-1]), min(len(token), 4)
        if not all(map(is_han, token)):
            is_nameable = all(is_han(char) or char in DOTS for char in token)
            word = Word(
                hashed(first << 32 | last), first, last, NOT_CHINESE, 0, length, is_nameable
            )
            return Word() if last == EDGE else word
        second, middle = ord(token[len(token) > 1]), ord(token[len(token) // 2])
        spelling = hashed(packed(first, second, middle, last, bits=16) + len(token))
        row = len(token) <= 4 and self.row(keys_of([(spelling, 0)])[0], True)
        entry = row[26:] if row else dictionary_entry(token)
        is_ending = bool(self.class_of(last) & ENDS_ORGANIZATION)
        return Word(spelling, first, last, *entry, length, True, is_ending)

    def word_features(self, words, i):
        before, word, after = words[i - 1 : i + 2]
        classes = packed(
            self.personal(before.last) if before.length == 1 else 0,
            self.personal(word.first),
            self.personal(after.first) if word.length == 1 else 0,
        )
        return [
            (word.spelling, 0),
            (before.spelling, 0),
            (after.spelling, 0),
            (word.first, word.length),
            (word.last, word.length),
            (word.tag, packed(word.commonness, word.length)),
            (word.tag, packed(before.tag, after.tag)),
            (classes, packed(word.commonness > 0, word.length)),
            (word.tag, packed(to_ending(words, i), from_place(words, i), word.ends_organization)),
        ]

    def letter_features(self, words, i, role, symbols):
        far_before, before, here, after, far_after = symbols
        word, ahead, behind = words[i], to_ending(words, i), from_place(words, i)
        return [
            (here, 0),
            (before, 0),
            (after, 0),
            (EDGE if before == EDGE else far_before, 0),
            (EDGE if after == EDGE else far_after, 0),
            (before, here),
            (here, after),
            (packed(*map(self.personal, (before, here, after))), 0),
            (word.spelling, role),
            (words[i - 1].spelling, role),
            (words[i + 1].spelling, role),
            (packed(word.tag, word.commonness, word.length), role),
            (words[i + ahead].spelling if ahead else 0, packed(min(ahead, 3), role)),
            (packed(ahead, behind > 0, word.ends_organization), packed(word.tag, role)),
            (
                word.spelling if word.ends_organization else 0,
                packed(words[i - behind].tag if behind else 0, behind, role),
            ),
        ]

    def part_of_speech(self, token, words, i):
        if not (is_han(chr(words[i].first)) or is_han(chr(words[i].last))):
            if any(char.isascii() and char.isalpha() for char in token):
                return "eng"
            has_digit, has_letter = any(map(str.isdigit, token)), any(map(str.isalpha, token))
            return "m" if has_digit and not has_letter else "x"
        scores = self.scores(self.word_features(words, i), True)[:-1]
        return PARTS_OF_SPEECH[max(reversed(range(len(scores))), key=scores.__getitem__)]

    def tag(self, tokens):
        """The words and tags of a text that is cut into these tokens, none of them the user's."""
        text, words = "".join(tokens), [Word(), *map(self.describe, tokens), Word()]
        symbols = [EDGE, EDGE, *map(symbol_of, text), EDGE, EDGE]
        letters, spans = [], []
        for i, token in enumerate(tokens, 1):
            start, end = len(letters), len(letters) + len(token)
            spans.append((start, end, self.part_of_speech(token, words, i)))
            is_scored = (
                words[i].is_nameable and self.scores(self.word_features(words, i), True)[-1] > 0
            )
            for at in range(start, end):
                role = 2 * (at == start) + (at == end - 1)
                features = self.letter_features(words, i, role, symbols[at : at + 5])
                letters.append(self.scores(features, False) if is_scored else None)
        names = best_names(text, letters)
        pieces = [piece for span in spans for piece in self.outside(names, text, *span)]
        return [(text[start:end], tag) for start, end, tag in sorted(names + pieces)]

    def outside(self, names, text, start, end, tag):
        """What the names leave of a token."""
        inside = {at for first, last, _ in names for at in range(first, last)}
        free = {at for at in range(start, end) if at not in inside}
        if len(free) == end - start:
            return [(start, end, tag)]
        firsts, lasts = (sorted(at for at in free if at + step not in free) for step in (-1, 1))
        return [
            (a, b + 1, self.part_of_speech(piece, [Word(), self.describe(piece), Word()], 1))
            for a, b in zip(firsts, lasts, strict=True)
            for piece in [text[a : b + 1]]
        ]


@cache
def dictionary_entry(word):
    store = builtin.words()
    if not (frequency := store.frequency(word)):
        return 0, 0
    return store.tags.index(store.tag(word)), min(int(math.log(frequency) * 0.4343 + 1.26), 5)


def distance(words, i, step, is_sought):
    for far in range(6):
        word = words[i + step * far]
        if not word.is_nameable or word.last == ord("的"):
            break
        if far and is_sought(word):
            return far
    return 0


def to_ending(words, i):
    return distance(words, i, 1, lambda word: word.ends_organization)


def from_place(words, i):
    tags = (0, *map(builtin.words().tags.index, ("ns", "nt")))
    return distance(words, i, -1, lambda word: word.tag in tags)


def best_names(text, letters):
    """`best[end]` is the best total of the text so far, and its names. The first of equals wins."""
    best = [(0, [])]
    for end in range(1, len(text) + 1):
        choices, first = [best[-1]], end
        while first and letters[first - 1] is not None and text[end - 1] not in DOTS:
            first -= 1
        longer = [(start, kind) for kind in range(3) for start in range(first, end - 1)]
        for start, kind in longer + [(end - 1, kind) for kind in range(3) if first < end]:
            if text[start] not in DOTS:
                places = [9] if end - start == 1 else [0, *[3] * (end - start - 2), 6]
                score = sum(letters[at][place + kind] for at, place in enumerate(places, start))
                tag = NAME_TAGS[3 if (kind, end - start) == (0, 1) else kind]
                choices.append((best[start][0] + score, [*best[start][1], (start, end, tag)]))
        best.append(max(choices, key=lambda choice: choice[0]))
    return best[-1][1]


def with_random_weights(data, seed, largest):
    """The same features, so that most are found, with other weights and biases."""
    random, data = Random(seed), bytearray(data)
    small = bytes((byte % (2 * largest + 1) - largest) % 256 for byte in range(256))
    for start, end, size, count in ((WORD_ROWS, LETTER_ROWS, 32, 26), (LETTER_ROWS, SIZE, 16, 12)):
        for lane in range(count):
            data[start + lane : end : size] = random.randbytes((end - start) // size).translate(
                small
            )
    data[32:CLASSES] = struct.pack("<48h", *[0] * 41, 2 * largest, *[0] * 6)
    data[12:16] = struct.pack("<I", zlib.crc32(data[16:]))
    return bytes(data)
