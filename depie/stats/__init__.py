"""Relation rows -> the comparison table."""

from typing import TYPE_CHECKING, Any

from depie.stats.settings import Settings

if TYPE_CHECKING:
    from depie.stats.compare import Comparison, compare_groups

__all__ = ["Comparison", "Settings", "compare_groups"]


def __getattr__(name: str) -> Any:
    # The command line builds Settings before it needs pandas or scipy.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from depie.stats import compare

    return getattr(compare, name)
