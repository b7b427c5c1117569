"""Compare how groups of documents describe a target."""

import numpy as np
import pandas as pd

from depie.core.comparison import LEVEL, Comparison
from depie.core.errors import InputError
from depie.core.tables import DOCUMENT_KEY, TERM_KEY, free_names
from depie.stats import listing, notes
from depie.stats.blocks import Blocks
from depie.stats.codes import first_rows, span
from depie.stats.grid import check_grid
from depie.stats.measures import measure_layers
from depie.stats.methods import method
from depie.stats.sample.attrition import Attrition, require
from depie.stats.sample.clusters import find_groupings
from depie.stats.sample.counting import count_terms
from depie.stats.sample.documents import Sample, draw_sample
from depie.stats.sample.exposure import Exposure
from depie.stats.sample.ids import shared_keys
from depie.stats.sample.pasting import find_pasting
from depie.stats.sample.terms import Cited
from depie.stats.sample.text import category_column
from depie.stats.settings import Attributes, Settings
from depie.stats.table import OPTIONAL_COLUMNS, PASTED, STATS_COLUMNS, stats_table


def compare_groups(
    relations: pd.DataFrame,
    documents: pd.DataFrame,
    settings: Settings,
    mentions: pd.DataFrame | None = None,
    attributes: Attributes | None = None,
) -> Comparison:
    """Test each term's use against the field that `settings.by` names, or just count it."""
    require("relations", relations, ["doc_id", *TERM_KEY])
    require("documents", documents, list(DOCUMENT_KEY))
    if mentions is not None:
        require("mentions", mentions, list(DOCUMENT_KEY))
    if "author" not in documents:
        documents = documents.assign(author=None)
    settings.check_fields(documents.columns)
    settings.check_attributes(documents.columns, attributes)
    own = settings.details(relations.columns)
    taken = [*STATS_COLUMNS, *OPTIONAL_COLUMNS, *listing.RESERVED]
    details = dict(zip(free_names(own, "detail", taken), own, strict=True))

    attrition = Attrition()
    sample, cited, named = _sample(relations, documents, mentions, attributes, settings, attrition)
    counted, exposure, codebooks = count_terms(
        cited, named, documents, sample, details, settings, attrition
    )
    pasting = find_pasting(cited, sample, settings, attrition.notes)
    del cited, named
    groupings = find_groupings(sample, counted, settings, attrition.notes)
    listed, untested = listing.choose_terms(counted, sample, settings.min_authors)
    blocks = Blocks(sample, counted, exposure, groupings, pasting)
    layers = measure_layers(blocks, listed, tested=not untested)
    terms = counted.terms[listed].assign(
        typical=listing.typical(relations, mentions, counted, listed)
    )
    table = stats_table(layers, terms, sample, untested)

    many = sample.by is not None and len(sample.by.groups) > 2
    extra = [*["group"] * many, *["stratum"] * bool(sample.across), *details]
    kept = _documents(documents, sample, exposure)
    authors = kept["author"].iloc[first_rows(sample.author)]
    key = [*TERM_KEY, "asserted", *extra]
    table["fragile"], grid = check_grid(layers, table, key, sample, authors, codebooks.words)
    table["reason"] = table["reason"].mask(table["fragile"].notna() & table["leans"].isna(), PASTED)
    term_of_row = table["term_id"].to_numpy()
    table = table[[*STATS_COLUMNS, *extra]].reset_index(drop=True)

    _count(attrition, counted.terms, table, settings)
    attrition.notes += notes.notes_on(table, counted, sample, exposure, settings, untested)
    uses = {"term": counted.term, "document": counted.document, "row": counted.row}
    return Comparison(
        table=table,
        by=sample.by,
        across=sample.across,
        sides=sample.sides,
        paper=settings.paper,
        exposure=exposure.unit,
        date_field=sample.date_field,
        stop_words=settings.stop_list(),
        details=tuple(details),
        terms=counted.terms,
        term_of_row=term_of_row,
        documents=kept,
        uses=pd.DataFrame(uses, copy=False),
        counts=attrition.counts,
        notes=attrition.notes,
        method=method(settings, blocks, table, grid, codebooks.method),
        appendices=({"checks": grid} if sample.by else {}) | codebooks.appendices,
        record=codebooks.record,
    )


def _sample(
    relations: pd.DataFrame,
    documents: pd.DataFrame,
    mentions: pd.DataFrame | None,
    attributes: Attributes | None,
    settings: Settings,
    attrition: Attrition,
) -> tuple[Sample, Cited, Cited | None]:
    """Choose the documents, and find each relation's and mention's among them."""
    tables = [relations] if mentions is None else [relations, mentions]
    key, *cited = shared_keys(documents, *tables)
    known = cited[0] < span(key)
    if len(key) and len(known) and not known.any():
        raise InputError(
            "No row of the relations table has a doc_id and target that the documents table has. "
            "Pass the two tables of one run."
        )
    sample = draw_sample(documents, key, attributes, settings, attrition)
    attrition.counts["extractions"] = len(relations)
    attrition.keep(
        np.ones(len(relations), bool),
        known,
        "extractions from listed documents",
        "Extractions whose doc_id and target are not in the documents table",
    )
    place = np.full(max(map(span, [key, *cited])), -1, np.int32)
    place[key[sample.rows]] = np.arange(len(sample.rows))
    found = [Cited(table, place[codes]) for table, codes in zip(tables, cited, strict=True)]
    return sample, found[0], None if mentions is None else found[1]


def _documents(documents: pd.DataFrame, sample: Sample, exposure: Exposure) -> pd.DataFrame:
    times = np.full(len(sample.rows), "NaT", "M8[s]") if sample.times is None else sample.times
    columns = {
        "doc_id": documents["doc_id"].array.take(sample.rows),
        "target": category_column(sample.target),
        "author": documents["author"].array.take(sample.rows),
        "value": sample.value,
        "side": category_column(sample.side),
        "stratum": category_column(sample.stratum),
        "n_mentions": exposure.total,
        "date": times,
    }
    return pd.DataFrame(columns, index=sample.rows, copy=False)


def _count(
    attrition: Attrition, terms: pd.DataFrame, table: pd.DataFrame, settings: Settings
) -> None:
    attrition.counts["terms"] = len(terms)
    if settings.by:
        enough = int((terms["n_authors"] >= settings.min_authors).sum())
        attrition.counts[f"terms with at least {settings.min_authors} authors"] = enough
        attrition.counts["tests"] = int(table["p"].count())
        attrition.counts[f"tests with q < {LEVEL}"] = int(table["leans"].count())
