"""The flags that several commands share, made from the options that Python's keywords set."""

import argparse
import shlex
import sys
from collections.abc import Collection
from dataclasses import Field, fields
from pathlib import Path
from typing import Any

from depie.core.errors import UsageError
from depie.core.options import flag_names, listed
from depie.pipeline.options import Engine, Join, SearchOptions
from depie.readers.options import ReadOptions
from depie.stats.settings import Settings

TITLES = {
    ReadOptions: "input",
    SearchOptions: "targets and patterns",
    Join: "metadata",
    Settings: "statistics",
    Engine: "engine",
}


def add_options(parser: argparse.ArgumentParser, kind: type, only: Collection[str] = ()) -> None:
    """Add a flag for each option of a kind. One that is not given is None."""
    group = parser.add_argument_group(TITLES[kind])
    for declared in fields(kind):
        if flag_names(declared) and (not only or declared.name in only):
            group.add_argument(*flag_names(declared), dest=declared.name, **_behaviour(declared))


def _behaviour(declared: Field[Any]) -> dict[str, Any]:
    flag, default = declared.metadata["flag"], declared.default
    if isinstance(default, bool):
        return {"action": "store_const", "const": not default, "help": flag.help}
    asides = ["repeatable"] * flag.repeatable
    asides += [f"default: {value}" for value in _values(default)]
    return {
        "action": "append" if flag.repeatable else "store",
        "type": int if flag.metavar == "N" else str,
        "metavar": flag.metavar,
        "help": flag.help.replace("%", "%%") + (f" ({'; '.join(asides)})" if asides else ""),
    }


def add_inputs(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help="files, folders, globs, a store, or - for stdin")
    add("--text", action="append", help="a document itself, in place of INPUT (repeatable)")
    add_options(parser, ReadOptions)


def add_output(
    parser: "argparse._ActionsContainer", metavar: str, help: str, **settings: Any
) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar=metavar, help=help, **settings)


def add_plots(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plots", action="store_true", help="also write SVG and PNG plots")


def keywords(args: argparse.Namespace) -> dict[str, Any]:
    """Return the shared flags that were given, as keywords of the Python functions."""
    return {
        declared.name: ",".join(value) if declared.metadata["flag"].commas else value
        for kind in TITLES
        for declared in fields(kind)
        if flag_names(declared) and (value := getattr(args, declared.name, None)) is not None
    }


def as_typed(options: Any) -> str:
    """Return the options that differ from their defaults, as they would be typed."""
    words: list[str] = []
    for declared in fields(options):
        value = getattr(options, declared.name)
        if (names := flag_names(declared)) and value != declared.default:
            values = _values(value) if declared.metadata["flag"].repeatable else None
            for each in values or [",".join(_values(value))]:
                words += names[-1:] if isinstance(value, bool) else [names[-1], each]
    return shlex.join(words)


def _values(value: Any) -> list[str]:
    """Spell an option's values. A file that was read into a mapping goes by its name."""
    values = (value,) if isinstance(value, int) else listed(value)
    return [str(each["name"] if isinstance(each, dict) else each) for each in values]


def inputs(args: argparse.Namespace) -> Any:
    """Return the inputs in a form that no Python function can mistake."""
    if args.text and args.inputs:
        raise UsageError("--text is a document itself. To name a column, use --text-field.")
    if args.text:
        from depie.readers.inputs import as_texts

        return as_texts(args.text)
    if not args.inputs and (sys.stdin is None or sys.stdin.isatty()):
        raise UsageError('No input is given. Name a file, pipe text in, or use --text "...".')
    if "" in args.inputs:
        raise UsageError("An input's name is empty. Name a file.")
    return [Path(name) for name in args.inputs or ["-"]]
