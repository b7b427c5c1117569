"""Errors that a user can act on. Each message is one line: where, what, and what next."""

from collections.abc import Iterable


class DepieError(Exception):
    """A fault in what depie was given. The command line prints it without a traceback."""


class InputError(DepieError):
    """A corpus, metadata or targets file cannot be read as asked."""


class PatternError(DepieError):
    """A pattern file is wrong."""


class ModelError(DepieError):
    """A parser cannot be loaded or trained."""


class OutputError(DepieError):
    """A result cannot be written where it was asked for."""


class UsageError(DepieError):
    """The settings are incomplete or contradict each other or the data."""


def did_you_mean(found: str, choices: Iterable[str]) -> str:
    """Return a sentence naming the nearest choice, or the choices when none is near."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    if nearest := get_close_matches(found.casefold(), by_folded, n=1):
        return f"Did you mean {by_folded[nearest[0]]!r}?"
    names = list(by_folded.values())
    return f"Choose from: {', '.join(names[:20])}{', ...' if len(names) > 20 else ''}."
