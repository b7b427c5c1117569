"""The table of terms, and the tables for papers."""

import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from depie.report import figures, terms_html, terms_text
from depie.report.design import Design
from depie.report.grids import papers
from depie.report.grids.gaps import _way
from depie.report.grids.markup import Grid
from depie.report.rows import shown_rows
from depie.report.terminal import width_of
from tests.report.studies import CUT, study, varied

INF, NAN = float("inf"), float("nan")


def comparison_of(*rows, **changes):
    """Return a comparison of North and South whose table has just these rows."""
    base = study().comparison
    usual = {"target": "Vega", "relation": "IS_A", "kind": "noun", "mood": None, "n_authors": 20}
    usual |= {"n_docs": 30, "ratio": 2.0, "ratio_low": 1.5, "ratio_high": 3.0, "t": 3.0, "q": 0.02}
    table = pd.DataFrame([usual | row for row in rows], columns=base.table.columns)
    table["p"] = table["q"] / 2
    return replace(base, table=table, terms=table, term_of_row=np.arange(len(table)), **changes)


def grids_of(make, comparison):
    parts = make(Design(comparison), shown_rows(comparison))
    return [part for part in parts if isinstance(part, Grid)]


def flat(comparison):
    return " ".join(terms_text(comparison, 300).split())


def test_findings_are_listed_and_marked_by_q_with_their_ratios():
    comparison = comparison_of(
        {"relation": "BLAMES", "term": "delay", "t": 5.35, "q": 0.48},
        {"relation": "HAS_A", "term": "plan", "t": NAN, "q": NAN},
        {"relation": "AS_AGENT", "term": "resign", "mood": "modal", "t": -1.9, "ratio": 0.25},
        {"term": "hero", "fragile": "week, author"},
        {"term": "right", "kind": "adj", "q": 0.0001, "ratio": INF, "ratio_low": 12.0},
        {"term": "right", "t": 0.5, "q": 0.9},
        {"term": "not_honest", "t": -4.2, "q": 0.009, "ratio": 0.052},
    )
    assert terms_text(comparison, 80).splitlines()[:8] == [
        "Vega by party",
        "",
        "Relation  North                 South",
        "--------  --------------------  ----------------------------------",
        "IS_A      not_honest** 19.2×    right (adj)*** ≥12.0×, hero*‡ 2.0×",
        "HAS_A     -                     -",
        "AS_AGENT  resign (modal)* 4.0×  -",
        "BLAMES    -                     -",
    ]
    for part in (
        "‡: fragile",
        "(modal): uses that are not",
        "not_: negated",
        "in the week check: hero.",
    ):
        assert part in flat(comparison)


def test_when_nothing_passes_the_nearest_are_named_as_such():
    text = flat(
        comparison_of(*({"term": f"n{n}", "t": 5.35, "q": 0.48 + n / 99} for n in range(9)))
    )
    assert text.startswith("No term has q < 0.05")
    assert "The nearest to passing, which are not findings" in text
    assert re.findall(r"\bn\d\S*", text) == ["n0", "n1", "n2", "n3", "n4"]


def test_the_papers_table_is_listed_and_starred_by_its_own_t():
    rows = {"weak": (1.9, 0.001), "plain": (2.1, 0.9), "best": (5.0, 0.9), "low": (-3.2, 0.9)}
    comparison = comparison_of(
        *({"term": term, "t_paper": t, "q": q} for term, (t, q) in rows.items()), paper=True
    )
    (grid,) = grids_of(papers.terms, comparison)
    assert grid.header == ["Relation", "North (t < -2)", "South (t > 2)"]
    assert grid.cells() == [["IS_A", "low*", "best***, plain"]]


@pytest.mark.parametrize("options", [{"by": None}, {"n_authors": 2}], ids=str)
def test_what_cannot_be_tested_is_described_by_its_counts(options):
    found = study(**options)
    (grid,) = grids_of(papers.terms, found.comparison)
    assert grid.title.endswith("the commonest terms")
    sides = found.documents["party"] if "n_authors" in options else np.zeros(len(found.relations))
    for cell, (_, own) in zip(
        grid.cells()[0][1:], found.relations.groupby(sides, observed=True), strict=True
    ):
        counts = own.loc[own["relation"] == "IS_A", "term"].astype(str).value_counts()
        listed = {term: int(n) for term, n in re.findall(r"(\w+) \((\d+)\)", cell)}
        assert listed == dict(counts)
        assert list(listed.values()) == counts.tolist()


