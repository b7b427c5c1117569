"""A coder's sheet as a workbook, with coloured marks, a list of verdicts and instructions."""

import re
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import pandas as pd
import xlsxwriter

from depie.validation.claims import BRACKETS
from depie.validation.verdicts import VERDICTS

WIDTHS = {"item": 13, "category": 16, "claim": 45, "verdict": 10, "note": 30}
TEXT_WIDTH = 80
COLOURS = {"target": "#0B5CAD", "term": "#B3400A"}
_MARKED = re.compile(
    "("
    + "|".join(f"{re.escape(start)}.+?{re.escape(end)}" for start, end in BRACKETS.values())
    + ")"
)


def workbook(sheet: pd.DataFrame, instructions: Sequence[str]) -> bytes:
    """Return the content of an .xlsx file."""
    with xlsxwriter.Workbook(file := BytesIO(), {"in_memory": True}) as book:
        plain = book.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
        bold = book.add_format({"bold": True, "bottom": 1})
        colours = {
            BRACKETS[name][0]: book.add_format({"bold": True, "font_color": colour})
            for name, colour in COLOURS.items()
        }
        items = book.add_worksheet("items")
        items.freeze_panes(1, 0)
        for column, name in enumerate(sheet.columns):
            items.set_column(column, column, WIDTHS.get(name, TEXT_WIDTH), plain)
            items.write_string(0, column, name, bold)
            for row, text in enumerate(sheet[name], 1):
                if len(pieces := _pieces(text, colours)) > 1:
                    items.write_rich_string(row, column, *pieces, plain)
                elif text:
                    items.write_string(row, column, text, plain)
        at = list(sheet.columns).index("verdict")
        items.data_validation(1, at, len(sheet), at, {"validate": "list", "source": list(VERDICTS)})
        page = book.add_worksheet("instructions")
        page.set_column(0, 0, TEXT_WIDTH, plain)
        page.write_column(0, 0, instructions)
    return file.getvalue()


def _pieces(text: str, colours: dict[str, Any]) -> list[Any]:
    """Cut a text at its marks, with a colour before each marked piece.

    XlsxWriter takes an uncut text in `<r>` and `</r>` for markup, so that one is cut as well.
    """
    if text.startswith("<r>") and not _MARKED.search(text):
        return [*text[:2], text[2:]]
    pieces = [piece for piece in _MARKED.split(text) if piece]
    if len(pieces) == 1:
        return pieces
    return [part for piece in pieces for part in (colours.get(piece[:2]), piece) if part]
