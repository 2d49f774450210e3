"""Threads that live for one call, so that a fork finds no pool to hang on.

`concurrent.futures` would add a quarter to the time of `import fastseg`, and importing it on first
use would hang the child of a fork at that moment.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from itertools import chain, islice
from operator import index
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

AHEAD = 3  # tasks for each thread, so that none idles while the caller takes a result


def thread_count(threads: int | None) -> int:
    """`threads`, checked; or for None, the CPUs that this process may use."""
    if threads is None:
        affinity = getattr(os, "sched_getaffinity", None)
        return len(affinity(0)) if affinity else os.cpu_count() or 1
    if index(threads) < 1:
        raise ValueError(f"threads must be at least 1, not {threads}")
    return threads


def map_in_order(
    function: Callable[[Task], Result],
    tasks: Iterable[Task],
    threads: int,
    interrupt: Callable[[], object] = lambda: None,
) -> Generator[Result]:
    """Like `map`. Tasks are drawn in the calling thread, only a few ahead of the results.

    At the end, `interrupt` may cut short the tasks that still run, before they are waited for.
    """
    tasks = iter(tasks)
    first = list(islice(tasks, 2 if threads > 1 else 0))
    if len(first) < 2:
        yield from map(function, chain(first, tasks))
        return

    waiting: SimpleQueue[Any] = SimpleQueue()  # each task, with a queue for its outcome
    pending: deque[SimpleQueue[Any]] = deque()
    pool: list[Thread] = []
    try:
        for task in chain(first, tasks):
            if len(pool) < threads:
                # A daemon, so that a caller who stops reading can still exit.
                pool.append(Thread(None, _work, "fastseg", (function, waiting), daemon=True))
                pool[-1].start()
            pending.append(SimpleQueue())
            waiting.put((task, pending[-1]))
            if len(pending) > AHEAD * threads:
                yield _result(pending.popleft())
        while pending:
            yield _result(pending.popleft())
    finally:
        interrupt()
        _stop(pool, waiting)


def _work(function: Callable[[Any], Any], waiting: SimpleQueue[Any]) -> None:
    for task, outcome in iter(waiting.get, None):
        try:
            outcome.put((function(task), None))
        except BaseException as error:
            outcome.put((None, error))


def _result(outcome: SimpleQueue[Any]) -> Any:
    result, error = outcome.get()
    if error is not None:
        raise error
    return result


def _stop(pool: list[Thread], waiting: SimpleQueue[Any]) -> None:
    """Drops the tasks that haven't started, and waits for those that have."""
    with suppress(Empty):
        while True:
            waiting.get_nowait()
    for _ in pool:
        waiting.put(None)
    if not sys.is_finalizing():  # by then, daemons no longer run
        for thread in filter(Thread.is_alive, pool):
            thread.join()
