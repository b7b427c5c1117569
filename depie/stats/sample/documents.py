"""Which documents are compared, and each one's author, side and stratum."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from depie.core.arrays import Coded, Floats, Indices, Mask
from depie.core.comparison import Axis
from depie.core.errors import InputError, UsageError
from depie.core.values import label_key
from depie.stats.codes import combine, first_rows, span
from depie.stats.field_names import ATTRIBUTE, Where, is_volume
from depie.stats.sample import covariates
from depie.stats.sample.attrition import Attrition
from depie.stats.sample.conditions import meets
from depie.stats.sample.covariates import Covariate
from depie.stats.sample.fields import DocumentFields
from depie.stats.sample.periods import Times
from depie.stats.sample.text import folded_codes, spellings
from depie.stats.settings import Attributes, Settings

TRUE_WORDS = ("true", "t", "1", "yes")


@dataclass(frozen=True, slots=True)
class Sample:
    """The documents compared. Every array has a value for each."""

    rows: Indices  # positions in the documents given
    author: Indices
    has_authors: bool  # if not, each document is its own
    person: Coded  # the target that it mentions
    target: Coded  # as the table names it: one name for all when targets are pooled
    by: Axis | None
    value: Floats
    sides: tuple[str, str]
    side: Coded  # its group, or for a number its half
    deviation: float  # of a number, among the authors
    across: Axis | None
    stratum: Coded
    cluster: Indices | None  # as --cluster gives it
    controls: list[np.ndarray]
    by_volume: bool  # the extractions are the exposure
    date_field: str | None
    times: Times | None

    @property
    def pools_targets(self) -> bool:
        return any(axis and axis.pools_targets for axis in (self.by, self.across))

    @property
    def by_attribute(self) -> bool:
        """Say whether the targets stand for kinds of target, and so are a sample themselves."""
        return any(axis and axis.field.startswith(ATTRIBUTE) for axis in (self.by, self.across))


def draw_sample(
    documents: pd.DataFrame,
    key: Indices,
    attributes: Attributes | None,
    settings: Settings,
    attrition: Attrition,
) -> Sample:
    """Choose the documents to compare, and read their fields. `key` codes (doc_id, target)."""
    fields = DocumentFields(documents, attributes, settings)
    each = ", once for each" * (len(fields.names("target").values) > 1)
    attrition.counts[f"documents that mention a target{each}"] = len(documents)
    author = folded_codes(documents["author"])
    settings.check_authors(bool((author >= 0).any()) or not len(documents))
    fields.rows = _eligible(documents, key, author, settings, attrition)
    for condition in map(Where.parse, settings.where):
        kept = np.ones(len(fields.rows), bool)
        passing = meets(fields, condition, settings, attrition.notes)
        attrition.keep(
            kept, passing, f"documents with {condition}", f"Documents without {condition}"
        )
        if len(kept) and not kept.any():
            raise UsageError(f"--where {condition}: no document is left. Widen the condition.")
        fields.rows = fields.rows[kept]
    author, unknown = _authors(author[fields.rows], fields)

    by = across = cluster = None
    if settings.by:
        by = covariates.read_covariate(fields, settings.by, settings.groups, attrition.notes)
        by = by if settings.groups else covariates.without_strays(by, author, attrition.notes)
    if settings.across:
        across = covariates.read_strata(fields, settings.across, attrition.notes)
    if settings.cluster and (name := fields.named("--cluster", settings.cluster)).field != "author":
        cluster = covariates.read_cluster(fields, name)
    named = [name for name in settings.control if not is_volume(name, documents.columns)]
    controls = {name: covariates.read_control(fields, name) for name in named}
    others = controls | ({} if cluster is None else {str(settings.cluster): cluster})
    whole = _complete(len(author), by, across, others, attrition)
    fields.rows, author, unknown = fields.rows[whole], combine([author[whole]]), unknown[whole]
    by, across = by and by.take(whole), across and across.take(whole)

    if unknown.any() and not unknown.all():
        attrition.notes.append(
            f"Documents with no author: {unknown.sum():,}, each counted as its own author."
        )
    attrition.counts["documents compared"] = len(author)
    attrition.counts["authors compared"] = span(author)
    axes = [own.axis for own in (by, across) if own]
    person = fields.names("target")
    pooling = next((axis for axis in axes if axis.pools_targets), None)
    nothing = np.zeros(len(author), np.int8)
    return Sample(
        fields.rows,
        author,
        not unknown.all(),
        person,
        Coded(nothing, [_pooled_name(pooling)]) if pooling else person,
        by.axis if by else None,
        by.values if by else nothing.astype(float),
        *_sides(by, author),
        across.axis if across else None,
        Coded(across.values.astype(np.int8), across.axis.groups)
        if across
        else Coded(nothing, [""]),
        None if cluster is None else cluster[whole],
        [control[whole] for control in controls.values()],
        len(named) < len(settings.control),
        *fields.dates([axis.field for axis in axes if axis.reading], attrition.notes),
    )


def _eligible(
    documents: pd.DataFrame, key: Indices, author: Indices, settings: Settings, attrition: Attrition
) -> Indices:
    kept = np.ones(len(documents), bool)
    first = first_rows(key)[key]
    original = first == np.arange(len(key))
    for name in () if original.all() else ("author", *settings.fields(documents.columns)):
        codes = author if name == "author" else folded_codes(documents[name])
        if (disagree := np.flatnonzero(codes != codes[first])).size:
            raise InputError(
                f"The documents table has doc_id {str(documents['doc_id'].iloc[disagree[0]])!r} "
                f"twice, with different {name!r}. Give each document its own id and one row."
            )
    attrition.keep(kept, original, "documents listed once", "Repeated rows of the documents table")
    if settings.reposts == "drop" and "repost" in documents:
        repost = spellings(documents["repost"]).where(lambda word: label_key(word) in TRUE_WORDS)
        attrition.keep(kept, ~repost, "documents that are not reposts", "Reposts")
    return np.flatnonzero(kept).astype(np.int32)


def _authors(codes: Indices, fields: DocumentFields) -> tuple[Indices, Mask]:
    """Return author codes, in which a document with no author is its own, and which those are."""
    unknown = codes < 0
    if unknown.any():
        ids = pd.factorize(fields.column("doc_id")[unknown], use_na_sentinel=False)[0]
        codes[unknown] = span(codes) + ids
    return codes, unknown


def _complete(
    n_documents: int,
    by: Covariate | None,
    across: Covariate | None,
    others: dict[str, np.ndarray],
    attrition: Attrition,
) -> Mask:
    """Return the documents that have every field, and one of the groups asked for."""
    whole = np.ones(n_documents, bool)

    def need(name: str, present: Mask) -> None:
        attrition.keep(
            whole, present, f"documents with a value for {name}", f"Documents with no {name}"
        )

    if by:
        need(by.axis.field, by.present)
        left_out = f"Documents in groups other than {', '.join(by.axis.groups)}"
        attrition.keep(whole, ~np.isnan(by.values), "documents in the groups compared", left_out)
    if across:
        need(across.axis.field, across.present)
    for name, values in others.items():
        need(name, ~np.isnan(values) if values.dtype.kind == "f" else values >= 0)
    return whole


def _sides(by: Covariate | None, author: Indices) -> tuple[tuple[str, str], Coded, float]:
    """Return the sides' names, each document's side or group, and a number's spread."""
    if by is None:
        return ("", "all"), Coded(np.zeros(len(author), np.int8), ["all"]), 1.0
    if groups := by.axis.groups:
        sides = ("rest", "group") if len(groups) > 2 else (groups[0], (*groups, "other")[1])
        return sides, Coded(by.values.astype(np.int16), groups), 1.0
    sides = (f"low {by.axis.field}", f"high {by.axis.field}")
    values = by.values[first_rows(combine([author, by.values]))] if len(author) else np.zeros(1)
    return sides, Coded((by.values > values.mean()).astype(np.int8), sides), values.std() or 1.0


def _pooled_name(axis: Axis) -> str:
    return " vs ".join(axis.groups) if 0 < len(axis.groups) <= 8 else "all targets"
