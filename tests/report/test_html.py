import re
from collections import Counter
from dataclasses import replace
from html import unescape

import pytest

from depie.core.summary import Summary
from depie.core.tables import OFFSET_COLUMNS
from depie.core.validation import Estimate, Validation
from depie.report import report_files, report_html
from depie.report.page import evidence, html
from depie.report.page.packing import page_json
from depie.stats import Settings, compare_groups
from tests.report.studies import CUT, data_of, records, study, varied


@pytest.fixture(autouse=True)
def no_plots(monkeypatch):
    monkeypatch.setattr(html, "draw", lambda *_: iter(()))


def section(page, name):
    """Return the text of the element that has this id, if none of its kind lies within it."""
    inner = re.search(rf'<(\w+) [^>]*?id="{name}"[^>]*>(.*?)</\1>', page, re.S)[2]
    return " ".join(unescape(re.sub(r"<.*?>", " ", inner)).split())


def examples_of(material):
    return records(data_of(report_html(material))["examples"])


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"by": None},
        {"by": "margin"},
        {"sides": ("A", "B", "C")},
        {"by": "created_at:quarter"},
        {"across": CUT},
        {"targets": ("Vega", "Ito"), "by": "target"},
        {"groups": "B,C", "sides": ("A", "B", "C")},
        {"n_authors": 2},
    ],
    ids=str,
)
def test_every_term_has_its_own_evidence_from_every_side(options):
    found = study(**options)
    data = data_of(report_html(found))
    documents = found.comparison.documents.astype({"side": object, "stratum": object}).fillna(
        {"stratum": ""}
    )
    counted = found.relations[["relation", "term"]].join(documents, how="inner")
    rows, examples = records(data["rows"]), records(data["examples"])
    assert len({row["link"] for row in rows}) == len(found.comparison.table) > 0
    for row in rows:
        uses = counted[(counted["relation"] == row["relation"]) & (counted["term"] == row["label"])]
        own = [example for example in examples if example["number"] == row["number"]]
        sizes = uses.groupby(["side", "stratum"]).size().clip(upper=evidence.PER_SIDE)
        assert Counter((example["side"], example["stratum"]) for example in own) == dict(sizes)
        for example in own:
            assert uses["side"][int(example["doc_id"])] == example["side"]
            assert example["text"] == f"🎉 Vega is a {row['label']} today"
            assert example["text"][slice(*example["term"])] == row["label"]
            assert example["text"][slice(*example["target"])] == "Vega"


def test_the_same_study_gives_the_same_file_which_needs_no_network(monkeypatch):
    monkeypatch.undo()
    page = report_html(study())
    assert page == report_html(study())
    assert not re.search(r'(src|href)="(?!#|data:)|url\((?!#)|@import', page)


def test_the_methods_paragraph_says_who_what_and_how_in_a_readers_words():
    found = replace(
        study(edit=varied, groups="North,South", sides=("North", "South", "West")),
        version="9.1",
        summary=Summary(documents=1000, parser="fast-1dc5433a8bcb"),
        targets=[
            {
                "name": "Vega",
                "aliases": [{"name": "@Mayor", "from": "2020-05-01"}],
                "exclude": ["Lou Vega"],
            }
        ],
        changed=["relations"],
    )
    files = report_files(found)
    paragraph = section(files["report.html"], "paragraph")
    kept = found.documents[found.documents["party"] != "West"]
    share = (found.relations["via"][kept.index] == "pronoun").mean()
    for part in (
        "depie 9.1",
        "“Vega” and “@Mayor” (from 2020-05-01), leaving out “Lou Vega”",
        "The forms found were “Vega” and “@Vega”",
        f"Pronouns were linked to the target automatically, and gave {share:.{int(share < 0.1)}%}",
        "the parser “fast”",
        "descriptions of the target (IS_A) and what belongs to the target (HAS_A)",
        "We changed the relations",
        f"Of 1,000 records read, the analysis used {len(kept)} documents",
        f"by {kept['author'].nunique()} authors",
        found.comparison.method,
        f"{(found.comparison.table['q'] < 0.05).sum()} had q < 0.05",
    ):
        assert part in paragraph
    assert not re.search(r"t_paper|1dc5|--|created_at", paragraph)
    assert files["methods.txt"].startswith(paragraph)
    assert "No extraction rested on a pronoun" in report_files(study())["methods.txt"]


