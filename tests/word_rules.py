"""The rules of split="words" in plain Python, for text made of the tests' characters."""

import re
import unicodedata
from types import SimpleNamespace

INVISIBLE = "\u00ad\u200b\u200c\u2060\ufeff"
CHINESE_PUNCTUATION = "，：；？！（）"
SIMPLIFIED = str.maketrans("臺灣學習電腦後", "台湾学习电脑后")
RADICALS = str.maketrans("\u2f08\u2f2f\u2ed3", "人工长")

LETTER = "A-Za-zÀ-ÖØ-öø-ɏΑ-ωЀ-ӿḀ-ỿ가-힣"
MARK = "\u0300-\u036f"
PART = re.compile(f"[{LETTER}0-9][{LETTER}0-9{MARK}]*")
KANA = re.compile(f"[ァ-ヺー][ァ-ヺー{MARK}]*|[ぁ-ゖ][ぁ-ゖー{MARK}]*")

YEAR = r"(?:1[89]|2[01])\d\d(?!\d)"
MONTH = r"(?:0?[1-9]|1[0-2])(?!\d)"
DAY = r"(?:0?[1-9]|[12]\d|3[01])(?!\d)"
TIME = r"(?>(?:[01]?\d|2[0-4]):[0-5]\d(?!\d)(?::(?:[0-5]\d|60)(?!\d))?)(?i:[ap]m)?(?![A-Za-z])"
NUMBER = re.compile(
    rf"""
    (?>{YEAR}([-/]){MONTH}\1{DAY}(?:T{TIME})?
      |{YEAR}[-/](?=\d\d){MONTH}
      |{DAY}([-/]){DAY}\2{YEAR}
    )(?![A-Za-z])
    |{TIME}
    |[1-9]\d{{0,2}}(?:,\d{{3}}(?!\d)){{1,6}}+(?!,\d{{3}}(?!\d))(?:\.\d+)?%?
    """,
    re.VERBOSE | re.ASCII,
)
URL_START = re.compile(r"(?:[a-z0-9]++://|www\.)(?=[a-z0-9/])", re.IGNORECASE | re.ASCII)
URL_PIECE = r"""
    (?!//@)[\w\-.~:/?#@!$&*+=%;()]
    |(?<=\d),(?=\d)
    |(?<=[/=])[\u4e00-\u9fd5]++(?=[/?&][A-Za-z0-9])
"""
PATH_PIECE = re.compile(URL_PIECE, re.VERBOSE | re.ASCII)
QUERY_PIECE = re.compile(
    rf"{URL_PIECE}|[,|](?=[A-Za-z0-9%])|\[[A-Za-z0-9]*\](?=[=\[])", re.VERBOSE | re.ASCII
)
# A capital after a small letter starts a sentence.
LABELS = re.compile(
    r"[A-Za-z0-9]++(?:(?:-|(?<=[A-Z])\.|\.(?![A-Z])|\.(?=(?i:com|cn)))[A-Za-z0-9]++)*+(?![@_])"
)
HOST = re.compile(r".*\.(?:com|cn|org|edu|gov|hk|tw)", re.IGNORECASE)
HOST_BEFORE_PATH = re.compile(
    r"(?!(?i:asp|ado|vb|c|socket)\.\w+$).*\.(?:net|io|ly|tv)|localhost|\d+(?:\.\d+){3}"
)
PORT = re.compile(r"(?::[0-9]{2,5}(?![A-Za-z0-9]))?")
PATH_START = re.compile(r"/|\?[A-Za-z0-9]*=")
LETTER_PAIR = re.compile(r"(?<!/)(?:([A-Z])/(?!\1)[A-Z]|([a-z])/(?!\2)[a-z])(?!/)")
DIGITS = "〇○一二三四五六七八九"
MAILBOX = re.compile(r"(?<![a-z0-9])[a-z0-9](?:[\w%+-]|\.(?!\.))*\Z", re.IGNORECASE | re.ASCII)
DOMAIN = re.compile(
    r"@[a-z0-9]++(?:-[a-z0-9]++)*(?=\.)(?:[.-][a-z0-9]++)*[.-][a-z][a-z0-9]*",
    re.IGNORECASE | re.ASCII,
)
SUFFIXES = ("com", "cn", "net", "org", "io", "js", "exe", "txt", "pdf")


def normalize(text):
    """Width, radicals, invisible characters and NFC. The script is left as it is."""
    folded, follows_wide = [], False
    for char in text.translate(RADICALS):
        if char in INVISIBLE:
            continue
        follows_wide = "！" <= char <= "～" and (follows_wide or char not in CHINESE_PUNCTUATION)
        is_folded = follows_wide or char in "\u3000\xa0" or "\uff66" <= char <= "\uff9f"
        folded.append(unicodedata.normalize("NFKC", char) if is_folded else char)
    return unicodedata.normalize("NFC", "".join(folded))


