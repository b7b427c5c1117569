"""A table of text, written for a terminal, as Markdown or as HTML."""

import html
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from depie.report.terminal import Cell, grid_text, pieces_of, printable, terminal_width, wrapped

_RULE = "1px solid #000"


@dataclass(frozen=True, slots=True)
class Grid:
    """A table with its title. A row of a single cell is a heading for the rows under it."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[str] = ()
    numbers: Collection[int] = ()  # the columns that are set to the right
    links: Sequence[str] = ()  # for each row, the address that its first cell opens in the report

    @property
    def note(self) -> str:
        return " ".join(filter(None, self.notes))

    def cells(self) -> list[list[str]]:
        """Return the rows with each cell as one line of text."""
        return [[" ".join(pieces_of(cell)) for cell in row] for row in self.rows]


def with_commas(items: Iterable[str]) -> list[str]:
    """Return a cell that lists these items, and breaks only between them."""
    items = list(items)
    return [f"{item}," for item in items[:-1]] + (items[-1:] or ["-"])


def more_rows(number: int) -> list[str]:
    """Return a note on the rows that a grid has no room for, if there are any."""
    return [f"More are in the stats table: {number:,}."] * (number > 0)


def _filled(grid: Grid, row: Sequence[Cell]) -> list[Cell]:
    return [*row, *[""] * (len(grid.header) - len(row))]


def as_terminal(parts: Iterable[Grid | str], width: int | None = None) -> str:
    """Return tables and paragraphs for a terminal."""
    width = width or terminal_width()
    blocks = []
    for part in parts:
        if isinstance(part, Grid):
            rows = [_filled(part, row) for row in part.rows]
            blocks += [printable(part.title), grid_text(part.header, rows, width)]
        notes = part.notes if isinstance(part, Grid) else [part]
        lines = (line for note in notes if note for line in wrapped(pieces_of(note), width))
        blocks.append("\n".join(lines))
    return "\n\n".join(filter(None, blocks))


def as_markdown(parts: Iterable[Grid | str]) -> str:
    """Return tables and paragraphs as the Markdown of GitHub and pandoc."""
    blocks = []
    for part in parts:
        if isinstance(part, Grid):
            size = len(part.header)
            rows = [list(map(_markdown, part.header))]
            rows.append(["---:" if at in part.numbers else "---" for at in range(size)])
            for row in part.cells():
                heading = [f"**{_markdown(row[0])}**", *[""] * (size - 1)]
                rows.append(list(map(_markdown, row)) if len(row) > 1 else heading)
            lines = (f"| {' | '.join(row)} |" for row in rows)
            blocks += [f"### {_markdown(part.title)}", "\n".join(lines)]
        blocks.append(_markdown(part.note if isinstance(part, Grid) else part))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$#@]|:(?=//)|(?<=www)\.", r"\\\g<0>", printable(text))


def as_html(parts: Iterable[Grid | str], in_report: bool = False) -> str:
    """Return tables and paragraphs as HTML whose styles survive pasting into a word processor.

    In the report, terms are links, and a table's notes come before it.
    """
    blocks = []
    for part in parts:
        if isinstance(part, str):
            blocks.append(f"<p>{_html(part)}</p>")
            continue
        links = part.links if in_report and part.links else [""] * len(part.rows)
        head = _html_row(part, part.header, "th", f"border-bottom:{_RULE}", "")
        rows = zip(part.cells(), links, strict=True)
        body = "".join(_html_row(part, row, "td", "", link) for row, link in rows)
        style = f"border-collapse:collapse;border-top:{_RULE};border-bottom:{_RULE}"
        table = (
            f'<div class="scroll"><table class="grid" cellpadding="3" style="{style}">'
            f"<thead>{head}</thead><tbody>{body}</tbody></table></div>"
        )
        note = f'<p class="quiet">{_html(part.note)}</p>' * bool(part.notes)
        blocks.append(f'<p class="title"><b>{_html(part.title)}</b></p>')
        blocks.append(note + table if in_report else table + note)
    return "\n".join(blocks)


def for_notebook(markup: str) -> str:
    """Return HTML in which a notebook does not read the text between two dollar signs as TeX."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{markup}</div>'


def _html(text: str) -> str:
    return html.escape(printable(text))


def _html_row(grid: Grid, row: Sequence[str], tag: str, style: str, link: str) -> str:
    texts = list(map(_html, row))
    if len(row) == 1:
        cell = f'<td colspan="{len(grid.header)}" style="text-align:left"><i>{texts[0]}</i></td>'
        return f"<tr>{cell}</tr>"
    if link:
        texts[0] = f'<a href="{_html(link)}">{texts[0]}</a>'
    ways = ["right" if at in grid.numbers else "left" for at in range(len(row))]
    names = [f' data-name="{_html(name)}"' * (tag == "td") for name in grid.header]  # for phones
    cells = (
        f'<{tag}{names[at]} style="text-align:{ways[at]};{style}">{text}</{tag}>'
        for at, text in enumerate(texts)
    )
    return f"<tr>{''.join(cells)}</tr>"
