"""Slips in typing a command, which would otherwise run another study or fail obscurely."""

import argparse
import os
import re
from collections.abc import Collection
from itertools import takewhile

from depie.core.errors import UsageError, did_you_mean

_LIKE_A_PATH = re.compile(r"[./\\*]|^-$")
_TYPESET_DASH = re.compile(r"[–—]-?(?=[a-z])")


def refuse_slips(
    parser: argparse.ArgumentParser, argv: list[str], args: argparse.Namespace, extra: list[str]
) -> None:
    """Stop at a slip, and say what to type. `extra` are the words that the parser did not take."""
    actions = parser._option_string_actions
    for word in extra:
        if word.startswith("-") and word != "-":
            flags = [flag for flag in actions if flag.startswith("--")]
            flag = word.partition("=")[0]
            raise UsageError(f"`{parser.prog}` has no flag {flag}. {did_you_mean(flag, flags)}")
    loose = [*getattr(args, "inputs", ()), *extra]
    for word in loose:
        if (flag := _TYPESET_DASH.sub("--", word)) in actions:
            raise UsageError(f"{word} has a word processor's dash. Type {flag}, with two hyphens.")
    needs_input = "inputs" in args and not args.text
    if len(loose) > 1 or not needs_input:  # a lone word is the input, whatever it looks like
        with_text = [
            flag
            for flag, action in actions.items()
            if action.nargs is None and action.type is not int
        ]
        strays = [w for w in loose if not _LIKE_A_PATH.search(w) and not os.path.lexists(w)]
        _refuse_split_value(argv, with_text, strays)
    _refuse_misgiven_targets(getattr(args, "target", None) or [], getattr(args, "targets", None))


def _refuse_split_value(argv: list[str], flags: Collection[str], strays: Collection[str]) -> None:
    """Refuse a value that the shell has split, as in `--target Amara Okafor` or `--groups R, D`."""
    for at, flag in enumerate(argv):
        if flag in flags and (more := list(takewhile(strays.__contains__, argv[at + 2 :]))):
            words = [word.strip("“”") for word in (argv[at + 1], *more)]
            value = re.sub(" ?, ?", ",", " ".join(words))
            advice = f'{flag} "{value}"'
            if flag == "--target":
                apart = _each_as_target(re.split("[ ,]", value))
                advice = apart if "," in value else f"{advice} for one target, or {apart}"
            raise UsageError(f"{flag} takes one value, and {more[0]!r} is no file. Write {advice}.")


def _refuse_misgiven_targets(names: list[str], file: str | None) -> None:
    for name in names:
        if name.lower().endswith((".yaml", ".yml")):
            raise UsageError(f"--target takes a name. For a file, write --targets {name}.")
        if re.search(r"[^\W\d],[^\W\d]", name):  # "Okafor, Amara" is one name
            raise UsageError(f"--target takes one name. Write {_each_as_target(name.split(','))}.")
    if file and not _LIKE_A_PATH.search(file) and not os.path.lexists(file):
        raise UsageError(f'--targets takes a YAML file. For a name, write --target "{file}".')


def _each_as_target(names: list[str]) -> str:
    return " ".join(f'--target "{name}"' for name in names if name)
