"""What fastseg refuses: input past these sizes, and jieba's neural mode."""

MAX_TEXT = 2**30
"""One text, line or cell: characters of a string, or bytes of UTF-8."""

MAX_CHUNK = 2**26
"""Characters in a row with no place to divide the text. They are cut at once, in up to 5 GiB."""

MAX_NGRAM = 5
"""Words in an n-gram."""

MAX_WORD = 1000
"""Characters in a word of a dictionary or word list."""

NO_PADDLE = (
    "fastseg has no Paddle mode: drop use_paddle and enable_paddle to cut as jieba does by "
    "default, or use Baidu's LAC package for its neural model"
)
