"""Plain tables for a terminal, in which users' text cannot move the cursor or change a colour."""

import re
import shutil
import unicodedata
from collections.abc import Sequence

Cell = str | list[str]  # a line may break at a text's spaces, or between a list's pieces

GAP = "  "
NARROWEST_COLUMN = 8  # a column is not squeezed below this
_BREAKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")
# Control codes, the marks that reverse the direction of what follows, and non-characters.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Return `text` on one line, with its control characters spelled out."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], _BREAKS.sub(" ", text))


def width_of(text: str) -> int:
    """Return how many of a terminal's columns `text` fills."""
    if text.isascii():
        return len(text)
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def terminal_width() -> int:
    return shutil.get_terminal_size((120, 24)).columns


def pieces_of(cell: Cell) -> list[str]:
    """Return the printable pieces of a cell, between which a line may break."""
    return list(map(printable, cell.split(" ") if isinstance(cell, str) else cell))


def grid_text(
    header: Sequence[str], rows: Sequence[Sequence[Cell]], width: int | None = None
) -> str:
    """Return a table that fits the terminal, or `width`. A long cell wraps."""
    cells = [list(map(pieces_of, row)) for row in (header, *rows)]
    wanted = [
        max(width_of(" ".join(cell)) for cell in column) for column in zip(*cells, strict=True)
    ]
    widths = _fitted(wanted, (width or terminal_width()) - len(GAP) * (len(header) - 1))
    blocks = [_row_lines(row, widths) for row in cells]
    blocks.insert(1, [GAP.join("-" * width for width in widths)])
    return "\n".join(line for block in blocks for line in block)


def wrapped(pieces: Sequence[str], width: int) -> list[str]:
    """Return lines of at most `width` columns; a piece is cut only if no line can hold it."""
    lines = [""]
    for piece in pieces:
        joined = f"{lines[-1]} {piece}" if lines[-1] else piece
        if width_of(joined) <= width:
            lines[-1] = joined
            continue
        if lines[-1]:
            lines.append("")
        for character in piece:
            if lines[-1] and width_of(lines[-1] + character) > width:
                lines.append("")
            lines[-1] += character
    return lines


def _fitted(wanted: list[int], room: int) -> list[int]:
    """Cap the widest columns at the largest width at which all of them fit."""
    cap = max(room, NARROWEST_COLUMN)
    while cap > NARROWEST_COLUMN and sum(min(width, cap) for width in wanted) > room:
        cap -= 1
    return [min(width, cap) for width in wanted]


def _row_lines(row: Sequence[Sequence[str]], widths: list[int]) -> list[str]:
    cells = [wrapped(cell, width) for cell, width in zip(row, widths, strict=True)]
    height = max(map(len, cells), default=0)
    columns = [
        [padded(line, width) for line in cell + [""] * (height - len(cell))]
        for cell, width in zip(cells, widths, strict=True)
    ]
    return [GAP.join(line).rstrip() for line in zip(*columns, strict=True)]
