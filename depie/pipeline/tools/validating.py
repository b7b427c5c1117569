"""Validating a run folder: drawing a sheet for coders, and scoring the filled ones."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from depie.core.columns import as_text
from depie.core.errors import InputError, OutputError, UsageError, did_you_mean
from depie.core.files import atomic_open, check_writable
from depie.core.summary import series
from depie.core.validation import Validation
from depie.pipeline.storage.run_folder import check_finished, open_run_folder
from depie.pipeline.storage.sample_keys import read_key, write_key
from depie.pipeline.study.comparing import load
from depie.pipeline.study.study import VALIDATION, Study
from depie.readers.side_tables import read_side_table
from depie.stats.codebook.entries import BookEntry
from depie.stats.codebook.reading import read_codebooks
from depie.validation.claims import ALWAYS, INSTRUCTIONS
from depie.validation.design import LEAST
from depie.validation.records import as_record, from_records
from depie.validation.samples import Key, sample_documents, sample_extractions
from depie.validation.scoring import score_sample
from depie.validation.verdicts import FilledSheet, read_verdicts
from depie.validation.workbook import workbook
from depie.writers.tables import write_table

SHEET_ENDINGS = (".xlsx", ".csv", ".tsv")
MOST_ITEMS = 20_000
MOST_CATEGORIES = 8  # that are all judged when none is chosen


class Drawn(NamedTuple):
    sheet: pd.DataFrame
    key: Key
    instructions: list[str]


def draw_sheet(
    folder: Path, output: Path, n: int, documents: bool, categories: Sequence[str], seed: int
) -> Drawn:
    """Write a sheet of `n` extractions or documents, and keep its key in the run folder."""
    if not isinstance(n, Integral) or not LEAST <= n <= MOST_ITEMS:
        raise UsageError(
            f"The sample's size is {n!r}. Give a count from {LEAST} to {MOST_ITEMS:,}."
        )
    if not isinstance(seed, Integral) or seed < 0:
        raise UsageError(f"The seed is {seed!r}. Give a whole number, 0 or more.")
    if categories and not documents:
        raise UsageError("Categories are judged in a sample of documents. Add --documents.")
    check_finished(folder)
    _check_output(output, folder)
    study = load(folder)
    if documents and "mentions" not in study.run.tables:
        raise InputError(
            f"{folder}: the release that made this run kept only the texts with a relation. "
            "Run it again."
        )
    if documents:
        sheet, key = sample_documents(study.source, int(n), int(seed), _examples(study, categories))
    else:
        sheet, key = sample_extractions(study.source, int(n), int(seed))
    instructions = [*INSTRUCTIONS[key.unit], *ALWAYS]
    write_key(folder, key)
    if output.suffix.lower() == ".xlsx":
        with atomic_open(output) as file:
            file.write(workbook(sheet, instructions))
    else:
        write_table(sheet, output)
    return Drawn(sheet, key, instructions)


def _check_output(output: Path, folder: Path) -> None:
    """Refuse to replace anything but a sheet in which nobody has written."""
    if output.suffix.lower() not in SHEET_ENDINGS:
        raise OutputError(f"{output}: a sheet's name ends in one of {' '.join(SHEET_ENDINGS)}.")
    if output.resolve() == (folder / f"{VALIDATION}.csv").resolve():
        raise OutputError(f"{output}: the results of scoring will go there. Choose another name.")
    check_writable(output)
    try:
        is_free = not output.exists() or (output.is_file() and _read_sheet(output).is_untouched())
    except InputError:
        is_free = False
    if not is_free:
        raise OutputError(
            f"{output}: this exists and may hold a coder's work, so it is never overwritten. "
            "Choose another name."
        )


def _examples(study: Study, chosen: Sequence[str]) -> dict[str, list[tuple[str, str]]]:
    """Return each category to judge with its (relation, word)s, those that occur most first."""
    entries: dict[str, list[BookEntry]] = {}
    for book in read_codebooks(study.settings.codebook):
        for name, texts in book["categories"].items():
            entries.setdefault(name, []).extend(map(BookEntry.parse, texts))
    if not entries:
        raise UsageError(
            "Documents are judged for a codebook's categories, and this study has none. Run "
            "`depie compare DIR --codebook FILE` first."
        )
    for name in chosen:
        if name not in entries:
            raise UsageError(f"There is no category {name!r}. {did_you_mean(name, entries)}")
    if not chosen and len(entries) > MOST_CATEGORIES:
        raise UsageError(
            f"A document would be judged for {len(entries):,} categories "
            f"({series(list(entries))}). Choose some with --category."
        )
    words = study.comparison.appendices["categories"]
    uses = words.groupby(["term", "word"])["n_extractions"].sum().to_dict()
    return {
        name: [
            (entry.relation, "not " * entry.negated + entry.word)
            for entry in sorted(entries[name], key=lambda entry: -uses.get((name, entry.word), 0))
        ]
        for name in chosen or entries
    }


def score_sheets(folder: Path, paths: Sequence[Path]) -> Validation:
    """Score filled sheets, and write the results into the run folder and its report.

    They take the place of earlier results for the same unit: extractions, or documents.
    """
    check_finished(folder)
    if not paths:
        raise UsageError("There is no sheet to score. Give one filled sheet for each coder.")
    if len({path.resolve() for path in paths}) < len(paths):
        raise UsageError("A sheet is given twice, and would count as two coders. Give each once.")
    verdicts = read_verdicts(list(map(_read_sheet, paths)))
    with open_run_folder(folder) as run_folder:
        study = load(folder)
        scored = _scored(folder, study, verdicts)
        earlier = {record["unit"]: record for record in study.run.record.get(VALIDATION, ())}
        records = [record for _, record in sorted((earlier | scored).items(), reverse=True)]
        study.run = replace(study.run, record=study.run.record | {VALIDATION: records})
        study.save_in(run_folder, run_folder.has_plots)
    found = from_records([record for record in records if record["unit"] in scored])
    return replace(found, notes=[*found.notes, *study.standing.notes, *study.saving_notes])


def _scored(folder: Path, study: Study, verdicts: pd.DataFrame) -> dict[str, dict[str, Any]]:
    """Return the record of each sample that has verdicts, by its unit."""
    records: dict[str, dict[str, Any]] = {}
    for name, own in verdicts.groupby("sample"):
        key = read_key(folder, str(name), place := own["place"].iloc[0])
        if key.run != study.source.run:
            raise InputError(
                f"{place}: the rows in {folder} have changed since this sample was drawn. Restore "
                "that run, or draw a new sample."
            )
        if key.unit in records:
            raise InputError(
                f"{place}: its sample, {name}, is not that of the other sheets, "
                f"{records[key.unit]['name']}. Score one sample of {key.unit} at a time."
            )
        records[key.unit] = as_record(key, score_sample(key, own))
    return records


def _read_sheet(path: Path) -> FilledSheet:
    """Read a sheet as UTF-8. Items and verdicts are ASCII, so one in a code page loses none."""
    place, table, skipped = read_side_table(path, ["item"], flag="", errors="backslashreplace")
    if skipped:
        raise InputError(f"{skipped[0]} Its verdict would be lost: mend that row.")
    return FilledSheet(
        place, {name: as_text(table[name]).to_pylist() for name in table.column_names}
    )
