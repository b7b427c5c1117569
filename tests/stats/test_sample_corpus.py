"""The sample corpus is what its program writes, and a study finds what was planted in it."""

import csv

import depie
from corpora import generate


def test_the_file_is_the_programs_output():
    with (generate.HERE / "posts.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == generate.COLUMNS
    assert rows == [list(map(str, row)) for row in generate.make_posts()]


def test_the_demo_finds_what_was_planted():
    study = depie.demo(jobs=1)
    table = study.stats.sort_values("n_authors").drop_duplicates("term", keep="last")
    table = table.set_index("term")
    assert set(table.loc[["hero", "leadership", "save", "trust", "nurse"], "leans"]) == {"Harbor"}
    assert set(table.loc[["fraud", "mandate", "lie", "lobbyist"], "leans"]) == {"Prairie"}
    assert table.loc[["doctor", "briefing", "visit", "interview", "council"], "leans"].isna().all()
    assert table.loc["recall", "n_wordings"] == 1
    assert table.loc["recall", "fragile"] == "wording"
    assert table.loc["recall", "q"] > 0.05
    assert "copies count as one: recall" in " ".join(repr(study).split())
    assert table.loc[["hero", "leadership", "fraud", "mandate", "lie"], "fragile"].isna().all()
    paper = {"IS_A", "HAS_A", "AS_AGENT", "AS_PATIENT", "AS_CONJUNCT"}
    assert set(study.stats["relation"]) >= paper | {"NAMED"}
