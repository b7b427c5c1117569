"""The TweetIE paper's Table 5: a row per relation, a column per side, terms by |t|."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from depie.report.comparison import (
    Q_LEVEL,
    Comparison,
    has_many_groups,
    labelled,
    relations_of,
    strongest,
    targets_of,
)
from depie.report.terminal import grid_text, printable, terminal_width, wrapped

if TYPE_CHECKING:
    import pandas as pd

LEAST_T = 2
STARS_AT = (3, 4, 5)
LEGEND = (
    "Terms with |t| > 2, strongest first. * |t| ≥ 3, ** |t| ≥ 4, *** |t| ≥ 5. "
    "† q < 0.05: the term holds up after allowing for the number of terms tested."
)
NOTHING_TESTED = "No term was tested."
_LATEX_LEGEND = (
    r"Terms with $|t| > 2$, strongest first. * $|t| \geq 3$, ** $|t| \geq 4$, *** $|t| \geq 5$. "
    r"$\dagger$ $q < 0.05$ (Benjamini-Hochberg)."
)
_LATEX_ESCAPES = {c: f"\\{c}" for c in "&%$#_{}"} | {c: f"{{{c}}}" for c in "[]*"}
_LATEX_ESCAPES |= {
    character: f"\\text{name}{{}}"
    for character, name in zip(
        "\\~^<>|`",
        ("backslash", "asciitilde", "asciicircum", "less", "greater", "bar", "asciigrave"),
        strict=True,
    )
}


@dataclass(frozen=True, slots=True)
class Term:
    row: int  # position in the stats table
    label: str
    stars: str
    holds: bool  # q < 0.05

    @property
    def marks(self) -> str:
        return self.stars + "†" * self.holds


@dataclass(frozen=True, slots=True)
class Row:
    names: tuple[str, ...]  # the relation, and with many groups the group
    sides: tuple[list[Term], list[Term]]  # negative t, positive t; strongest first


@dataclass(frozen=True, slots=True)
class Section:
    target: str
    title: str
    header: list[str]
    rows: list[Row]


def sections(comparison: Comparison, table: "pd.DataFrame | None" = None) -> list[Section]:
    """Return a section for each target, most tested terms first, from all rows or from `table`."""
    table = labelled(comparison.table) if table is None else table
    by_target = dict(list(table.groupby("target", sort=False, observed=True)))
    return [_section(comparison, target, by_target[target]) for target in targets_of(table)]


def _section(comparison: Comparison, target: str, table: "pd.DataFrame") -> Section:
    many = has_many_groups(comparison)
    strong = strongest(table[(table["t"].abs() > LEAST_T) | (table["q"] < Q_LEVEL)])
    terms: dict[tuple[str, ...], tuple[list[Term], list[Term]]] = defaultdict(lambda: ([], []))
    for row in strong.itertuples():
        stars = "*" * sum(abs(row.t) >= level for level in STARS_AT)
        names = (row.relation, row.group) if many else (row.relation,)
        terms[names][row.t > 0].append(Term(row.Index, row.label, stars, row.q < Q_LEVEL))
    rows = []
    for relation in relations_of(table):
        groups = [group for group in comparison.groups if (relation, group) in terms]
        for group in groups or [""]:
            names = (relation, group) if many else (relation,)
            rows.append(Row(names, terms[names]))
    if many:
        header = [comparison.field, "less than the rest (t < -2)", "more than the rest (t > 2)"]
    else:
        header = [f"{comparison.sides[0]} (t < -2)", f"{comparison.sides[1]} (t > 2)"]
    return Section(target, f"{target} by {comparison.field}", ["Relation", *header], rows)


def _cells(
    row: Row, top: int | None, escape: Callable[[str], str], show: Callable[[Term], str]
) -> list[list[str]]:
    """Return a row's cells, each as the pieces between which a line may break."""
    cells = [[escape(name)] for name in row.names]
    for terms in row.sides:
        pieces = [show(term) for term in terms[:top]]
        if len(terms) > len(pieces):
            pieces.append(f"+{len(terms) - len(pieces):,} more")
        cells.append([f"{piece}," for piece in pieces[:-1]] + (pieces[-1:] or ["-"]))
    return cells


