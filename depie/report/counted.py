"""Who was counted: each target's definition and names, and the documents on each side."""

from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from depie.core.arrays import Indices
from depie.core.summary import count, series
from depie.report.design import Design
from depie.report.figures import percent
from depie.report.grids.markup import Grid
from depie.report.material import Material
from depie.report.terminal import Cell
from depie.report.uses import coded, frequencies, texts

MOST_TARGETS_DESCRIBED = 20
MOST_NAMES = 30  # rows in all; each target has at least `FEWEST_NAMES`
FEWEST_NAMES, USUAL_NAMES = 3, 12
MOST_SIDES = 5  # that get a column each
MOST_PARTS = 8  # sides times strata, whose sizes are each told


def definitions(material: Material) -> list[str]:
    """Return a sentence on each target: the names that stand for it, and those that do not."""
    found = list(map(_definition, material.targets[:MOST_TARGETS_DESCRIBED]))
    if left := len(material.targets) - len(found):
        found.append(f"Further targets: {left:,}.")
    if material.all_entities:
        found.append("Every named entity that the parser recognised was a target.")
    if material.about == "all":
        found.append("Every document was taken to be about the target, named in it or not.")
    elif material.about:
        found.append(
            f"Each document was taken to be about the target that its field “{material.about}” "
            "names, whether or not its text does."
        )
    return found


def _definition(target: Mapping[str, Any]) -> str:
    names = dict.fromkeys(map(_alias, [target["name"], *target.get("aliases", ())]))
    said = f"Mentions of {target['name']} were sought as {series(list(names))}"
    said += ", whoever bears the name" * bool(target.get("everyone"))
    if excluded := target.get("exclude"):
        said += f", leaving out {series([f'“{name}”' for name in excluded], 6)}"
    return said + "."


def _alias(alias: str | Mapping[str, Any]) -> str:
    if isinstance(alias, str):
        return f"“{alias}”"
    dates = " ".join(f"{end} {alias[end]}" for end in ("from", "until") if alias.get(end))
    return f"“{alias['name']}”" + f" ({dates})" * bool(dates)


def sizes(design: Design, target: str = "") -> dict[str, tuple[int, int]]:
    """Return the numbers of documents and authors on each side, in each stratum, by its name.

    They are those of one target, or of all. A number's halves and a description have none.
    """
    documents = design.comparison.documents
    documents = documents[documents["target"] == target] if target else documents
    parts = documents.groupby(["side", "stratum"][: 1 + bool(design.strata)], observed=True)
    found = {
        key: (own["doc_id"].nunique(), own["author"].nunique())
        for key, own in parts[["doc_id", "author"]]
    }
    keys = product(design.comparison.groups, *[design.strata] * bool(design.strata))
    return {", ".join(key): found.get(key, (0, 0)) for key in keys}


def sizes_sentence(design: Design, target: str = "") -> str:
    """Return the `sizes` for a paper, or their range if they are many."""
    found = sizes(design, target)
    if len(found) > MOST_PARTS:
        least, most = min(found.values())[0], max(found.values())[0]
        each = " and ".join(filter(None, (design.field, design.across)))
        return f"Each {each} had from {least:,} to {count(most, 'document')}."
    told = [
        count(documents, "document")
        + f" by {count(authors, 'author')}" * (authors > 0)
        + f" ({name})"
        for name, (documents, authors) in found.items()
    ]
    return f"The sides had {series(told)}." * bool(told)


def mention_counts(material: Material) -> pd.DataFrame | None:
    """Count the compared documents' mentions by `target`, `form`, `is_pronoun` and `side`.

    Forms that differ only in letter case are one, under their commonest spelling.
    """
    mentions, documents = material.mentions, material.comparison.documents
    if mentions is None or mentions.empty or documents.empty:
        return None
    target, targets = coded(mentions["target"])
    doc, own_doc = _id_codes(mentions["doc_id"], documents["doc_id"])
    own_target = _positions(material.documents["target"].iloc[documents.index], targets)
    side, sides = coded(documents["side"])
    known = (own_doc >= 0) & (own_target >= 0)
    side_of = pd.Series(side[known], (own_doc * len(targets) + own_target)[known])
    at = (
        side_of[~side_of.index.duplicated()]
        .reindex(doc * len(targets) + target, fill_value=-1)
        .to_numpy()
    )
    form, forms = coded(mentions["mention"])
    is_pronoun = (mentions["via"] == "pronoun").to_numpy(np.int8)
    kept = at >= 0
    found = frequencies(
        target=target[kept], form=form[kept], is_pronoun=is_pronoun[kept], side=at[kept]
    )
    for name, values in {"target": targets, "form": forms, "side": sides}.items():
        found[name] = np.array(texts(values), object)[found[name]]
    found["form"] = found.groupby(found["form"].str.lower())["form"].transform("first")
    return found.astype({"is_pronoun": bool}) if len(found) else None


def _id_codes(ids: pd.Series, others: pd.Series) -> tuple[Indices, Indices]:
    """Code two columns of ids alike. A study's share their codes, and are too many to look up."""
    known = [getattr(column.dtype, "categories", None) for column in (ids, others)]
    if known[0] is not None and known[0].equals(known[1]):
        return ids.array.codes.astype(np.int64), others.array.codes.astype(np.int64)
    codes, values = coded(ids)
    return codes, _positions(others, values)


def _positions(column: pd.Series, among: pd.Series) -> Indices:
    codes, values = coded(column)
    return pd.Index(among).get_indexer(values)[codes]


def commonest_names(counts: pd.DataFrame) -> list[str]:
    """Return the forms that are not pronouns, commonest first."""
    totals = counts[~counts["is_pronoun"]].groupby("form")["n"].sum()
    return totals.sort_values(ascending=False, kind="stable").index.tolist()


def names_grid(design: Design, counts: pd.DataFrame) -> Grid:
    """Return each target's commonest forms of mention, with their number on each side."""
    comparison = design.comparison
    sides = dict(zip(comparison.groups, comparison.groups, strict=True))
    sides = sides or dict(zip(comparison.sides, design.sides(), strict=True))
    if comparison.by is None or comparison.by.pools_targets or len(sides) > MOST_SIDES:
        counts, sides = counts.assign(side=""), {"": "Mentions"}
    targets = counts.groupby("target")["n"].sum().nlargest(MOST_TARGETS_DESCRIBED).index
    most = min(max(MOST_NAMES // len(targets), FEWEST_NAMES), USUAL_NAMES)
    rows: list[list[Cell]] = []
    for target in targets:
        own = counts[counts["target"] == target]
        names = commonest_names(own)
        pronouns = own.loc[own["is_pronoun"], "form"].str.lower().unique().tolist()
        other, pronoun = f"{len(names) - most:,} other forms", f"pronouns: {series(pronouns, 5)}"
        line = (
            own["form"]
            .where(own["form"].isin(names[:most]), other)
            .mask(own["is_pronoun"], pronoun)
        )
        table = own.groupby([line, "side"])["n"].sum().unstack(fill_value=0)
        table = table.reindex(columns=list(sides), fill_value=0)
        shares = table / table.sum().clip(lower=1)
        rows += [[target]] * (len(targets) > 1)
        rows += [
            [name, *(f"{table.at[name, s]:,} ({percent(shares.at[name, s])})" for s in sides)]
            for name in [*names[:most], other, pronoun]
            if name in table.index
        ]
    note = "Mentions in the documents compared, with their share of the column, in any letter case."
    header = ["Written as", *sides.values()]
    return Grid("The names used", header, rows, [note], range(1, len(header)))