def test_a_long_cell_wraps_and_says_what_it_leaves_out():
    text = terms_text(
        comparison_of(*({"term": f"医生 {n}", "q": (n + 1) / 1e9} for n in range(20))), 60
    )
    assert max(map(width_of, text.splitlines())) <= 60
    assert "医生 11*** 2.0×," in text
    assert "医生 12" not in text
    assert "+8 more" in text


def test_many_groups_have_a_row_for_each_relation_and_group():
    comparison = study(sides=("A", "B", "C"), n_docs=2000, n_authors=900).comparison
    (grid,) = grids_of(papers.terms, comparison)
    assert grid.header == ["Relation", "party", "less than the rest", "more than the rest"]
    table = comparison.table[comparison.table["q"] < 0.05]
    listed = {
        (relation, group, term, is_more)
        for relation, group, *cells in grid.cells()
        for is_more, cell in enumerate(cells)
        for term in re.findall(r"(\w+)\*", cell)
    }
    assert listed == {(r.relation, r.group, r.term, r.t > 0) for r in table.itertuples()} != set()


def test_of_many_targets_those_with_most_findings_come_first_and_the_rest_are_counted():
    rows = [{"target": f"T{n}", "term": "a", "q": 0.01 if n < 12 else 0.5} for n in range(14)]
    text = flat(comparison_of(*rows, {"target": "T7", "term": "b"}))
    assert text.startswith("T7 by party")
    assert text.count(" by party") == 10
    assert "no term to list: T12 and T13. More targets are in the stats table: 2." in text


def test_the_gap_in_each_period_says_how_it_changed():
    for bias, way in {
        (0.55, 0.9): "wider",
        (0.9, 0.55): "narrower",
        (0.8, 0.2): "reversed",
    }.items():
        comparison = study(across=CUT, bias=bias, terms=("a", "b"), n_docs=2000).comparison
        gaps = grids_of(papers.terms, comparison)[0]
        assert gaps.header[2:4] == list(comparison.across.groups)
        assert [row[4] for row in gaps.cells()] == [way] * 4
        assert f"for 4 of the 4 terms tested (q < 0.05). The gap is {way} for 4." in flat(
            comparison
        )


def test_with_no_change_the_smallest_part_is_named_and_a_papers_table_gives_every_part():
    found = study(across=CUT, targets=("Vega", "Ito"))
    is_late = found.documents["created_at"].astype(str) >= CUT[-10:]
    period = is_late.map(dict(enumerate(found.comparison.across.groups)).get)
    documents = found.documents.assign(part=found.documents["party"].astype(str) + ", " + period)
    sizes = documents["part"].value_counts()
    assert "nearest to a change, which are not findings" in flat(found.comparison)
    assert f"({sizes.idxmin()}) has {sizes.min()} documents" in flat(found.comparison)
    tables = {grid.title.split()[0]: grid for grid in grids_of(papers.findings, found.comparison)}
    for (target, part), own in documents.groupby(["target", "part"], observed=True):
        size = f"{len(own)} documents by {own['author'].nunique()} authors ({part})"
        assert size in tables[target].note


def test_a_gap_that_is_total_in_both_periods_is_neither_wider_nor_narrower():
    row = SimpleNamespace(t=5.0, p=0.001, kind="noun", ratio=INF, ratio_low=9.0, ratio_high=INF)
    assert _way(row, row) == figures.BLANK


def test_an_untested_table_for_a_paper_counts_each_sides_documents():
    found = study(n_authors=2, relations=("IS_A",))
    (grid,) = grids_of(papers.findings, found.comparison)
    at = grid.header.index("Documents, North")
    counts = pd.crosstab(found.relations["term"], found.documents["party"])
    assert {row[0]: row[at : at + 2] for row in grid.cells()[1:]} == {
        term: list(map(str, own)) for term, own in counts.iterrows()
    }


