"""Reading many documents at once, in processes, since PDFium allows no threads.

`multiprocessing` is not used: where it spawns, each process would run the user's script again.
"""

import pickle
import signal
import subprocess
import sys
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing, suppress
from queue import SimpleQueue

from fastseg._base.threads import map_in_order
from fastseg._files.documents import formats
from fastseg._files.documents.formats import Document
from fastseg._files.interpreter import python_command
from fastseg._files.sources import open_input

START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


def worker_command() -> list[str] | None:
    """In a frozen program, our PyInstaller hook gives one. Other hosts read on one core."""
    if python := python_command():
        return [*python, "-c", START, *sys.path]
    return getattr(sys, "_fastseg_worker", None)


def read_all(
    command: list[str], paths: Sequence[str], encoding: str | None, unwrap: bool, processes: int
) -> Generator[Document | Exception]:
    """Each document in turn, or its error. Only a few are read ahead of the one that is in use."""
    stopped = ValueError("the process that was reading it stopped; is it damaged?")

    def read(path: str) -> Document | Exception:
        worker = idle.get()
        assert worker.stdin and worker.stdout
        try:
            pickle.dump((path, encoding, unwrap), worker.stdin)
            worker.stdin.flush()
            result: Document | Exception = pickle.load(worker.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            result = stopped
        finally:
            idle.put(worker)
        return result

    done, pipe, nowhere = 0, subprocess.PIPE, subprocess.DEVNULL
    while left := paths[done:]:
        idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        # A stop must not wait for the documents that are being read.
        with ExitStack() as stack, ExitStack() as killers:
            for _ in range(min(processes, len(left))):
                worker = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere)
                stack.callback(_close, worker)
                killers.callback(worker.kill)
                idle.put(worker)
            results = map_in_order(read, left, processes, interrupt=killers.close)
            for result in stack.enter_context(closing(results)):
                done += 1
                yield result
                if result is stopped:  # so the processes start afresh
                    break


def _close(worker: subprocess.Popen[bytes]) -> None:
    with worker, suppress(OSError):  # a request may be left that it will never take
        assert worker.stdin
        worker.stdin.close()


def serve() -> None:
    """Answer requests from standard input until it ends."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with suppress(EOFError):
        while True:
            pickle.dump(_read(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.flush()


def _read(path: str, encoding: str | None, unwrap: bool) -> Document | Exception:
    try:
        with open_input(path) as source:
            return formats.read(source, encoding, unwrap)
    except ValueError as error:  # without the file's name, which the caller adds
        return error.__cause__ if isinstance(error.__cause__, ValueError) else error
    except (OSError, ImportError, MemoryError) as error:
        return error
