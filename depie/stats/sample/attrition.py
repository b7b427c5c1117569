"""What each step of a comparison left, and what the user is told of it."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from depie.core.arrays import Mask
from depie.core.errors import InputError, did_you_mean


@dataclass
class Attrition:
    counts: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def keep(self, kept: Mask, passing: Mask, label: str, left_out: str) -> None:
        """Narrow `kept` in place. A step that leaves nothing out is not recorded."""
        if dropped := int(np.count_nonzero(kept & ~passing)):
            kept &= passing
            self.counts[label] = int(kept.sum())
            self.notes.append(f"{left_out}: {dropped:,} left out.")


def require(name: str, frame: pd.DataFrame, columns: list[str]) -> None:
    """Raise unless `frame` is a data frame with these columns."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"{name} is a {type(frame).__name__}. Pass a pandas DataFrame.")
    for column in columns:
        if column not in frame:
            hint = did_you_mean(column, map(str, frame.columns))
            raise InputError(f"The {name} table has no {column!r} column. {hint}")
