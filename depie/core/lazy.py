"""Modules and regular expressions that cost nothing until they are used."""

import re
import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, cast


def lazy_names(module: str, homes: Mapping[str, str]) -> Callable[[str], Any]:
    """Return a `__getattr__` for `module`, which imports each name from the module in `homes`."""

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        found = getattr(import_module(homes[name]), name)
        setattr(sys.modules[module], name, found)
        return found

    return find


def lazy_regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Return an expression that is compiled when one of its methods is first asked for.

    Most jobs use few of a module's expressions, and compiling them is most of its import.
    """
    return cast(re.Pattern[str], _Uncompiled(pattern, flags))


class _Uncompiled:
    def __init__(self, pattern: str, flags: int) -> None:
        self._source = pattern, flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = vars(self)[name] = getattr(re.compile(*self._source), name)
        return found
