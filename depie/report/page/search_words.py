"""What the report's search knows beyond its table: each term's phrases, and the untested terms."""

from typing import Any

import numpy as np
import pandas as pd

from depie.report.material import Material
from depie.report.page.packing import packed
from depie.report.rows import labels, shortened
from depie.report.uses import (
    Citations,
    coded,
    frequencies,
    is_extracted,
    is_name,
    marked,
    texts,
    turns,
)

MOST_PHRASES = 15_000  # and as many arguments
MOST_RARE = 15_000
LONGEST = 50  # characters of a phrase


def search_words(material: Material, rows: pd.DataFrame) -> dict[str, Any]:
    """Return the phrases and arguments of these rows' terms, the other terms, and the stop list."""
    comparison, relations = material.comparison, material.relations
    is_shown, is_word = marked(comparison, rows["number"]), is_extracted(comparison)
    uses = Citations.of(comparison, is_shown & ~is_name(comparison))
    others = np.flatnonzero(~is_shown & is_word)
    n_authors = comparison.terms["n_authors"].to_numpy()
    rare = others[np.argsort(-n_authors[others], kind="stable")[:MOST_RARE]]
    return {
        name: _commonest(uses, relations[name]) if name in relations else {"number": []}
        for name in ("phrase", "argument")
    } | {
        "rare": {"label": labels(comparison, rare), "authors": n_authors[rare].tolist()}
        | {
            name: packed(texts(comparison.terms[name].iloc[rare]))
            for name in ("relation", "target")
        },
        "is_whole": len(rare) == len(others),
        "stop": sorted(comparison.stop_words),
    }


def _commonest(uses: Citations, column: pd.Series) -> dict[str, Any]:
    """Return each term's values of a column with their counts. Terms take turns for the room."""
    codes, values = coded(column)
    found = frequencies(number=uses.term, value=codes[uses.row])
    found = found[(values.notna() & (values != "")).to_numpy(bool)[found["value"]]]
    found = found.iloc[np.argsort(turns(found["number"].to_numpy()), kind="stable")[:MOST_PHRASES]]
    return {
        "number": found["number"].tolist(),
        "text": [shortened(text, LONGEST) for text in texts(values.iloc[found["value"]])],
        "n": found["n"].tolist(),
    }
