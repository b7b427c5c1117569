"""The report, one HTML file that needs no network, and the files for papers that go with it."""

from base64 import b64encode
from functools import cached_property
from hashlib import sha256
from importlib.resources import files
from itertools import islice
from typing import Any

import jinja2
import pandas as pd
from markupsafe import Markup, escape

from depie.core.comparison import CHECKS, LEVEL
from depie.report import counted, methods
from depie.report.design import Design
from depie.report.grids import listing, papers
from depie.report.grids.categories import categories
from depie.report.grids.gaps import gaps
from depie.report.grids.latex import as_latex
from depie.report.grids.markup import Grid, as_html, as_markdown
from depie.report.grids.nearest import nearest
from depie.report.material import Material
from depie.report.measures import measures
from depie.report.page.data import page_data
from depie.report.plots.drawing import draw
from depie.report.rows import shown_rows, wording
from depie.report.terminal import printable

MOST_TARGETS_SHOWN = 20
MOST_PLOTS = 21
MOST_GRID_ROWS = 60
TERMS_PER_CELL = 12

_PAGE = files("depie.report") / "page"
_SCRIPTS = ("page", "sentences", "evidence", "search", "terms", "history", "saving")
_STYLES = ("report", "tree", "narrow", "print")


def report_files(material: Material) -> dict[str, str]:
    """Return the report, the tables for papers and the methods paragraph, by file name."""
    report = _Report(material)
    terms = papers.terms(report.design, report.rows)
    methods_text = "\n\n".join(map(printable, (report.paragraph, methods.REFERENCE)))
    return {
        "report.html": report.page(),
        "table5.md": as_markdown(terms),
        "table5.tex": as_latex(terms),
        **report.findings,
        "methods.txt": methods_text + "\n",
    }


def report_html(material: Material) -> str:
    return _Report(material).page()


class _Report:
    def __init__(self, material: Material) -> None:
        self.material = material
        self.design = Design(material.comparison)
        self.rows = shown_rows(material.comparison)
        self.totals = methods.Totals.of(material, self.rows)
        self.mentions = counted.mention_counts(material)
        self.paragraph = methods.paragraph(
            self.design, material, self.rows, self.totals, self.mentions
        )

    @cached_property
    def findings(self) -> dict[str, str]:
        """Return the table for a paper in each of its forms, by file name."""
        parts = papers.findings(self.design, self.rows)
        head = (
            f'<!DOCTYPE html>\n<meta charset="utf-8">\n<title>{escape(self.design.title)}</title>'
        )
        return {
            "findings.md": as_markdown(parts),
            "findings.tex": as_latex(parts),
            "findings.html": f"{head}\n{as_html(parts)}\n",
        }

    def page(self) -> str:
        material, design, rows = self.material, self.design, self.rows[self.rows["link"] != ""]
        known = measures(design, rows)
        plots = list(islice(draw(design, material, rows), MOST_PLOTS + 1))
        script = "\n".join(_read(f"{name}.js") for name in _SCRIPTS)
        style = ":root {{ --low: {}; --high: {}; }}\n".format(*design.colours)
        style += "".join(_read(f"{name}.css") for name in _STYLES)
        return _TEMPLATES["report.jinja"].render(
            self._summary(rows),
            design=design,
            totals=self.totals,
            definitions=[*counted.definitions(material), counted.sizes_sentence(design)],
            names=[] if self.mentions is None else [counted.names_grid(design, self.mentions)],
            counting_notes=methods.for_readers(
                material, [*material.summary.notes, *material.notes]
            ),
            steps=methods.steps(material),
            plots=plots[:MOST_PLOTS],
            plots_cut=len(plots) > MOST_PLOTS,
            n_rows=len(rows),
            n_all_rows=len(self.rows),
            columns={key: measure for key, measure in known.items() if measure.is_column},
            measures=known,
            validation=self._validation(),
            paragraph=self.paragraph,
            reference=methods.REFERENCE,
            sources=methods.sources(material),
            data=Markup(page_data(design, material, rows, known, self.findings).decode()),
            style=Markup(style),
            script=Markup(script),
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        )

    def _summary(self, rows: pd.DataFrame) -> dict[str, Any]:
        """Return what summary.jinja shows of the rows that the report holds."""
        material, design = self.material, self.design
        sections, notes = listing.sections(design, rows, MOST_TARGETS_SHOWN)
        return {
            "changed": material.changed,
            "legend": listing.legend(design, sections, rows),
            "leading": [
                *gaps(design, self.rows, MOST_GRID_ROWS),
                *categories(design, self.rows, MOST_GRID_ROWS),
            ],
            "sections": sections,
            "per_cell": TERMS_PER_CELL,
            "nearest": nearest(design, self.rows),
            "failing": listing.failing(rows[rows["q"] < LEVEL]),
            "set_aside": listing.set_aside(rows),
            "set_aside_because": listing.SET_ASIDE,
            "checks": CHECKS,
            "notes": methods.for_readers(material, [*notes, *material.comparison.notes]),
        }

    def _validation(self) -> list[Grid | str]:
        if (validation := self.material.validation) is None:
            return []
        tables = [
            Grid(title, list(table), table.to_numpy().tolist(), numbers=range(2, table.shape[1]))
            for title, table in validation.shown()
        ]
        return [validation.method, *tables, *methods.for_readers(self.material, validation.notes)]


def _read(name: str) -> str:
    return (_PAGE / name).read_text("utf-8")


def _templates() -> dict[str, jinja2.Template]:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_read),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters["wording"] = wording
    environment.filters["count"] = "{:,}".format
    environment.filters["tables"] = lambda parts: Markup(as_html(parts, in_report=True))
    return {name: environment.get_template(name) for name in ("report.jinja", "summary.jinja")}


# Compiled on import, which a run does while it waits for its workers.
_TEMPLATES = _templates()