def test_categories_come_first_with_their_words(tmp_path):
    (path := tmp_path / "codes.yaml").write_text(
        "categories: {bad: [liar, fraud], odd: [hero, liar]}"
    )
    found = study(codebook=(path,))
    grid = grids_of(papers.terms, found.comparison)[0]
    lines = {(row[0].rstrip("*‡"), row[1]): row for row in grid.cells()}
    shares = (
        found.relations["term"][lambda term: term.isin(["liar", "fraud"])]
        .astype(str)
        .value_counts(normalize=True)
    )
    assert lines["bad", "ALL"][-1] == ", ".join(
        f"{word} {share:.0%}" for word, share in shares.items()
    )
    assert lines["bad", "ALL"][2].startswith("South ")
    assert "*" not in lines["odd", "ALL"][0]


def test_a_category_is_among_the_gaps_even_if_it_did_not_change(tmp_path):
    (path := tmp_path / "codes.yaml").write_text("categories: {odd: [hero, liar]}")
    comparison = study(across=CUT, bias=(0.55, 0.9), n_docs=3000, codebook=(path,)).comparison
    gaps, categories, _ = grids_of(papers.terms, comparison)
    (name, relation, _, _, way, *_), *others = gaps.cells()
    assert (name, relation, way.split()[0]) == ("odd", "ALL", "perhaps")
    assert {row[4] for row in others} == {"wider"}
    before, after = categories.cells()[:2]
    assert [before[1], after[1]] == [f"ALL, {period}" for period in comparison.across.groups]
    assert "hero" in before[-1] and not after[-1]


def test_the_table_for_a_paper_has_the_figures_of_the_stats_table():
    comparison = study(edit=varied).comparison
    (grid,) = grids_of(papers.findings, comparison)
    assert grid.header[1:] == [
        *("Authors, North", "Authors, South", "Rate, North", "Rate, South"),
        *("Ratio, South ÷ North", "95% interval", "q"),
    ]
    table = comparison.table[comparison.table["q"] < 0.05].set_index(["relation", "term"])
    for name, *cells in grid.cells():
        if not cells:
            relation = name.split(":")[0]
            continue
        row = table.loc[relation, name.split()[0]]
        table = table.drop(row.name)
        wanted = [row.n_authors_low, row.n_authors_high, 1000 * row.rate_low, 1000 * row.rate_high]
        wanted += [row.ratio, *(end for end in (row.ratio_low, row.ratio_high) if 0 < end < INF)]
        shown = re.findall(r"[\d.,]+|∞", " ".join(cells[:-1]))
        assert [float(x.replace(",", "").replace("∞", "inf")) for x in shown] == pytest.approx(
            wanted, rel=0.05
        )
        assert cells[-1] == "<0.001" or float(cells[-1]) == pytest.approx(row.q, abs=5e-4)
        assert ("‡" in name) == isinstance(row.fragile, str)
    assert table.empty
    assert "‡wording: The difference shrinks" in grid.note


def test_the_tables_for_a_paper_say_what_they_leave_out(monkeypatch):
    monkeypatch.setattr(papers, "MOST_TABLES", 2)
    monkeypatch.setattr(papers, "MOST_FIGURES", 3)
    comparison = comparison_of(*({"target": f"T{n % 3}", "term": f"n{n}"} for n in range(15)))
    *tables, last = papers.findings(Design(comparison), shown_rows(comparison))
    assert [table.notes[-1] for table in tables] == ["These are the 3 strongest of 5 rows."] * 2
    assert last == "More targets are in the stats table: 1."


def test_a_q_is_never_rounded_onto_a_level():
    assert list(map(figures.chance, [0.0496, 0.00999, 0.05, 0.0009, NAN])) == [
        *("0.0496", "0.00999", "0.050", "<0.001", "–")
    ]


@pytest.mark.parametrize("render", [terms_text, terms_html])
def test_an_empty_table_says_so(render):
    assert "No term was found." in render(comparison_of())
