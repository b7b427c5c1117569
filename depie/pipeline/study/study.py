"""A study: a run's tables, and their comparison across groups."""

import platform
import shutil
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from html import escape
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from depie import __version__, report
from depie.core.columns import to_arrow
from depie.core.errors import UsageError
from depie.core.files import write_text
from depie.core.options import AnyPath, as_path, listed
from depie.core.spool import Spool
from depie.core.summary import Summary
from depie.core.validation import Validation
from depie.pipeline.corpus.authors import author_column, with_authors
from depie.pipeline.keywords import CompareKeywords, takes, with_keywords
from depie.pipeline.options import Join
from depie.pipeline.storage.run import Run
from depie.pipeline.storage.run_folder import PLOTS, RunFolder, open_run_folder
from depie.pipeline.study.frames import coded_frames
from depie.pipeline.study.revising import revised
from depie.stats import Settings, compare_groups
from depie.validation.populations import StudyTables
from depie.validation.records import Standing, standing
from depie.writers.tables import write_table

if TYPE_CHECKING:
    import pandas as pd

LIBRARIES = ("numpy", "pandas", "scipy", "pyarrow", "onnxruntime")
VALIDATION = "validation"  # the key of the scored samples in the record, and their table's name


class Study:
    """What `depie.run` returns.

    `relations`, `documents` and `mentions` are plain data frames. Each is built when it is first
    asked for, so a study too large for memory can still be compared and saved.
    """

    def __init__(self, run: Run, settings: Settings) -> None:
        self.run, self.settings = run, settings
        self.saving_notes: list[str] = []  # from the last `save`
        self._given_out: dict[str, pd.DataFrame] = {}
        field = author_column(run.record.get("author_field"), run.tables["documents"].schema.names)
        frames = coded_frames(run.tables, settings, listed(field))
        self.frames = replace(frames, documents=with_authors(frames.documents, field))
        targets = (run.record["targets"] or {}).get("targets", [])
        attributes = {target["name"]: target.get("attributes", {}) for target in targets}
        self.comparison = compare_groups(
            frames.relations, self.frames.documents, settings, frames.mentions, attributes
        )

    @property
    def relations(self) -> "pd.DataFrame":
        return self._frame("relations")

    @property
    def documents(self) -> "pd.DataFrame":
        return self._frame("documents")

    @property
    def mentions(self) -> "pd.DataFrame":
        return self._frame("mentions")

    @property
    def stats(self) -> "pd.DataFrame":
        return self.comparison.table

    @property
    def summary(self) -> Summary:
        return self.run.summary

    @property
    def notes(self) -> list[str]:
        """What a reader of the statistics should know, beyond the summary of the records."""
        return [*self.run.notes, *self.comparison.notes, *self.standing.notes]

    @property
    def validation(self) -> Validation | None:
        """What coders' sheets showed, if any were scored for a comparison of these rows."""
        return self.standing.validation

    @cached_property
    def source(self) -> StudyTables:
        """What a sample for coders is drawn from."""
        return StudyTables(
            self.comparison, self.frames.relations, self.frames.documents, self.run.trees
        )

    @property
    def standing(self) -> Standing:
        return standing(self.run.record.get(VALIDATION, ()), self.source)

    @takes(Settings, Join)
    def compare(
        self,
        *,
        clear: str | Sequence[str] = (),
        author_field: str | None = None,
        **options: Unpack[CompareKeywords],
    ) -> "Study":
        """Return a new study of the same tables.

        This one's settings hold, but for those that are given, or named in `clear`.
        """
        given = {"author_field": author_field, **options}
        return Study(*revised(self._current_run(), self.settings.describe(), given, listed(clear)))

    @takes()
    def with_tables(
        self,
        relations: "pd.DataFrame | None" = None,
        documents: "pd.DataFrame | None" = None,
        mentions: "pd.DataFrame | None" = None,
    ) -> "Study":
        """Return the same comparison of tables that you have changed. Its report says so."""
        given = {"relations": relations, "documents": documents, "mentions": mentions}
        frames = {name: frame for name, frame in given.items() if frame is not None}
        return Study(self._with_frames(self._given_out | frames), self.settings)

    @takes()
    def save(self, folder: AnyPath, plots: bool = False) -> None:
        """Write the run folder."""
        run = self._current_run()
        study = self if run is self.run else Study(run, self.settings)
        with open_run_folder(as_path(folder)) as run_folder:
            study.save_in(run_folder, plots)
        self.saving_notes = study.saving_notes

    @takes()
    def save_plots(self, folder: AnyPath, formats: Sequence[str] = ("svg", "png")) -> list[Path]:
        """Write each plot in each format, and return the files."""
        return report.save_plots(self._material(), as_path(folder), formats)

    def report_html(self) -> str:
        return report.report_html(self._material())

    def save_in(self, folder: RunFolder, plots: bool, copies: Collection[Path] = ()) -> None:
        """Write the run into a locked folder, with `copies` of further files."""

        def write_results(staging: Path) -> dict[str, Any]:
            comparison = self.comparison
            tables = {"stats": self.stats, **comparison.appendices}
            if (scores := self.standing.table) is not None:
                tables[VALIDATION] = scores
            for name, table in tables.items():
                write_table(table, staging / f"{name}.csv")
            for name, text in report.report_files(self._material()).items():
                write_text(staging / name, text)
            if plots:
                (staging / PLOTS).mkdir()
                report.save_plots(self._material(), staging / PLOTS)
            for path in copies:
                shutil.copyfile(path, staging / path.name)
            statistics = {"depie": __version__, "settings": self.settings.describe()}
            statistics |= {"counts": comparison.counts, "notes": comparison.notes}
            versions = {"python": platform.python_version()} | {n: version(n) for n in LIBRARIES}
            return {"statistics": statistics, **comparison.record, "versions": versions}

        self.saving_notes = folder.save(self.run, write_results)

    def _frame(self, name: str) -> "pd.DataFrame":
        if name not in self.run.tables:
            raise UsageError(f"This run is of a release that kept no {name}. Run it again.")
        if name not in self._given_out:
            self._given_out[name] = self.run.tables[name].table().to_pandas()
        return self._given_out[name]

    def _current_run(self) -> Run:
        """Return the run with whatever has been done to the frames that were given out."""
        return self._with_frames(self._given_out)

    def _with_frames(self, frames: Mapping[str, "pd.DataFrame"]) -> Run:
        """Return the run with these tables. One that only gains columns is not called changed."""
        tables, changed = {}, []
        for name, frame in frames.items():
            if not hasattr(frame, "reindex"):
                raise UsageError(f"{name} is a {type(frame).__name__}. Pass a pandas DataFrame.")
            own = self.run.tables[name].table().to_pandas() if name in self.run.tables else None
            if own is None or not own.equals(frame.reindex(columns=own.columns)):
                changed.append(name)
            elif own.shape == frame.shape:
                continue
            tables[name] = Spool([to_arrow(frame)])
        return self.run.with_tables(tables).changed_by_user(changed) if tables else self.run

    def _material(self) -> "report.Material":
        record, frames = self.run.record, self.frames
        targets, scored = record["targets"] or {}, self.standing
        return report.Material(
            self.comparison,
            frames.relations,
            frames.documents,
            self.run.trees,
            frames.mentions,
            summary=self.summary,
            version=record["depie"],
            inputs=[entry["path"] for entry in record["inputs"]],
            metadata=[entry["path"] for entry in record["metadata"]],
            patterns=record["patterns"]["sources"],
            targets=targets.get("targets", []),
            all_entities=targets.get("all_entities", False),
            about=record["options"].get("about"),
            notes=[*self.run.notes, *scored.notes],
            validation=scored.validation,
            changed=record.get("changed", ()),
        )

    def __repr__(self) -> str:
        return "\n".join([report.terms_text(self.comparison), "", *self._remarks()])

    def _repr_html_(self) -> str:
        lines = "<br>".join(map(escape, self._remarks()))
        # MathJax would read the text between two dollar signs as a formula.
        notes = f'<p class="tex2jax_ignore mathjax_ignore">{lines}</p>'
        return report.terms_html(self.comparison) + notes

    def _remarks(self) -> list[str]:
        return list(map(with_keywords, [*str(self.summary).split("\n"), *self.notes]))
