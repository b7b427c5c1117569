"""The options as Python callers meet them: in signatures, and in the wording of errors."""

import inspect
import re
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import ParamSpec, TypeVar

from depie.core.errors import DepieError
from depie.core.lazy import lazy_regex
from depie.core.options import flag_names
from depie.pipeline.options import (
    Engine,
    EngineKeywords,
    Join,
    JoinKeywords,
    SearchKeywords,
    SearchOptions,
)
from depie.readers.options import ReadKeywords, ReadOptions
from depie.stats.settings import Settings, SettingsKeywords

P = ParamSpec("P")
R = TypeVar("R")


class ParseKeywords(ReadKeywords, EngineKeywords, total=False):
    """The options of `parse`."""


class ExtractKeywords(SearchKeywords, JoinKeywords, ParseKeywords, total=False):
    """The options of `extract`."""


class CompareKeywords(SettingsKeywords, JoinKeywords, total=False):
    """The options of `compare`."""


class RunKeywords(CompareKeywords, SearchKeywords, ParseKeywords, total=False):
    """The options of `run` and `demo`."""


_OPTIONS = {
    flag: declared
    for kind in (ReadOptions, SearchOptions, Join, Settings, Engine)
    for declared in fields(kind)
    for flag in flag_names(declared)
}
_ARGUMENTS = {"-o": "output", "--plots": "plots", "--table": "table", "--clear": "clear"}
_ARGUMENTS |= {"--category": "category", "--documents": "documents"}
# The word after a flag is its value if it is quoted, a placeholder or a number, or ends a clause.
_FLAG = lazy_regex(
    r"""`[^`]*`|(?<![\w'"/-])(?P<flag>--[a-z][a-z-]*|-o)(?![\w'"/=-])"""
    r"""(?: (?P<value>'[^']*'|"[^"]*"|\w+(?:,\w+)+|[A-Z]{2,}\b(?:=\w+)?|\d+\b"""
    r"""|(?!(?:needs?|and|or|with|without|to|of|takes|from|for)\b)"""
    r"""[\w@#][^\s]*?(?=[.,:;]?(?:$| or | and | --)|[.,:;] )))?"""
)


def takes(*kinds: type) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Return a decorator for a public function whose `**options` are the fields of `kinds`.

    `help` and notebooks then list each keyword with its default, and errors name keywords.
    """

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        @wraps(function)
        def public(*args: P.args, **kwargs: P.kwargs) -> R:
            try:
                return function(*args, **kwargs)
            except DepieError as error:
                error.args = (with_keywords(str(error)),)
                raise

        signature = inspect.signature(function)
        named = [it for it in signature.parameters.values() if it.kind != it.VAR_KEYWORD]
        named += [
            inspect.Parameter(
                it.name, inspect.Parameter.KEYWORD_ONLY, default=it.default, annotation=it.type
            )
            for kind in kinds
            for it in fields(kind)
            if flag_names(it) and it.name not in signature.parameters
        ]
        vars(public)["__signature__"] = signature.replace(parameters=named)
        return public

    return decorate


def with_keywords(message: str) -> str:
    """Return a message with its flags as Python's keywords: `--by party` as `by='party'`."""
    return _FLAG.sub(_as_keyword, message)


def _as_keyword(found: re.Match[str]) -> str:
    flag, value = found["flag"], found["value"]
    if (declared := _OPTIONS.get(flag)) is None and flag not in _ARGUMENTS:
        return found[0]
    name = _ARGUMENTS[flag] if declared is None else declared.name
    switched = not declared.default if declared and isinstance(declared.default, bool) else None
    if switched is not None or flag in ("--plots", "--documents"):
        return f"{name}={switched is not False}{found[0].removeprefix(flag)}"
    if value is None:
        return f"{name}="
    if own := re.fullmatch(r"([\w@#]+)=(\w+)", value) if name == "pronouns" else None:
        return f"{name}={{{own[1]!r}: {own[2]!r}}}"
    is_literal = value[0] in "'\"" or value.isdecimal() or re.fullmatch("[A-Z][A-Z=]+", value)
    return f"{name}={value if is_literal else repr(value)}"
