import json
import re
from collections import Counter
from html import unescape

import pytest

from depie.report import evidence, html
from depie.report.html import report_html
from depie.stats import compare_groups
from tests.report.studies import study


def data_of(page):
    return json.loads(re.search(r'id="data">(.*?)</script>', page, re.S)[1])


def records(columns):
    lists = {
        name: [column["values"][code] for code in column["codes"]]
        if isinstance(column, dict)
        else column
        for name, column in columns.items()
        if name not in ("words", "bounds")
    }
    return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]


@pytest.fixture
def no_plots(monkeypatch):
    monkeypatch.setattr(html, "MOST_PLOTS", 0)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"by": "margin"},
        {"sides": ("A", "B", "C")},
        {"by": "created_at:year"},
        {"targets": ("Vega", "Ito"), "by": "target"},
        {"groups": "B,C", "sides": ("A", "B", "C")},
    ],
    ids=str,
)
def test_every_row_has_its_own_evidence_and_counts(options):
    found = study(**options)
    page = found.html()
    assert page.count("<svg") == 4
    data = data_of(page)
    counted = found.comparison.relations
    rows, examples = records(data["rows"]), records(data["examples"])
    assert len(rows) == len(found.comparison.table) > 0
    for row in rows:
        uses = counted[(counted["relation"] == row["relation"]) & (counted["term"] == row["label"])]
        n_high = (uses["side"] == row.get("group", data["sides"][1])).sum()
        assert (row["n_low"], row["n_high"]) == (len(uses) - n_high, n_high)
        own = [example for example in examples if example["number"] == row["number"]]
        sizes = uses["side"].value_counts().clip(upper=evidence.PER_SIDE)
        assert Counter(example["side"] for example in own) == dict(sizes)
        for example in own:
            assert uses["side"][int(example["doc_id"])] == example["side"]
            assert example["text"] == f"🎉 Vega is a {row['label']} today"
            assert example["text"][slice(*example["term"])] == row["label"]
            assert example["text"][slice(*example["target"])] == "Vega"


def test_the_same_study_gives_the_same_file_with_its_methods():
    found = study()
    options = {"about": {"Parser": "fast <1>"}, "counts": {"records read": 12345}}
    page = found.html(**options)
    assert page == found.html(**options)
    for part in "<dd>fast &lt;1&gt;</dd>", "12,345", "Benjamini-Hochberg", *found.comparison.notes:
        assert part in page
    assert not re.search(r'(src|href)="(?!#|data:)|url\((?!#)|@import', page)


def test_the_methods_paragraph_gives_versions_counts_and_the_outcome(no_plots):
    found = study(groups="B,C", sides=("A", "B", "C"))
    about = {"depie": "9.1", "Parser": "fast-ab", "Patterns": "tweetie"}
    page = found.html(about=about, counts={"records read": 1000}, notes=["Invented <data>."])
    paragraph = unescape(re.search(r'id="paragraph">(.*?)</p>', page)[1])
    kept = found.documents[found.documents["party"] != "A"]
    for part in (
        "with depie 9.1. Parser: fast-ab. Patterns: tweetie. Of 1,000 records read",
        f"used {len(kept)} documents by {kept['author'].nunique()} authors",
        found.comparison.method,
        f"Of {len(found.comparison.table)} tests, 0 had q < 0.05.",
    ):
        assert part in paragraph
    assert "<li>Invented &lt;data&gt;.</li>" in page


def test_a_numbers_sides_and_sentences_show_their_values(no_plots):
    found = study(by="margin")
    data = data_of(found.html())
    low, high = (
        [float(x) for x in text.replace("−", "-").split(" to ")] for text in data["ranges"]
    )
    margin = found.documents["margin"]
    assert [low[0], high[1]] == pytest.approx([margin.min(), margin.max()])
    assert low[1] < high[0]
    for example in records(data["examples"]):
        value = float(example["value"].replace("−", "-"))
        assert value == pytest.approx(margin[int(example["doc_id"])])
        assert (value >= high[0]) == example["side"].startswith("high")


def test_a_pronouns_sentence_comes_with_the_text_before_it(no_plots):
    found = study()
    found.relations.loc[::2, "via"] = "pronoun"
    examples = records(data_of(found.html())["examples"])
    assert {(e["via"], e["before"]) for e in examples} == {("name", ""), ("pronoun", "😀 ")}


def test_with_nothing_significant_the_page_warns(no_plots):
    found = study()
    assert "No term has q" not in found.html()
    found.comparison.table["q"] = 0.5
    assert "No term has q &lt; 0.05" in found.html()


def test_with_no_extractions_there_is_still_a_report():
    found = study()
    relations = found.relations.head(0)
    comparison = compare_groups(relations, found.documents, found.comparison.settings)
    page = report_html(comparison, relations, found.documents, found.trees)
    assert "How North and South describe Vega" in page
    assert "with 0 extractions" in page


def test_a_sample_takes_each_author_once_before_any_twice(monkeypatch, no_plots):
    monkeypatch.setattr(evidence, "PER_SIDE", 10)
    examples = records(data_of(study(terms=["a", "b"]).html())["examples"])
    assert len(examples) == 80
    assert len({(example["number"], example["author"]) for example in examples}) == 80


def test_evidence_stops_at_its_budget_with_every_term_served_first(monkeypatch, no_plots):
    monkeypatch.setattr(evidence, "MOST_BYTES", 100_000)
    data = data_of(study(tail="<" * 300).html())
    assert 50_000 < len(evidence.page_json(data["examples"])) < 100_000
    assert len({(e["number"], e["side"]) for e in records(data["examples"])}) == 32


def test_only_the_strongest_rows_are_held_and_the_page_says_so(monkeypatch, no_plots):
    monkeypatch.setattr(html, "MOST_ROWS", 5)
    found = study()
    page = found.html()
    strongest = found.comparison.table["t"].abs().nlargest(5).tolist()
    assert [abs(t) for t in data_of(page)["rows"]["t"]] == pytest.approx(strongest, rel=1e-5)
    assert "holds the 5 rows with the largest |t|. The stats table has all 16." in page


def test_an_endless_sentence_is_cut_and_has_no_tree(no_plots):
    examples = data_of(study(tail="x" * 5000).html())["examples"]
    assert set(examples["bounds"]) == {0}
    for example in records(examples):
        assert len(example["text"]) <= evidence.LONGEST_TEXT + 2
        assert example["text"].endswith("x…")
        assert example["text"][slice(*example["target"])] == "Vega"


def test_without_trees_the_sentences_are_still_there(no_plots):
    found = study()
    examples = data_of(report_html(found.comparison, found.relations, found.documents))["examples"]
    assert set(examples["text"]) == set(found.relations["sentence"])


def test_with_no_term_tested_the_page_gives_the_advice():
    page = study(min_authors=500).html()
    assert "No term was tested." in page
    assert "--min-authors" in page


def test_unclear_dates_cost_only_the_plot_over_time():
    found = study()
    found.documents["created_at"] = "01/02/2020"
    page = found.html()
    assert page.count("<svg") == 3
    assert "There is no plot over time, because" in page
