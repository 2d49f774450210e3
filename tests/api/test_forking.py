"""fastseg leaves its host's forks alone, and a child can go on using it."""

import os
from importlib.util import find_spec

import pytest

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


@needs_fork
def test_no_fork_hook_is_registered(run_python):
    script = """
    import os, sys
    callers = []
    os.register_at_fork = lambda **_: callers.append(sys._getframe(1).f_globals["__name__"])
    import fastseg, fastseg.analyse, logging
    fastseg.count(["北京欢迎你"] * 200_000, threads=2)
    print("logging" in callers, [name for name in callers if name.startswith("fastseg")])
    """
    assert run_python(script) == "True []\n"


@needs_fork
def test_a_child_counts_though_its_parent_was_counting(run_python):
    script = """
    import os, signal, threading, warnings
    import fastseg

    def work():
        assert fastseg.count(["北京欢迎你，" * 1000] * 200, threads=2)["北京"] == 200_000

    def keep_working():
        while not done.is_set():
            work()

    warnings.simplefilter("ignore")
    work()
    done = threading.Event()
    threading.Thread(target=keep_working).start()
    statuses = []
    for _ in range(5):
        if not (child := os.fork()):
            signal.alarm(60)
            work()
            os._exit(0)
        statuses.append(os.waitpid(child, 0)[1])
    done.set()
    print(statuses)
    """
    assert run_python(script) == "[0, 0, 0, 0, 0]\n"


@pytest.mark.parametrize(
    ("needs", "call"),
    [
        ("numpy", "fastseg.count(texts, labels, threads=2, pos='n*')"),
        ("numpy", "fastseg.Analyzer(model='general').batch(texts, threads=2)"),
        ("numpy", "fastseg.compare(texts, labels, threads=2)"),
        ("pyarrow", "import pyarrow; fastseg.Analyzer().column(pyarrow.array(texts), threads=2)"),
        ("sklearn", "import fastseg.sklearn; fastseg.sklearn.Vectorizer(threads=2).fit(texts)"),
    ],
)
def test_threads_import_nothing(run_python, needs, call):
    """A fork would copy the lock of a module that one of them was importing."""
    if find_spec(needs) is None:
        pytest.skip(f"needs {needs}")
    script = f"""
    import sys, threading
    import fastseg

    def note(event, arguments):
        if event == "import" and threading.current_thread() is not threading.main_thread():
            print(arguments[0])

    sys.addaudithook(note)
    texts = [f"北京欢迎你{{i}}，" * 100 for i in range(2000)]
    labels = [i % 2 for i in range(2000)]
    {call}
    """
    assert run_python(script) == ""
