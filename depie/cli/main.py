"""The `depie` command: choosing a subcommand, and turning its faults into one line and a code."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from depie import __version__
from depie.cli.slips import refuse_slips
from depie.core.errors import DepieError, UsageError, did_you_mean

# Each is a module of this package with `add_arguments` and `run`.
COMMANDS = {
    "demo": "run a whole study on the sample corpus",
    "targets": "show the names that a corpus uses for a target, and write a targets file",
    "run": "extract relations, compare them across groups, and write a report",
    "extract": "write the table of relations around the targets",
    "parse": "write trees as CoNLL-U, or as a store to search many times",
    "compare": "make new statistics and a new report from a finished run",
    "validate": "draw a sample for coders, and score their sheets",
    "patterns": "test, explain or suggest patterns",
    "evaluate": "score parsers against a treebank",
    "train": "train a parser",
}
COLLECT_EVERY = 100_000  # new objects
FAILED, MISUSED, INTERRUPTED = 1, 2, 130


class _Once(argparse.Action):
    """Stores a flag's value, and refuses a second one, which would silently replace the first."""

    def __call__(self, _: object, args: argparse.Namespace, value: Any, flag: Any = None) -> None:
        given = vars(args).setdefault("_given", set())
        if flag is not None and self.dest in given:
            raise UsageError(f"{flag} is given twice, and takes one value. Keep one of them.")
        given.add(self.dest)
        setattr(args, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for name in (None, "store"):
            self.register("action", name, _Once)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message[:1].upper()}{message[1:]}. See `{self.prog} --help`.")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a console that cannot show an emoji must not stop us
            stream.reconfigure(errors="backslashreplace")
    # Looking for cycles among the libraries' objects, as they load and at exit, finds none.
    gc.set_threshold(COLLECT_EVERY)
    atexit.register(gc.freeze)
    try:
        code = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return code
    except DepieError as error:
        return _fail(str(error), MISUSED if isinstance(error, UsageError) else FAILED)
    except KeyboardInterrupt:
        return _fail("Interrupted. Run the same command again to carry on.", INTERRUPTED)
    except MemoryError:
        return _fail("Out of memory. Try fewer --jobs, or write to a file with -o.", FAILED)
    except OSError as error:
        _discard_output()
        if isinstance(error, BrokenPipeError):  # `head` has seen enough
            return 0
        return _fail(f"{error.filename or 'Cannot go on'}: {error.strerror or error}.", FAILED)


def _run(argv: list[str]) -> int:
    parser = _Parser(
        prog="depie",
        description="How do these groups describe this person? Start with `depie demo`.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"depie {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    subparsers = {
        name: commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            allow_abbrev=False,
        )
        for name, summary in COMMANDS.items()
    }
    if not argv or argv[0].startswith("-"):
        parser.parse_args(argv)
        parser.print_help()
        return 0
    name = argv[0]
    if name not in COMMANDS:
        raise UsageError(f"There is no command {name!r}. {did_you_mean(name, COMMANDS)}")
    if name != "train":
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the cores are the workers'
    command = import_module(f"depie.cli.{name}")
    command.add_arguments(subparsers[name])
    return command.run(_arguments(subparsers[name], argv[1:]))


def _arguments(parser: argparse.ArgumentParser, argv: list[str]) -> argparse.Namespace:
    """Parse a command's arguments.

    Inputs may also follow the flags, which argparse allows only without subcommands.
    """
    args, extra = parser.parse_known_args(argv)
    refuse_slips(parser, argv, args, extra)
    if extra and "inputs" not in args:
        parser.error(f"unexpected {' '.join(extra)!r}")
    if extra:
        args.inputs += extra
    return args


def _fail(message: str, code: int) -> int:
    from depie.report.terminal import printable

    print(f"depie: {printable(message)}", file=sys.stderr)
    return code


def _discard_output() -> None:
    """Drop the output that cannot be written.

    Python flushes standard output as it exits, and would complain a second time.
    """
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
