"""Relation rows -> the comparison table."""

from typing import TYPE_CHECKING

from depie.core.lazy import lazy_names
from depie.stats.settings import Settings, SettingsKeywords

if TYPE_CHECKING:
    from depie.stats.compare import compare_groups
    from depie.stats.copies import wording_hashes

__all__ = ["Settings", "SettingsKeywords", "compare_groups", "wording_hashes"]

# The command line builds Settings before it needs pandas or scipy.
__getattr__ = lazy_names(
    __name__, {"compare_groups": "depie.stats.compare", "wording_hashes": "depie.stats.copies"}
)