def table5_text(
    comparison: Comparison, width: int | None = None, top: int | None = 12, targets: int = 10
) -> str:
    """Return Table 5 for a terminal: `top` terms a cell, for at most `targets` targets."""
    width = width or terminal_width()
    found = sections(comparison)
    parts = []
    for section in found[:targets]:
        rows = [_cells(row, top, str, lambda term: term.label + term.marks) for row in section.rows]
        parts.append(f"{printable(section.title)}\n\n{grid_text(section.header, rows, width)}")
    if len(found) > targets:
        parts.append(f"{len(found) - targets:,} more targets are in the stats table.")
    legend = "\n".join(wrapped(re.split(r"(?<=[,.:]) ", LEGEND), width))
    return "\n\n".join([*parts, legend]) if found else NOTHING_TESTED


def table5_markdown(comparison: Comparison, top: int | None = 30) -> str:
    def show(term: Term) -> str:
        return _markdown(term.label + term.marks)

    parts = []
    for section in sections(comparison):
        rows = [list(map(_markdown, section.header)), ["---"] * len(section.header)]
        rows += [list(map(" ".join, _cells(row, top, _markdown, show))) for row in section.rows]
        lines = [f"| {' | '.join(row)} |" for row in rows]
        parts += [f"### {_markdown(section.title)}", "\n".join(lines)]
    return "\n\n".join([*parts, _markdown(LEGEND) if parts else NOTHING_TESTED]) + "\n"


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$#@]", r"\\\g<0>", printable(text))


def table5_latex(comparison: Comparison, top: int | None = 30) -> str:
    """Return a `table` environment for each target. It needs no package."""

    def show(term: Term) -> str:
        return _latex(term.label) + term.stars + r"$^\dagger$" * term.holds

    lines = []
    for section in sections(comparison):
        n_names = len(section.header) - 2
        side = rf"p{{{0.43 - 0.07 * n_names:.2f}\linewidth}}"
        rows = [map(" ".join, _cells(row, top, _latex, show)) for row in section.rows]
        lines += [r"\begin{table}", r"\centering\small"]
        lines += [rf"\begin{{tabular}}{{{'l' * n_names}{side * 2}}}", r"\hline"]
        lines += [" & ".join(map(_latex, section.header)) + r" \\", r"\hline"]
        lines += [" & ".join(row) + r" \\" for row in rows]
        lines += [r"\hline", r"\end{tabular}"]
        lines += [rf"\caption{{{_latex(section.title)}. {_LATEX_LEGEND}}}", r"\end{table}"]
    return "\n".join(lines or [f"% {NOTHING_TESTED}"]) + "\n"


def _latex(text: str) -> str:
    """Escape markup, and name emoji by code point, since pdfLaTeX stops at them."""
    return "".join(
        f"{{[U+{ord(c):04X}]}}"
        if ord(c) > 0xFF and unicodedata.category(c) in ("So", "Sk", "Sm", "Mn", "Cf", "Cn", "Co")
        else _LATEX_ESCAPES.get(c, c)
        for c in printable(text)
    )


def table5_html(comparison: Comparison, top: int | None = 30, targets: int = 10) -> str:
    """Return Table 5 as plain HTML, for a notebook."""

    def show(term: Term) -> str:
        text = html.escape(term.label) + term.marks
        return f"<b>{text}</b>" if term.holds else text

    parts = []
    for section in sections(comparison)[:targets]:
        rows = [("th", list(map(html.escape, section.header)))]
        for row in section.rows:
            rows.append(("td", list(map(" ".join, _cells(row, top, html.escape, show)))))
        body = "".join(
            "<tr>" + "".join(f'<{tag} style="text-align:left">{c}</{tag}>' for c in row) + "</tr>"
            for tag, row in rows
        )
        parts.append(f"<table><caption>{html.escape(section.title)}</caption>{body}</table>")
    parts.append(f"<p>{html.escape(LEGEND) if parts else NOTHING_TESTED}</p>")
    # These classes keep a notebook from reading the text between two dollar signs as TeX.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
