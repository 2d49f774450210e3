"""A trained model in plain Python, from the documented file format: the kernel's reference."""

import re
import struct
from itertools import pairwise
from random import Random

from fastseg._core.model.trained import assemble

EDGE, DIGIT, CAPITAL, SMALL, OTHER_HAN, FIRST_LISTED = range(6)
MIDDLE, LAST, FIRST, ALONE = range(4)
STAND_INS = 5
ENTRY = struct.Struct("<12bI")
BLOCK = re.compile("[\u4e00-\u9fd5a-zA-Z0-9+#&._%-]+")
LATIN = re.compile(r"[a-zA-Z0-9]+(?:\.[0-9]+)?%?")
INSEPARABLE = re.compile(r"\r\n|([—―─…⋯])\1+")


def word_key(word):
    hashed = 0x811C9DC5
    for char in word:
        hashed = (hashed ^ ord(char)) * 0x01000193 % 2**32
    return 2**31 + min(len(word) - 3, 3) * 2**29 + hashed % 2**29


def route(tokenizer, text):
    """The spans of the most probable dictionary words, with all else one character at a time."""
    ends = list(range(1, len(text) + 1))
    for block in BLOCK.finditer(text):
        best = {}
        tokenizer.calc(block[0], tokenizer.get_DAG(block[0]), best)
        ends[block.start() : block.end()] = [
            block.start() + best[i][1] + 1 for i in range(len(block[0]))
        ]
    start = 0
    while start < len(text):
        yield start, (start := ends[start])


class PlainModel:
    def __init__(self, data):
        entry_count, alphabet_size = struct.unpack_from("<II", data, 16)
        chars = 64 + entry_count * ENTRY.size
        entries = [(fields[-1], fields[:-1]) for fields in ENTRY.iter_unpack(data[64:chars])]
        self.stand_ins = [weights for _, weights in entries[:STAND_INS]]
        self.entries = dict(entries[STAND_INS:])
        rows = data[chars : chars + (FIRST_LISTED + alphabet_size) * 32]
        self.rows = list(struct.iter_unpack("8b", rows))
        alphabet = data[len(data) - 2 * alphabet_size :].decode("utf-16-le")
        self.listed = {char: symbol for symbol, char in enumerate(alphabet, FIRST_LISTED)}

    def symbol(self, char):
        kinds = {DIGIT: "0-9", CAPITAL: "A-Z", SMALL: "a-z", OTHER_HAN: "㐀-\u4dbf一-\u9fff"}
        kind = next((kind for kind, chars in kinds.items() if re.match(f"[{chars}]", char)), EDGE)
        return self.listed.get(char, kind)

    def scores(self, text, spans):
        """[2 * i] for a cut before character i, and [2 * i + 1] for its being a word."""
        scores = dict.fromkeys(range(-4, 2 * len(text) + 6), 0)

        def add(weights, place, stride=1):
            for k, weight in enumerate(weights):
                scores[2 * place + k * stride] += weight

        symbols = [EDGE, *map(self.symbol, text), EDGE]
        roles = [ALONE]
        for start, end in spans:
            roles += [ALONE] if end - start == 1 else [FIRST, *[MIDDLE] * (end - start - 2), LAST]
            if end - start > 2:
                other = self.stand_ins[min(end - start - 2, 4)]
                add(self.entries.get(word_key(text[start:end]), other)[: end - start + 1], start, 2)
        roles.append(ALONE)
        for i, (symbol, role) in enumerate(zip(symbols, roles, strict=True), -1):
            add(self.rows[4 * symbol + role][:7], i - 1)
        for i, (first, second) in enumerate(pairwise(symbols)):
            weights = self.entries.get(first << 16 | second, self.stand_ins[0])
            add(weights[6:11] if roles[i : i + 2] == [FIRST, LAST] else weights[:5], i - 1)
        return scores

    def rules(self, text, spans, user_words):
        """Whether to cut, for each place where the weights have no say."""
        edges = [i for i, char in enumerate(text) if self.symbol(char) == EDGE]
        rules = dict.fromkeys([0, len(text), *edges, *(i + 1 for i in edges)], True)
        for run in [*LATIN.finditer(text), *INSEPARABLE.finditer(text)]:
            rules.update(dict.fromkeys(range(run.start() + 1, run.end()), False))
            if run.re is LATIN and LATIN.match(text[run.start() - 1 : run.start()]):
                rules[run.start()] = True
        for start, end in spans:
            word = text[start:end]
            is_protected = len(word) > 1 and (word in user_words or LATIN.search(word))
            if is_protected and rules.get(start, True) and rules.get(end, True):
                rules.update({i: i in (start, end) for i in range(start, end + 1)})
        return rules

    def cut(self, tokenizer, text, user_words=()):
        spans = list(route(tokenizer, text))
        scores, rules = self.scores(text, spans), self.rules(text, spans, user_words)
        # From each cut on: the best total, and minus its first word's end, so that ties go short.
        best = {len(text): (0, None)}
        for start in reversed(range(len(text))):
            if rules.get(start, True):
                choices = []
                for end in range(start + 1, len(text) + 1):
                    if end in best:
                        alone = scores[2 * start + 1] if end == start + 1 else 0
                        choices.append((scores[2 * start] + alone + best[end][0], -end))
                    if rules.get(end):
                        break
                best[start] = max(choices)
        words, start = [], 0
        while start < len(text):
            words.append(text[start : (start := -best[start][1])])
        return words


def random_model(seed, texts, largest):
    """A file with weights up to this size, unused ones too, for some of what the texts hold."""
    random = Random(seed)

    def weights(count):
        return bytes(random.randint(-largest, min(largest, 127)) % 256 for _ in range(count))

    def some(items):
        return [item for item in sorted(items) if random.random() < 0.7]

    alphabet = "".join(some(set(re.findall("[一-\u9fff·○/-]", "".join(texts)))))
    chars = weights((FIRST_LISTED + len(alphabet)) * 32)
    symbol = PlainModel(assemble(bytes(STAND_INS * ENTRY.size), chars, alphabet)).symbol
    pairs = {symbol(a) << 16 | symbol(b) for text in texts for a, b in pairwise(f" {text} ")}
    words = {
        word_key(text[start:end])
        for text in texts
        for end in range(len(text) + 1)
        for start in range(max(end - 14, 0), end - 2)
    }
    keys = [0] * STAND_INS + some(pairs - {0}) + some(words)
    entries = b"".join(weights(12) + struct.pack("<I", key) for key in keys)
    return assemble(entries, chars, alphabet)
