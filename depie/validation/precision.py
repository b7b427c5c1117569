"""The share of extractions that are right, and whether it differs between the sides."""

from collections.abc import Sequence
from math import hypot, nan, sqrt

import pandas as pd
from scipy import special

from depie.core.validation import WHOLE, Estimate
from depie.validation.design import Share, share

Z = 1.959963984540054  # of a 95% interval
TESTED_FROM = 5  # items on a side


def precision(judged: pd.DataFrame, sides: Sequence[str]) -> list[Estimate]:
    """Estimate from items with an `outcome`, a `weight`, a `side`, a `relation` and a `pattern`."""
    shares = {
        by: {str(name): share(part["outcome"], part["weight"]) for name, part in judged.groupby(by)}
        for by in ("side", "relation", "pattern")
    }
    by_side = {side: shares["side"][side] for side in sides if side in shares["side"]}
    return [
        _row(WHOLE, share(judged["outcome"], judged["weight"]), ""),
        *(_row(side, found, "side") for side, found in by_side.items() if len(sides) > 1),
        *_between({side: found for side, found in by_side.items() if found.n >= TESTED_FROM}),
        *(
            _row(name, found, by)
            for by in ("relation", "pattern")
            for name, found in shares[by].items()
            if name
        ),
    ]


def wilson(found: Share) -> tuple[float, float]:
    """Return Wilson's interval, which stays honest when every item is right."""
    p, pull = found.value, Z**2 / found.size
    middle, margin = p + pull / 2, sqrt(pull * p * (1 - p) + pull**2 / 4)
    low, high = (middle - margin) / (1 + pull), (middle + margin) / (1 + pull)
    return max(0.0, min(p, low)), min(1.0, max(p, high))


def _row(group: str, found: Share, by: str) -> Estimate:
    return Estimate("precision", group, found.value, *wilson(found), found.n, by)


def _between(sides: dict[str, Share]) -> list[Estimate]:
    """Return Pearson's test on the effective counts, and for two sides Newcombe's interval."""
    if len(sides) < 2:
        return []
    shares, n = sides.values(), sum(found.n for found in sides.values())
    pooled = sum(found.value * found.size for found in shares) / sum(found.size for found in shares)
    spread = sum(found.size * (found.value - pooled) ** 2 for found in shares)
    variance = pooled * (1 - pooled)
    p = float(special.chdtrc(len(sides) - 1, spread / variance)) if variance > 1e-12 else 1.0
    test = Estimate("precision_p", WHOLE, p, nan, nan, n, "side")
    if len(sides) > 2:
        return [test]
    (low_name, low), (high_name, high) = sides.items()
    (low_from, low_to), (high_from, high_to) = wilson(low), wilson(high)
    gap = high.value - low.value
    down = hypot(high.value - high_from, low_to - low.value)
    up = hypot(high_to - high.value, low.value - low_from)
    group = f"{high_name} - {low_name}"
    return [Estimate("precision_difference", group, gap, gap - down, gap + up, n, "side"), test]
