"""The `fastseg` command: choose a subcommand, and turn failures into one line."""

import argparse
import gc
import signal
import sys
import threading
import warnings
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import NoReturn

import fastseg
from fastseg.cli import stdio
from fastseg.cli.options import Parser
from fastseg.cli.stdio import report
from fastseg.errors import ModelError

COMMANDS = {
    "compare": "find the words that set each group apart",
    "count": "count the words",
    "cut": "cut text into words",
    "evaluate": "score the cut against text that is already cut",
    "find": "show each use of a word",
    "keywords": "find keywords",
    "map": "Hadoop Streaming mapper",
    "reduce": "Hadoop Streaming reducer and combiner",
    "summarize": "find what the texts are about",
    "tally": "count categories of words",
    "terms": "find terms that the dictionary lacks",
    "train": "train a model on text that is already cut",
    "transform": "Hive and Spark SQL TRANSFORM script",
}
OBJECTS_PER_COLLECTION = 100_000  # new objects between two runs of the garbage collector
# As shells report the signals.
INTERRUPTED = 130
PIPE_CLOSED = 141
STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    if argv is None:  # the process is ours, and its many strings and lists form no cycles
        gc.set_threshold(OBJECTS_PER_COLLECTION)
        argv = sys.argv[1:]
    return run(build_parser(argv), argv)


def run(parser: argparse.ArgumentParser, argv: Sequence[str] | None = None) -> int:
    stdio.prepare()
    args = argparse.Namespace()
    try:
        try:
            args = parser.parse_args(argv)
        finally:
            stdio.flush()  # the help, whose failure argparse would hide
        with _tidying_up_when_stopped(), warnings.catch_warnings():
            warnings.showwarning = lambda cause, *_, **__: report(f"warning: {cause}")
            args.run(args)
            for note in args.notes() if "notes" in args else ():
                report(note)
        stdio.flush()
    except SystemExit as stop:
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        stdio.discard_unwritable_output()
        return PIPE_CLOSED
    except (ValueError, OSError, ImportError, MemoryError, ModelError) as error:
        stdio.discard_unwritable_output()
        report(describe(error, args))
        return 1
    return 0


@contextmanager
def _tidying_up_when_stopped() -> Iterator[None]:
    """These signals still end the process, but only once its temporary files are removed."""
    received: list[signal.Signals] = []

    def unwind(number: int, _: object) -> NoReturn:
        received.append(signal.Signals(number))
        for each in handled:  # a second signal would cut the tidying short
            signal.signal(each, signal.SIG_IGN)
        raise SystemExit(128 + number)

    may_handle = threading.current_thread() is threading.main_thread()
    # A signal that is ignored, as under nohup, stays so.
    handled = [n for n in STOP_SIGNALS if may_handle and signal.getsignal(n) == signal.SIG_DFL]
    try:
        for number in handled:
            signal.signal(number, unwind)
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
        for number in received:
            signal.raise_signal(number)


def build_parser(wanted: Container[str] = COMMANDS) -> argparse.ArgumentParser:
    """Only the `wanted` commands get their flags, since loading a command takes time."""
    parser = Parser(
        prog="fastseg", description="Cut Chinese text into words, and count and compare them."
    )
    parser.add_argument("--version", action="version", version=f"fastseg {fastseg.__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        own = subparsers.add_parser(name, help=summary)
        if name in wanted:
            command = import_module(f"fastseg.cli.commands.{name}")
            own.description = command.__doc__
            own.set_defaults(run=command.run)
            command.configure(own)
    return parser


def describe(error: Exception, args: argparse.Namespace) -> str:
    if str(error).endswith("(encoding= in Python)") and "list_encoding" in args:  # a word list's
        return f"{error}, here with --list-encoding"
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
