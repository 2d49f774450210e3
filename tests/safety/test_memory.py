"""Memory that runs out, memory that leaks, and input past the limits."""

import sys

import pytest

import fastseg
from fastseg._base import limits
from fastseg._core.pipeline.rows import from_lines

pytestmark = [
    pytest.mark.memory,
    pytest.mark.skipif(sys.platform != "linux", reason="reads /proc and caps the address space"),
]

MEASURE = """
        import resource
        def memory(kind):
            with open("/proc/self/statm") as file:
                return int(file.read().split()[kind == "resident"]) * resource.getpagesize()
"""


@pytest.mark.parametrize(
    "call",
    [
        "fastseg.lcut(block)",
        "fastseg.lcut(block, cut_all=True)",
        "posseg.lcut(block)",
        "fastseg.count(block, threads=1)",
        "fastseg.count(map(str, itertools.count()), threads=1)",
        "fastseg.count(map('a long word {}'.format, itertools.count()), split='none', threads=1)",
        "fastseg.count(itertools.repeat('茶'), by=itertools.count(), threads=1)",
        "[tokenizer.add_word(f'词/{number}', 1, 'n') for number in itertools.count()]",
    ],
)
@pytest.mark.parametrize("spare", [30, 100])
def test_running_out_is_a_memory_error(run_python, call, spare):
    output = run_python(
        MEASURE
        + f"""
        import itertools, fastseg
        from fastseg import posseg
        block, tokenizer = "柚" * 20_000_000, fastseg.Tokenizer()
        posseg.lcut("柚岚"), fastseg.count("茶")
        no_cap = (-1, -1)
        resource.setrlimit(resource.RLIMIT_AS, (memory("mapped") + {spare} * 2**20, -1))
        try:
            {call}
        except MemoryError:
            resource.setrlimit(resource.RLIMIT_AS, no_cap)
            print(*tokenizer.cut("他来到了网易杭研大厦"))
        """
    )
    assert output == "他 来到 了 网易 杭研 大厦\n"


def test_a_million_calls_leak_nothing(run_python):
    output = run_python(
        MEASURE
        + """
        import gc, pickle, sys, fastseg
        from fastseg import analyse, posseg
        from fastseg._core.pipeline.rows import from_lines
        from fastseg._engine.parallel import joined_lines
        text, tag = "他来到了网易杭研大厦 İ Moon Cake", "".join(["n", "z"])
        tokenizer = fastseg.Tokenizer()
        analyzer = fastseg.Analyzer(keep=["moon cake"], stop_words=["了"], lowercase=True)
        counts = analyzer.count(text)
        working = [
            lambda: tokenizer.lcut(text),
            lambda: tokenizer.lcut(text, cut_all=True),
            lambda: list(tokenizer.tokenize(text, "search")),
            lambda: tokenizer.spans(text),
            lambda: tokenizer.add_word("杭研/", 1, tag),
            lambda: tokenizer.suggest_freq(text),
            lambda: tokenizer.copy().add_word(text),
            lambda: posseg.lcut(text),
            lambda: analyse.extract_tags(text),
            lambda: analyse.textrank(text),
            lambda: analyzer(text),
            lambda: analyzer.batch([text, None]),
            lambda: analyzer.count([text], by=[tag]).top(2),
            lambda: list(joined_lines(analyzer._recipe, [from_lines(b"a b")], b" ", None)),
            lambda: pickle.loads(pickle.dumps(counts)),
        ]
        failing = [
            lambda: tokenizer.lcut(None),
            lambda: tokenizer.add_word(text, -1),
            lambda: analyzer.count([text, b"3"]),
            lambda: analyzer.count(from_lines(b"good\\n\\xff")),
            lambda: counts.update({text: -1}),
        ]

        def measure(rounds):
            failures = 0
            for _ in range(rounds):
                for call in working:
                    call()
                for call in failing:
                    try:
                        call()
                    except (TypeError, ValueError):
                        failures += 1
            assert failures == rounds * len(failing)
            gc.collect()
            watched = [text, tag, tokenizer._live_dictionary, analyzer._recipe]
            return memory("resident"), sys.getallocatedblocks(), sum(map(sys.getrefcount, watched))

        before = measure(2000)
        print(*(after - first for after, first in zip(measure(50_000), before)))
        """
    )
    resident_bytes, blocks, references = map(int, output.split())
    # One 32-byte leak in one of the calls would come to 1.6 MB.
    assert resident_bytes < 1_000_000
    assert blocks < 1000
    assert references == 0


def test_a_first_cut_stays_small(run_python):
    status = run_python(
        """
        import fastseg
        fastseg.lcut("他来到了网易杭研大厦")
        print(open("/proc/self/status").read())
        """
    )
    assert int(status.split("VmHWM:")[1].split()[0]) < 25 * 1024


def test_a_generator_is_counted_in_bounded_memory(run_python):
    output = run_python(
        MEASURE
        + """
        import fastseg
        sizes = []
        def lines():
            for number in range(200_000):
                if number % 20_000 == 0:
                    sizes.append(memory("resident"))
                yield "他来到了网易杭研大厦，" * 20 + str(number % 9)
        print(fastseg.count(lines(), threads=2)["杭研"], max(sizes) - sizes[2])
        """
    )
    count, growth = map(int, output.split())
    assert count == 4_000_000
    assert growth < 20_000_000  # the lines come to 100 MB


def test_a_text_over_the_limit_is_refused():
    text = "a" * (limits.MAX_TEXT + 1)
    for call in (fastseg.lcut, fastseg.count):
        with pytest.raises(ValueError, match=f"limit of {limits.MAX_TEXT:,}"):
            call(text)
    del text
    with pytest.raises(ValueError, match=f"limit of {limits.MAX_TEXT:,}"):
        fastseg.count(from_lines(bytes(limits.MAX_TEXT + 1)))