def test_the_methods_paragraph_sizes_each_side_and_counts_the_tests_of_change_apart():
    found = study(across=CUT)
    paragraph = report_files(found)["methods.txt"]
    table = found.comparison.table.dropna(subset="p")
    within = table[table["stratum"] != "change"]
    assert f"{len(within)} tests within one period, {(within['q'] < 0.05).sum()} had" in paragraph
    assert f"Of {len(table) - len(within)} tests of change, none had q < 0.05." in paragraph
    assert sum(map(int, re.findall(r"(\d+) documents by \d+ authors \(", paragraph))) == 600
    months = found.documents["created_at"].astype(str).str[:7].value_counts()
    by_month = report_files(study(by="created_at:month"))["methods.txt"]
    assert f"Each month had from {months.min()} to {months.max()} documents." in by_month


def test_the_names_are_counted_on_each_side():
    found = study(edit=varied)
    counts = found.mentions.groupby(["mention", found.documents["party"]], observed=False).size()
    text = section(report_html(found), "counted")
    for form, line in {"Vega": "Vega", "@Vega": "@Vega", "she": "pronouns: she"}.items():
        cells = (rf"{counts[form, side]} \([\d.]+%\)" for side in ("North", "South"))
        assert re.search(" ".join([f" {line}", *cells]), text)


def test_a_name_is_shown_in_its_mentions():
    found = study(edit=varied)
    named = [example for example in examples_of(found) if example["pattern"] == "NAMED"]
    assert {example["text"][slice(*example["term"])] for example in named} == {"Vega"}
    assert set(found.mentions["name"].iloc[[int(e["doc_id"]) for e in named]]) == {"vega", "@vega"}


def test_notes_keep_their_facts_and_lose_flags_and_folders():
    notes = [
        "/home/me/posts.csv has 3 <odd> rows. --encoding may help. Run `depie x`.",
        "Use --by.",
        "Each counts once; --reposts keep counts all.",
    ]
    page = report_html(replace(study(), notes=notes, inputs=["/home/me/posts.csv", "."]))
    assert "<li>posts.csv has 3 &lt;odd&gt; rows.</li>" in page
    assert "<li>Each counts once.</li>" in page
    assert "/home/me" not in page
    assert " --" not in section(report_html(study(min_authors=500)), "summary")


def test_a_pasted_term_is_named_with_its_check_though_it_is_no_finding():
    def pasted(relations, mentions, documents):
        relations.loc[relations["term"] == "puppet", "wording"] = -1

    page = report_html(study(edit=pasted))
    assert re.search(
        r'id="set-aside">Fragile in the wording check[^<]*<a href="#term[^>]*>puppet<', page
    )
    assert "<b>puppet</b>" not in page
    claims = {row["claim"] for row in records(data_of(page)["rows"]) if row["label"] == "puppet"}
    assert claims and all("This is no finding" in text and "pasted" in text for text in claims)


def test_a_typical_wording_is_quoted_unless_it_lacks_its_terms_negation():
    def worded(relations, mentions, documents):
        relations["phrase"] = "a true " + relations["term"].str.removeprefix("not_")

    summary = section(report_html(study(terms=("hero", "not_liar"), edit=worded)), "summary")
    assert "a true hero" in summary
    assert "not_liar" in summary and "a true liar" not in summary


def test_a_fragile_finding_is_marked_and_its_check_explained():
    page = report_html(study(edit=varied))
    assert re.search(r'class="term listed fragile"[^>]*><b>puppet</b><sup>\*+‡', page)
    assert "when copies of one sentence count once. puppet" in section(page, "summary")


def test_validation_has_a_section_and_joins_the_paragraph():
    estimate = Estimate("precision", "all", 0.94, 0.9, 0.97, 200)
    page = report_html(
        replace(study(), validation=Validation([estimate], "Two coders judged.", []))
    )
    assert "judged right all 94.0% 90.0% to 97.0% 200" in section(page, "validation")
    assert section(page, "paragraph").endswith("Two coders judged.")
    assert 'id="validation"' not in report_html(study())


def test_a_group_keeps_its_colour_whichever_side_it_is():
    def colours(groups):
        found = re.search(r"--low: (#\w+); --high: (#\w+)", report_html(study(groups=groups)))
        return dict(zip(groups.split(","), found.groups(), strict=True))

    assert colours("North,South") == colours("South,North")
    assert len(set(colours("North,South").values())) == 2


def test_a_numbers_sides_and_sentences_show_their_values():
    found = study(by="margin")
    data = data_of(report_html(found))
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


def test_a_trend_is_told_in_dates():
    found = study(by="created_at:trend")
    data = data_of(report_html(found))
    assert data["sides"] == ["earlier", "later"]
    assert data["ranges"][0].startswith(min(found.documents["created_at"].astype(str)))
    for example in records(data["examples"]):
        assert example["value"] == found.documents["created_at"][int(example["doc_id"])]
    for mean in data["texts"]["mean"]["values"]:
        assert re.fullmatch(r"2020-\d\d-\d\d, against 2020-\d\d-\d\d", mean)


