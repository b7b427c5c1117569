"""What a coder is shown, and how what they write is read."""

import re
from io import BytesIO

import openpyxl
import pandas as pd
import pytest

from depie.core.errors import InputError
from depie.validation.claims import extraction_claim, marked_text
from depie.validation.verdicts import FilledSheet, check_claims, read_verdicts
from depie.validation.workbook import workbook


def offsets(*numbers):
    return dict(zip(["target_start", "target_end", "term_start", "term_end"], numbers, strict=True))


@pytest.mark.parametrize(
    ("text", "spans", "marked"),
    [
        ("😀 Vega lied", (2, 6, 7, 11), "😀 [[Vega]] {{lied}}"),
        ("#FireVega", (5, 9, 1, 5), "#{{Fire}}[[Vega]]"),
        ("#FireVega", (0, 9, 0, 5), "[[{{#Fire}}Vega]]"),
        ("#FireVega", (0, 9, 0, 9), "[[{{#FireVega}}]]"),
        ("so late", (None, None, 3, 7), "so {{late}}"),
    ],
)
def test_marks(text, spans, marked):
    assert marked_text(text, offsets(*spans)) == marked


def test_a_long_text_is_cut_around_its_marks():
    text = marked_text("a" * 5000 + "Vega lied" + "b" * 5000, offsets(5000, 5004, 5005, 5009))
    assert re.fullmatch(r"\.\.\. a{1000}\[\[Vega]] \{\{lied}}b{300} \.\.\.", text)


def test_a_claim_gives_role_negation_and_mood():
    row = {"target": "Vega", "relation": "AS_PATIENT", "term": "not_fire", "mood": "assertion"}
    assert extraction_claim(row) == 'This is NOT done to Vega: "fire".'
    assert "Not as a fact" in extraction_claim(row | {"mood": "modal"})


def test_text_stays_text_in_a_workbook():
    texts = ["=1+1", "=[[Vega]] {{lied}}", "<r>a</r>", "<r>[[Vega]]</r>", "[[Vega]]", "0012"]
    sheet = pd.DataFrame({"item": "bcd-1", "text": texts, "verdict": ""})
    book = openpyxl.load_workbook(BytesIO(workbook(sheet, ["Read."])))
    assert [(cell.value, cell.data_type) for cell in book["items"]["B"][1:]] == [
        (t, "s") for t in texts
    ]


@pytest.mark.parametrize(
    ("cell", "verdict"),
    [
        *[(cell, "right") for cell in ("Right ", "RIGHT.", "right\xa0", "y", "1", "1.0", "TRUE")],
        *[(cell, "wrong") for cell in ("wrong", "No", "0", "0,00")],
        *[(cell, "unsure") for cell in ("Unsure", "?", "not sure")],
    ],
)
def test_spellings_of_a_verdict(cell, verdict):
    sheet = FilledSheet(
        "a.csv", {"Item": [" BCD-1", "bcd-2", None], "Verdict ": [cell, "NA", None]}
    )
    assert read_verdicts([sheet])[["item", "verdict"]].to_numpy().tolist() == [["bcd-1", verdict]]


def test_coders_are_told_apart_by_file_column_or_name():
    one = {"item": ["bcd-1"], "verdict": ["right"]}
    sheets = [
        FilledSheet("x/a.csv", one),
        FilledSheet("y/a.csv", one),
        FilledSheet("b.csv", one | {"coder": ["cy"]}),
    ]
    sheets.append(FilledSheet("c.csv", one | {"verdict 2": ["wrong"]}))
    coders = ["a 1", "a 2", "cy", "c (verdict)", "c (verdict 2)"]
    assert read_verdicts(sheets)["coder"].tolist() == coders


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"item": ["bcd-1"], "verdict": ["rihgt"]}, "item bcd-1 has the verdict 'rihgt'"),
        ({"item": ["bcd-1"], "verdict": ["right?"]}, "has the verdict 'right?'"),
        ({"item": ["bcd-1"], "verdict": ["-1"]}, "has the verdict '-1'"),
        ({"item": ["bcd-1"], "verdict": [""]}, "no verdict is filled in"),
        ({"item": [""], "verdict": ["right"]}, "is no item's name"),
        ({"item": ["bcd-1"] * 2, "verdict": ["right", "wrong"]}, "two different verdicts"),
        ({"item": ["bcd-1"], "judgement": ["right"]}, "no column `verdict`"),
        ({"item": ["bcd-3"], "verdict": ["right"]}, "the sample has no item bcd-3"),
        ({"item": ["bcd-1"], "verdict": ["right"], "claim": ["Two"]}, "another item's claim"),
    ],
)
def test_a_fault_is_named(columns, message):
    with pytest.raises(InputError, match=re.escape(message)):
        check_claims(
            read_verdicts([FilledSheet("a.csv", columns)]), {"bcd-1": "One.", "bcd-2": "Two."}
        )