def url_end(text, i):
    end, depth, pieces = i, 0, PATH_PIECE
    while (piece := pieces.match(text, i)) and (text[i] != ")" or depth):
        char, i = text[i], piece.end()
        depth += (char == "(") - (char == ")")
        pieces = QUERY_PIECE if char == "?" else pieces
        if not depth and re.match("[A-Za-z0-9/=)]", char):
            end = i
    return end


def bare_url_end(text, start):
    if not (host := LABELS.match(text, start)):
        return None
    end = PORT.match(text, host.end()).end()
    if PATH_START.match(text, end):
        end = url_end(text, end)
    if HOST.fullmatch(host[0]) or (HOST_BEFORE_PATH.fullmatch(host[0]) and end > host.end() + 1):
        return end
    return None


def numeral_around(text, floor, zero):
    start = max(floor, len(text[:zero].rstrip(DIGITS)))
    end = len(text) - len(text[zero:].lstrip(DIGITS))
    if start == zero and text[zero] == "○":
        return zero, None
    if text.startswith("年", end):
        start = end - 4 if start + 4 < end <= zero + 4 else start
        end += not text.startswith(("代", "度"), end + 1)
    return start, end


def part(text):
    capitals = sum(char != char.lower() for char in text)
    letters = sum(map(str.isalpha, text))
    is_title = text[0].isupper() and capitals == 1 and letters > 2
    return SimpleNamespace(text=text, letters=letters, capitals=capitals, is_title=is_title)


def joins(first, left, joiner, right):
    starts_capital = right.text[0] != right.text[0].lower()
    sizes = len(left.text), len(right.text)
    if joiner == ".":
        if not right.text[0].isalpha():
            return False
        if not left.letters:
            return sizes[0] > 1 and right.text.lower() in ("com", "cn")
        if right.text.lower() in SUFFIXES:
            return True
        return sizes == (1, 1) or not starts_capital
    if joiner == "-":
        is_range = (
            left.text[0] == right.text[0]
            and left.letters == right.letters > 0
            and (left.text[-1] + right.text[-1]).isdigit()
        )
        return first.isalpha() and not is_range and not (left.is_title and right.is_title)
    if joiner == "&":
        return sizes == (left.capitals, right.capitals) and max(sizes) <= 2
    return joiner[0] == "_" or (left.text[-1] + right.text[0]).isalpha()


def name_end(text, start):
    end = PART.match(text, start).end()
    left = part(text[start:end])
    while True:
        if decimals := re.compile(r"\.([0-9]+)").match(text, end):
            left, end = part(decimals[1]), decimals.end()
            continue
        following = re.compile(rf"(_+|[-.&'’])((?>{PART.pattern}))(?!://)").match(text, end)
        if not following or not joins(text[start], left, following[1], part(following[2])):
            break
        left, end = part(following[2]), following.end()
    if text[end - 1].isalpha() and text.startswith("++", end):
        return end + 2
    is_sharp = end == start + 1 and text[start : end + 1].lower() in ("c#", "f#")
    return end + (is_sharp or (text[end - 1].isdigit() and text.startswith("%", end)))


def item_at(text, i):
    """The end of what starts at `i`, and whether it is an address."""
    if url := URL_START.match(text, i):
        return url_end(text, url.end()), True
    if match := NUMBER.match(text, i) or KANA.match(text, i):
        return match.end(), False
    if end := bare_url_end(text, i):
        return end, True
    if LETTER_PAIR.match(text, i) and name_end(text, i + 2) == i + 3:
        return i + 3, False
    if PART.match(text, i):
        return name_end(text, i), False
    if re.compile(rf"(?<![{LETTER}0-9])\.(?i:net)").match(text, i):
        after = text[i + 4 :][:1]
        if not (PART.match(after) and after.isalpha() and after == after.lower()):
            return name_end(text, i + 1), False
    return None, False


def recognized(text):
    """The (start, end) of each thing that is one word by its shape."""
    found, i, floor = [], 0, 0
    while i < len(text):
        domain = DOMAIN.match(text, i)
        if domain and (mailbox := MAILBOX.search(text, max(floor, i - 64), i)):
            found = [span for span in found if span[1] <= mailbox.start()]
            i, end, is_address = mailbox.start(), domain.end(), True
        elif text[i] in "〇○":
            (i, end), is_address = numeral_around(text, found[-1][1] if found else 0, i), False
        else:
            end, is_address = item_at(text, i)
        if end is None:
            i += 1
            continue
        if not re.fullmatch(r"[A-Za-z0-9]+(\.[0-9]+)?%?", text[i:end]):  # which jieba gives whole
            found.append((i, end))
        i, floor = end, end if is_address else floor
    return found


def words(text, cut):
    """`cut` is jieba's, for what lies between the things that are recognized."""
    text = normalize(text)
    simple, sizes, position = text.translate(SIMPLIFIED), [], 0
    for start, end in [*recognized(simple), (len(text), len(text))]:
        sizes += [*map(len, cut(simple[position:start])), end - start]
        position = end
    pieces, position = [], 0
    for size in sizes:
        pieces.append(text[position : position + size])
        position += size
    return [piece for piece in pieces if any(map(str.isalnum, piece))]
