from dataclasses import replace

import pandas as pd
import pytest

from depie.report import table5
from depie.report.latex import escaped
from depie.report.table5 import sections, table5_html, table5_latex, table5_markdown, table5_text
from depie.report.terminal import grid_text, printable, width_of
from tests.report.studies import study

NAN = float("nan")


@pytest.fixture(scope="module")
def comparison_of():
    base = study().comparison

    def make(*rows):
        table = pd.DataFrame(rows, columns=["relation", "kind", "term", "t", "q"])
        return replace(base, table=table.assign(target="Vega"))

    return make


def test_terms_stand_by_side_and_strength_with_their_marks(comparison_of):
    comparison = comparison_of(
        ("BLAMES", "noun", "delay", 1.9, 0.4),
        ("HAS_A", "noun", "plan", NAN, NAN),
        ("HAS_A", "noun", "dog", -2.1, 0.2),
        ("IS_A", "noun", "hero", 3.0, 0.06),
        ("IS_A", "adj", "right", 5.5, 0.001),
        ("IS_A", "noun", "right", 0.5, 0.9),
        ("IS_A", "noun", "liar", -4.2, 0.01),
    )
    assert table5_text(comparison, 80).splitlines()[:7] == [
        "Vega by party",
        "",
        "Relation  North (t < -2)  South (t > 2)",
        "--------  --------------  ----------------------",
        "IS_A      liar**†         right (adj)***†, hero*",
        "HAS_A     dog             -",
        "BLAMES    -               -",
    ]


def test_a_long_cell_wraps_and_says_what_it_leaves_out(comparison_of):
    comparison = comparison_of(*[("IS_A", "noun", f"医生 {n}", 9 - n / 9, 0.01) for n in range(20)])
    text = table5_text(comparison, 60)
    assert max(map(width_of, text.splitlines())) <= 60
    assert "医生 11***†," in text
    assert "医生 12" not in text
    assert "+8 more" in text


def test_users_text_stays_text_in_every_format(comparison_of):
    comparison = comparison_of(("IS_A", "noun", "\x1b[2J<b>$_|\\x{%}&😀\n", 2.5, 0.5))
    assert r"\x1b[2J<b>" in table5_text(comparison)
    assert r"| \\x1b\[2J\<b\>\$\_\|\\x{%}\&😀  |" in table5_markdown(comparison)
    assert (
        r"{[}2J\textless{}b\textgreater{}\$\_\textbar{}\textbackslash{}x\{\%\}\&{[U+1F600]"
        in table5_latex(comparison)
    )
    assert "&lt;b&gt;" in table5_html(comparison)
    assert "<b>" not in table5_html(comparison)


def test_many_groups_have_a_row_for_each_relation_and_group():
    comparison = study(sides=("A", "B", "C")).comparison
    (section,) = sections(comparison)
    assert section.header[:2] == ["Relation", "party"]
    assert [row.names for row in section.rows[:3]] == [("IS_A", group) for group in "ABC"]
    for row in section.rows:
        for sign, terms in zip((-1, 1), row.sides, strict=True):
            found = comparison.table.iloc[[term.row for term in terms]]
            assert (found["group"] == row.names[1]).all()
            assert (sign * found["t"] > 2).all()


def test_each_target_has_a_table_and_the_terminal_counts_those_left_out():
    comparison = study(targets=("Vega", "Ito", "Roy")).comparison
    assert table5_latex(comparison).count(r"\begin{table}") == 3
    text = table5_text(comparison, targets=1)
    assert text.count(" by party") == 1
    assert "More targets are in the stats table: 2." in text


def test_of_many_targets_those_with_findings_come_first_and_empty_ones_are_counted(comparison_of):
    comparison = comparison_of(*[("IS_A", "noun", f"n{n}", 0.5, 0.9) for n in range(200)])
    table = comparison.table.assign(target=[f"T{min(n, 100)}" for n in range(200)])
    table.loc[:39, "t"] = 2.5
    table.loc[39, "q"] = 0.01
    comparison = replace(comparison, table=table)
    assert [section.target for section in sections(comparison)][:2] == ["T39", "T0"]
    assert "More targets are in the stats table: 61." in table5_markdown(comparison)
    latex = table5_latex(comparison)
    assert [part.count(r"\begin{table}") for part in latex.split(r"\clearpage")] == [15, 15, 10]


def test_many_rows_are_cut_on_the_terminal_and_paged_in_latex(monkeypatch):
    comparison = study(sides=("A", "B", "C")).comparison
    monkeypatch.setattr(table5, "MOST_ROWS", 2)
    monkeypatch.setattr(table5, "_LATEX_LINES", 7)
    text = table5_text(comparison, 200)
    assert text.count("_A  ") == 2
    assert "4 rows with weaker terms" in text
    latex = table5_latex(comparison)
    assert latex.count(r"\begin{table}") == latex.count("continued") + 1 > 1
    assert latex.count(r"\_A &") == 6


def test_latex_has_only_what_pdflatex_can_print_outside_a_test_for_the_engine():
    assert escaped("cafe\u0301 ñ ß ’ a---b") == "café ñ ß ’ a-{}-{}-b"
    assert escaped("医") == r"{\ifdefined\Umathchar 医\else{[U+533B]\allowbreak}\fi}"
    for character in "þ«ęạп":
        assert escaped(character).startswith(r"{\ifdefined")


@pytest.mark.parametrize("render", [table5_text, table5_markdown, table5_latex, table5_html])
def test_an_empty_table_says_so(comparison_of, render):
    assert "No term was tested." in render(comparison_of())


def test_control_characters_are_spelled_out():
    assert printable("a\r\n\tb\x1b]0;x\x07\x9b\u202e👩‍⚕️") == r"a b\x1b]0;x\x07\x9b\u202e" + "👩‍⚕️"


def test_a_grid_fits_the_terminal_and_loses_no_word():
    rows = [[["1"], ["a"], ["one", "two", "three"]], [["22"], [""], ["x" * 14]]]
    assert grid_text(["n", "term", "sentence"], rows, 20).splitlines() == [
        "n   term  sentence",
        "--  ----  ----------",
        "1   a     one two",
        "          three",
        "22        xxxxxxxxxx",
        "          xxxx",
    ]