def test_a_pronouns_sentence_comes_with_the_text_before_it():
    found = {(e["via"], e["before"]) for e in examples_of(study(edit=varied)) if e["via"]}
    assert found == {("name", ""), ("pronoun", "😀 ")}


def test_with_no_finding_the_page_says_so_and_names_the_nearest_as_such():
    summary = section(report_html(study(bias=(0.5, 0.5))), "summary")
    assert summary.index("No term has q < 0.05") < summary.index("which are not findings")


def test_with_no_extractions_there_is_still_a_report():
    found = study()
    relations = found.relations.head(0)
    comparison = compare_groups(relations, found.documents, Settings(by="party"))
    page = report_html(replace(found, comparison=comparison, relations=relations))
    assert "How North and South describe Vega" in page
    assert "with 0 extractions" in page


def test_the_tables_of_the_first_release_give_a_report():
    found = study()
    relations, documents = (
        found.relations.drop(columns="argument"),
        found.documents.drop(columns="n_mentions"),
    )
    comparison = compare_groups(relations, documents, Settings(by="party"))
    old = replace(
        found, comparison=comparison, relations=relations, documents=documents, mentions=None
    )
    assert "Mentions of Vega were sought as “Vega”" in section(report_html(old), "counted")
    assert len(examples_of(old)) > 100


def test_a_sample_takes_each_author_once_before_any_twice(monkeypatch):
    monkeypatch.setattr(evidence, "PER_SIDE", 10)
    examples = examples_of(study(terms=("a", "b")))
    assert len(examples) == 80
    assert len({(example["number"], example["author"]) for example in examples}) == 80


def test_findings_get_their_sentences_first_and_then_every_row_gets_some(monkeypatch):
    found = study(
        by="created_at:month", bias=(0.95, 0.05), sides=("A",), n_docs=3000, n_authors=1500
    )
    table = found.comparison.table.assign(q=0.5)
    table.loc[table["n_docs"].idxmax(), "q"] = 0.01
    monkeypatch.setattr(evidence, "MOST_EXAMPLES", (table["n_docs"] > 0).sum() + 29)
    data = data_of(report_html(replace(found, comparison=replace(found.comparison, table=table))))
    shown = Counter((e["number"], e["side"]) for e in records(data["examples"]))
    for row in records(data["rows"]):
        assert shown[row["number"], row["group"]] == min(row["n_docs"], 30 if row["finding"] else 1)


def test_evidence_keeps_to_its_room_by_leaving_out_trees_and_then_sentences(monkeypatch):
    whole = data_of(report_html(found := study(tail="<" * 300)))
    size = len(page_json(whole))
    for room, is_whole in (size - 20_000, True), (size - 50_000, False), (size - 60_000, False):
        monkeypatch.setattr("depie.report.page.data.MOST_PAGE_BYTES", room)
        data = data_of(report_html(found))
        assert 0.8 * room < len(page_json(data)) < room
        examples = records(data["examples"])
        assert len({(e["number"], e["side"]) for e in examples}) == min(len(examples), 32)
        assert (len(examples) == len(whole["examples"]["number"])) == is_whole
        assert 0 < data["examples"]["bounds"][-1] < whole["examples"]["bounds"][-1]


def test_only_the_strongest_rows_are_held_and_the_page_says_so(monkeypatch):
    monkeypatch.setattr("depie.report.rows.MOST_LINKED", 5)
    page = report_html(found := study())
    strongest = found.comparison.table.nsmallest(5, "p")["term"].tolist()
    assert [row["label"] for row in records(data_of(page)["rows"])] == strongest
    assert "holds the 5 strongest rows. The stats table has all 16." in page


def test_a_row_that_the_user_added_without_offsets_shows_its_documents_start():
    found = study()
    relations = found.relations.assign(**dict.fromkeys(OFFSET_COLUMNS))
    examples = examples_of(replace(found, relations=relations))
    assert {(example["text"], *example["term"]) for example in examples} == {("😀", -1, -1)}


def test_an_endless_sentence_is_cut_and_has_no_tree():
    examples = data_of(report_html(study(tail="x" * 5000)))["examples"]
    assert set(examples["bounds"]) == {0}
    for example in records(examples):
        assert len(example["text"]) <= evidence.LONGEST_TEXT + 2
        assert example["text"].endswith("x…")
        assert example["text"][slice(*example["target"])] == "Vega"
