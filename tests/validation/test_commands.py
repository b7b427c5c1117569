"""`depie validate` and `--codebook` on a run folder, as a user goes through them."""

import json
import shutil

import openpyxl
import pandas as pd
import pytest

import depie
from depie.cli.main import main
from depie.core.errors import InputError
from depie.writers.tables import read_table

CODEBOOK = "categories:\n  dishonest: [liars, AS_AGENT(lie)]\n"
# The last of each side is in the category, in words that the codebook lacks.
POSTS = {
    "R": ["Vega is a liar.", "Vega lied.", "Critics blame Vega.", "Vega is a crook."],
    "D": [
        "Vega is a hero.",
        "Vega won. Q&amp;A",
        "We thank Vega, José.",
        "Vega lied.",
        "Vega is a crook.",
    ],
}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("validation")
    records = [
        {"id": f"doc{party}{n}", "author": f"user{party}{n // 2}", "party": party}
        | {"text": texts[n % len(texts)], "half": "ab"[n // 2 % 2]}
        for party, texts in POSTS.items()
        for n in range(100)
    ]
    (book := folder / "book.yaml").write_text(CODEBOOK)
    options = {"by": "party", "groups": "R,D", "min_authors": 5, "codebook": book}
    depie.run(records, folder / "run", target="Vega", jobs=1, progress=False, **options)
    book.unlink()  # the folder must not need it
    return folder / "run"


@pytest.fixture
def run(finished, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(finished, tmp_path / "run")


def filled(sheet):
    """The coder finds `blame` wrong, which is a quarter of one side's rows."""
    wrong = sheet["claim"].str.contains("blame")
    return sheet.assign(verdict=wrong.map({True: "wrong", False: "right"}))


def estimates(run):
    table = read_table(run / "validation.csv").set_index(["measure", "group"])
    return table["estimate"].astype(float)


def test_the_codebook_is_recorded_and_tested(run):
    assert main(["compare", "run", "--min-authors", "6"]) == 0
    row = depie.load(run).stats.query("term == 'dishonest' and relation == 'ALL'").iloc[0]
    assert (row["kind"], row["n_docs"], row["leans"]) == ("category", 70, "R")
    assert read_table(run / "categories.csv")["word"].tolist() == ["lie", "liar"]
    assert json.loads((run / "run.json").read_text())["codebooks"][0]["extractions_covered"] == 70


def test_a_sheet_is_seeded_and_blind(run):
    sheet = depie.validate_sample(run, "a.csv", n=40)
    assert list(sheet.columns) == ["item", "text", "claim", "verdict", "note"]
    assert len(sheet) == 40 and "[[Vega]] {{lied}}." in set(sheet["text"])
    assert "[[Vega]] {{won}}. Q&A" in set(sheet["text"])
    assert sheet.equals(depie.validate_sample(run, "a.csv", n=40))
    assert not sheet["text"].equals(depie.validate_sample(run, "b.csv", n=40, seed=1)["text"])


def test_sheets_as_spreadsheets_save_them_give_the_true_precision(run, capsys):
    assert main(["validate", "sample", "run", "-n", "60", "-o", "ann.xlsx"]) == 0
    sheet = filled(depie.validate_sample(run, "bo.csv", n=60))
    book = openpyxl.load_workbook("ann.xlsx")
    for row, verdict in enumerate(sheet["verdict"], 2):
        book["items"].cell(row, 4, verdict.title())
    book.save("ann.xlsx")
    sheet.sort_values("text").iloc[3:].to_csv("bo.csv", sep=";", index=False, encoding="cp1252")
    sheet.to_csv("cy.txt", sep="\t", index=False, encoding="mac_roman")
    assert main(["validate", "score", "run", "ann.xlsx", "bo.csv", "cy.txt"]) == 0
    assert "Three coders judged a random sample of 60 of the 200" in capsys.readouterr().out
    found = estimates(run)
    assert found["precision"][["all", "R", "D", "IS_A"]].tolist() == pytest.approx(
        [0.875, 0.75, 1, 1]
    )
    assert found["kappa", "all"] == found["alpha", "all"] == 1
    assert "87.5%" in (run / "report.html").read_text("utf-8")


def test_a_sheet_in_a_code_page_keeps_its_coders_apart_and_its_claims_checked(run):
    sheet = filled(depie.validate_sample(run, "a.csv", n=20))
    both = pd.concat([sheet.assign(coder=name) for name in ("Ира", "Оля")])
    both["verdict"] += "\N{NO-BREAK SPACE}"
    saved = {"index": False, "encoding": "cp1251", "errors": "replace"}
    both.to_csv("a.csv", **saved)
    depie.validate_score(run, "a.csv")
    assert estimates(run)["kappa", "all"] == 1
    both.assign(claim=both["claim"].tolist()[::-1]).to_csv("a.csv", **saved)
    with pytest.raises(InputError, match="another item's claim"):
        depie.validate_score(run, "a.csv")
    sheet.to_csv("a.txt", sep="\t", index=False, encoding="utf-16")
    with pytest.raises(InputError, match="Save it as UTF-8"):
        depie.validate_score(run, "a.txt")


def test_results_show_only_with_the_comparison_that_they_describe(run):
    filled(depie.validate_sample(run, "a.csv", n=60)).to_csv("a.csv")
    depie.validate_score(run, "a.csv")
    for flags, current in [
        (["--min-authors", "7"], True),
        (["--by", "half", "--groups", "a,b"], False),
        (["--by", "party", "--groups", "R,D"], True),
    ]:
        assert main(["compare", "run", *flags]) == 0
        assert ("One coder judged" in (run / "report.html").read_text("utf-8")) == current
        assert set(pd.read_csv(run / "validation.csv")["current"]) == {current}


def test_judging_every_document_gives_the_true_shares(run):
    filled(depie.validate_sample(run, "rows.csv", n=60)).to_csv("rows.csv")
    depie.validate_score(run, "rows.csv")
    sheet = depie.validate_sample(run, "a.csv", n=500, documents=True)
    true = sheet["text"].str.contains("liar|lied|crook")
    sheet.assign(verdict=true).to_excel("a.xlsx")
    depie.validate_score(run, ["a.xlsx"])
    found, sides = estimates(run), ["dishonest: R", "dishonest: D"]
    assert found["rate"][sides].tolist() == pytest.approx([0.5, 0.2])
    assert found["corrected_rate"][sides].tolist() == pytest.approx([0.75, 0.4])
    assert found["recall"][sides].tolist() == pytest.approx([2 / 3, 0.5])
    assert found["precision", "all"] == pytest.approx(0.875)


@pytest.mark.parametrize("column", ["verdict", "note", "mine"])
def test_a_sheet_that_was_written_in_is_never_overwritten(run, column, capsys):
    depie.validate_sample(run, "a.csv", n=20).assign(**{column: "right"}).to_csv(
        "a.csv", index=False
    )
    before = (run.parent / "a.csv").read_bytes()
    assert main(["validate", "sample", "run", "-o", "a.csv"]) == 1
    assert "never overwritten" in capsys.readouterr().err
    assert (run.parent / "a.csv").read_bytes() == before


def test_a_sheet_of_another_sample_or_run_is_refused(run, finished):
    for seed in (0, 1):
        filled(depie.validate_sample(run, f"{seed}.csv", n=20, seed=seed)).to_csv(f"{seed}.csv")
    with pytest.raises(depie.DepieError, match="Score one sample of extractions at a time"):
        depie.validate_score(run, ["0.csv", "1.csv"])
    with pytest.raises(depie.DepieError, match="was not drawn from"):
        depie.validate_score(finished, "0.csv")
    study = depie.load(run)
    study.with_tables(study.relations.iloc[1:]).save(run)
    with pytest.raises(depie.DepieError, match="have changed since this sample was drawn"):
        depie.validate_score(run, "0.csv")
