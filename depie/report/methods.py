"""What was done, for a reader who has not used depie: the methods paragraph, steps and notes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from depie import __version__
from depie.core.comparison import CHANGE, LEVEL, NAMED
from depie.core.summary import count, series
from depie.report import counted
from depie.report.design import Design, in_order
from depie.report.figures import percent
from depie.report.material import Material
from depie.report.uses import Citations, is_extracted

REFERENCE = (
    "Eggleston, C. and O’Connor, B. (2022). Cross-Dialect Social Media Dependency Parsing for "
    "Social Scientific Entity Attribute Analysis. In Proceedings of the Workshop on Noisy "
    "User-generated Text (W-NUT) at COLING 2022."
)
_STEPS = {
    "read": "records read",
    "empty": "empty",
    "malformed": "malformed",
    "not_posts": "not posts",
    "duplicate": "collected twice",
    "documents": "documents",
    "reposted": "of which reposts",
    "parsed": "documents parsed",
    "with_mention": "documents that mention a target",
    "relations": "extractions",
}
_SENTENCE_END = re.compile(r"(?<=[.?!]) (?=[A-Z`]|--)")
_ADVICE = re.compile(r"(?<![\w-])--[a-z]|`depie ")


@dataclass(frozen=True, slots=True)
class Totals:
    """What the comparison rests on."""

    documents: int
    authors: int  # 0 when the documents have none
    extractions: int
    by_pronoun: int  # of the extractions
    tests: int
    findings: int
    fragile: int  # of the findings

    @classmethod
    def of(cls, material: Material, rows: pd.DataFrame) -> "Totals":
        documents, relations = material.comparison.documents, material.relations
        uses = Citations.of(material.comparison, is_extracted(material.comparison))
        is_pronoun = relations.reindex(columns=["via"])["via"].isin(["pronoun"]).to_numpy()
        return cls(
            documents["doc_id"].nunique(),
            documents["author"].nunique(),
            len(uses.row),
            int(is_pronoun[uses.row].sum()),
            int(rows["p"].count()),
            int((rows["q"] < LEVEL).sum()),
            int(((rows["fragile"] != "") & (rows["q"] < LEVEL)).sum()),
        )


def paragraph(
    design: Design,
    material: Material,
    rows: pd.DataFrame,
    totals: Totals,
    mentions: pd.DataFrame | None,
) -> str:
    """Return what was done, in a form that can be pasted into a paper."""
    changed = series(material.changed)
    sentences = [
        f"We used depie {_versions(material)} to extract what the documents say of each target, "
        "following Eggleston and O’Connor (2022).",
        *counted.definitions(material),
        _mentions(totals, mentions),
        _extraction(design, material),
        f"We changed the {changed} after extraction, and analysed them as changed." * bool(changed),
        _sample(material, totals),
        counted.sizes_sentence(design),
        material.comparison.method,
        *_outcomes(design, rows),
        material.validation.method if material.validation else "",
    ]
    return " ".join(filter(None, sentences))


def _versions(material: Material) -> str:
    version = material.version or __version__
    return version + f" (statistics: {__version__})" * (version != __version__)


def _mentions(totals: Totals, mentions: pd.DataFrame | None) -> str:
    names = [] if mentions is None else counted.commonest_names(mentions)
    forms = series([f"“{name}”" for name in names[:4]])
    said = f"The commonest of the {len(names):,} forms found were {forms}. " * (len(names) > 4)
    said = said or f"The forms found were {forms}. " * bool(names)
    if not totals.by_pronoun:
        return said + "No extraction rested on a pronoun."
    share = percent(totals.by_pronoun / totals.extractions)
    return (
        said + f"Pronouns were linked to the target automatically, and gave {share} of extractions."
    )


def _extraction(design: Design, material: Material) -> str:
    parser = re.sub(r"-[0-9a-f]{8,}\b", "", material.summary.parser or "")
    trees = "Universal Dependencies trees"
    trees = f"parsed into {trees} by the parser “{parser}”" if parser else f"given as {trees}"
    relations = [
        f"{plain} ({name})" if (plain := design.meaning(name, "")) else name
        for name in in_order(
            design.comparison.terms.loc[is_extracted(design.comparison), "relation"].unique()
        )
    ]
    found = f", and patterns over the trees gave terms for {series(relations)}" * bool(relations)
    has_names = (design.comparison.terms["relation"] == NAMED).any()
    names = f" The name used in each mention was counted as a term too ({NAMED})." * bool(has_names)
    return f"The texts were {trees}{found}.{names}"


def _sample(material: Material, totals: Totals) -> str:
    read, mentioning = material.summary.read, material.summary.counts().get("with_mention")
    opening = f"Of {count(read, 'record')} read, " * bool(read)
    if read and mentioning:
        opening += f"{mentioning:,} mentioned a target, and "
    by = f" by {count(totals.authors, 'author')}" * bool(totals.authors)
    used = f"{count(totals.documents, 'document')}{by}"
    found = count(totals.extractions, "extraction")
    return f"{opening}{'the' if opening else 'The'} analysis used {used}, with {found}."


def _outcomes(design: Design, rows: pd.DataFrame) -> Iterator[str]:
    """Yield how many tests gave findings. Those of change are a family of their own."""
    for is_change, tests in rows.dropna(subset="p").groupby(rows["stratum"] == CHANGE):
        which = " of change" if is_change else f" within one {design.across}" * bool(design.across)
        findings = tests[tests["q"] < LEVEL]
        n_fragile = int((findings["fragile"] != "").sum())
        fragile = f", of which {n_fragile:,} failed at least one check" * bool(n_fragile)
        passed = f"{len(findings):,}" if len(findings) else "none"
        yield f"Of {count(len(tests), 'test')}{which}, {passed} had q < {LEVEL}{fragile}."


def sources(material: Material) -> dict[str, str]:
    """Return what a replication needs. Files go by their names alone, as the report is sent on."""
    found = {
        "depie": _versions(material),
        "Parser": material.summary.parser or "",
        "Patterns": _file_names(material.patterns),
        "Inputs": _file_names(material.inputs),
        "Metadata": _file_names(material.metadata),
        "Dates from": material.comparison.date_field or "",
    }
    return {label: text for label, text in found.items() if text}


def _file_names(paths: Sequence[str | None]) -> str:
    return series([Path(path).name if path else "data that is not a file" for path in paths])


def steps(material: Material) -> dict[str, dict[str, int]]:
    """Return what was left at each step, by stage."""
    counts = material.summary.counts()
    reading = {label: counts[name] for name, label in _STEPS.items() if counts.get(name)}
    return {"Reading and parsing": reading, "Comparing": material.comparison.counts}


def for_readers(material: Material, notes: Iterable[str]) -> list[str]:
    """Return notes without the sentences that advise on flags, and without folders' names."""
    kept = []
    for note in notes:
        for path in filter(None, (*material.inputs, *material.metadata)):
            note = note.replace(path, Path(path).name or path)
        sentences = _SENTENCE_END.split(note.replace("; --", ". --"))
        kept.append(" ".join(s for s in sentences if not _ADVICE.search(s)))
    return list(dict.fromkeys(filter(None, kept)))
