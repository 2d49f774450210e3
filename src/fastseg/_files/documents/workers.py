"""Reading many documents at once, in processes, since PDFium allows no threads.

`multiprocessing` is not used: where it spawns, each process would run the user's script again.
"""

import pickle
import signal
import subprocess
import sys
from collections.abc import Generator, Sequence
from contextlib import ExitStack, suppress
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
) -> Generator[Document, None, None]:
    """Each document in turn. Only a few are read ahead of the one that is in use."""
    idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()

    def read(path: str) -> Document:
        worker = idle.get()
        assert worker.stdin and worker.stdout
        try:
            pickle.dump((path, encoding, unwrap), worker.stdin)
            worker.stdin.flush()
            result: Document | Exception = pickle.load(worker.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise ValueError("the process that was reading it stopped; is it damaged?") from None
        finally:
            idle.put(worker)
        if isinstance(result, Exception):
            raise result
        return result

    # A stop must not wait for the documents that are being read.
    with ExitStack() as stack, ExitStack() as killers:
        for _ in range(min(processes, len(paths))):
            pipe = subprocess.PIPE
            worker = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
            stack.callback(_close, worker)
            killers.callback(worker.kill)
            idle.put(worker)
        yield from map_in_order(read, paths, processes, interrupt=killers.close)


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
