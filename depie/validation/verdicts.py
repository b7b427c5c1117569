"""Filled sheets -> each coder's verdict on each item, however the rows were sorted or thinned."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

import pandas as pd

from depie.core.errors import InputError
from depie.core.summary import series
from depie.core.values import field_key, label_key

VERDICTS = ("right", "wrong", "unsure")
_SPELLINGS = {
    "right": "right r correct yes y true 1",
    "wrong": "wrong w incorrect no n false 0",
    "unsure": "unsure u ? notsure unclear uncertain",
}
_MEANINGS = {word: verdict for verdict, words in _SPELLINGS.items() for word in words.split()}
_BLANKS = ("", "na", "n/a", "nan", "null")  # as R and pandas write an empty cell
_UNREAD = re.compile(r"\\x[\da-f]{2}")  # stands for a byte of a sheet that is not in UTF-8
_ITEM = re.compile(r"([a-z]+)-\d+")
_GIVEN = re.compile(r"item|text\d*|category|claim")  # the columns that depie fills


class FilledSheet(NamedTuple):
    place: str
    columns: Mapping[str, Sequence[str | None]]

    def column(self, key: str) -> Sequence[str | None] | None:
        return next((cells for name, cells in self.columns.items() if field_key(name) == key), None)

    def is_untouched(self) -> bool:
        """Say whether this is a sheet of ours in which nobody has written."""
        items, verdicts = self.column("item"), self.column("verdict")
        theirs = (
            cells for name, cells in self.columns.items() if not _GIVEN.fullmatch(field_key(name))
        )
        is_ours = items and verdicts and all(_ITEM.fullmatch(item or "") for item in items)
        return bool(is_ours) and not any(map(any, theirs))


class Verdict(NamedTuple):
    sample: str
    item: str
    coder: str
    verdict: str
    claim: str  # as the sheet has it
    place: str


def read_verdicts(sheets: Sequence[FilledSheet]) -> pd.DataFrame:
    """Return a row for each verdict given.

    A sheet is one coder's, unless it has a column `coder`, or several such as `verdict_ann`.
    """
    stems = [PurePath(sheet.place).stem for sheet in sheets]
    rows: list[Verdict] = []
    for at, (sheet, stem) in enumerate(zip(sheets, stems, strict=True)):
        own = list(_verdicts(sheet, stem if stems.count(stem) == 1 else f"{stem} {at + 1}"))
        if not own:
            raise InputError(
                f"{sheet.place}: no verdict is filled in. Write {_choices()} in that column, and "
                "save the file."
            )
        rows += own
    verdicts = pd.DataFrame(rows).drop_duplicates(["item", "coder", "verdict"])
    for twice in verdicts[verdicts.duplicated(["item", "coder"])].itertuples():
        raise InputError(f"{twice.place}: item {twice.item} has two different verdicts. Keep one.")
    return verdicts


def check_claims(verdicts: pd.DataFrame, claims: Mapping[str, str]) -> None:
    """Refuse an unknown item, and one beside another's claim, which a partial sort leaves."""
    known = set(map(_letters, claims.values()))
    for row in verdicts.itertuples():
        if row.item not in claims:
            raise InputError(f"{row.place}: the sample has no item {row.item}. Correct that cell.")
        if (claim := _letters(row.claim)) in known and claim != _letters(claims[row.item]):
            raise InputError(
                f"{row.place}: item {row.item} stands beside another item's claim, as if only some "
                "columns were sorted. Undo that, and sort whole rows."
            )


def _verdicts(sheet: FilledSheet, stem: str) -> Iterator[Verdict]:
    items = sheet.column("item")
    names = [name for name in sheet.columns if "verdict" in field_key(name)]
    if items is None or not names:
        raise InputError(
            f"{sheet.place}: there is no column {'`item`' if items is None else '`verdict`'} "
            f"(there are: {series(list(sheet.columns))}). Give a sheet of `depie validate sample`, "
            "with its header."
        )
    blank = [""] * len(items)
    claims, coders = sheet.column("claim") or blank, sheet.column("coder") or blank
    for name in names:
        for item, cell, claim, coder in zip(
            items, sheet.columns[name], claims, coders, strict=True
        ):
            item = re.sub(r"[^a-z\d-]", "", _UNREAD.sub("", item or "").lower())
            if verdict := _meaning(cell or "", f"{sheet.place}: item {item or '?'}"):
                if not (found := _ITEM.fullmatch(item)):
                    raise InputError(
                        f"{sheet.place}: a row has the verdict {cell!r}, but {item!r} is no item's "
                        "name. Restore that cell from the empty sheet, or delete the row."
                    )
                coder = ((coder or "").strip() or stem) + f" ({name})" * (len(names) > 1)
                yield Verdict(found[1], item, coder, verdict, claim or "", sheet.place)


def _meaning(cell: str, place: str) -> str:
    """Return a cell's verdict, or "" for none. A spreadsheet may have written 1 as `1.00`."""
    word = re.sub(r"(?<=\d)[.,]0+$|[\s.!'\"]", "", label_key(_UNREAD.sub("", cell)))
    if word in _BLANKS:
        return ""
    if word not in _MEANINGS:
        raise InputError(f"{place} has the verdict {cell[:40]!r}. Write {_choices()}.")
    return _MEANINGS[word]


def _letters(text: str) -> str:
    """Return what no spreadsheet or encoding changes in a text."""
    return re.sub(r"[^a-z\d]", "", _UNREAD.sub("", text).lower(), flags=re.ASCII)


def _choices() -> str:
    return f"{', '.join(VERDICTS[:-1])} or {VERDICTS[-1]}"
