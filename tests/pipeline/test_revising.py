"""Comparing a run again keeps its settings, and no command loses what a user did to its folder."""

import json
import os
import pickle
import shutil
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest
from pandas.testing import assert_frame_equal

import depie
from depie.cli.main import main
from depie.core import spool
from depie.core.errors import OutputError, UsageError

STUDY = Path("study")
RELATIONS = STUDY / "relations.csv"
SETTINGS = {"groups": "Prairie,Harbor", "cluster": "county", "moods": "assertion", "min_authors": 3}
OPTIONS = {"target": "Okafor", "pronouns": "she", "by": "group", "jobs": 1, **SETTINGS}


@pytest.fixture
def study(corpus):
    return depie.run(corpus, STUDY, **OPTIONS)


def record(folder=STUDY):
    return json.loads((folder / "run.json").read_text())


def files(folder=STUDY):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def compare(*flags):
    assert main(["compare", str(STUDY), *flags]) == 0
    return record()["statistics"]["settings"]


def test_compare_keeps_the_runs_settings_and_prints_them(study, capsys):
    before = (STUDY / "stats.csv").read_bytes()
    compare("--by", "Group")
    assert (STUDY / "stats.csv").read_bytes() == before
    assert "--groups Prairie,Harbor --cluster county --min-authors 3 --mood assertion" in (
        capsys.readouterr().err
    )
    assert compare("-q", "--min-authors", "4")["by"] == "Group"
    assert capsys.readouterr().err == ""


def test_a_new_field_drops_the_groups_and_the_rest_can_be_cleared(study):
    settings = compare("--by", "vote_margin")
    assert (settings["groups"], settings["cluster"]) == ([], "county")
    settings = compare("--clear", "cluster", "--clear", "min-authors")
    assert (settings["cluster"], settings["min_authors"], settings["moods"]) == (
        None,
        20,
        ["assertion"],
    )
    assert compare("--clear", "all", "--by", "group")["moods"] == []
    assert main(["compare", str(STUDY), "--clear", "clutser"]) == 2


def test_python_keeps_the_settings_too(study):
    assert_frame_equal(depie.compare(STUDY, by="group"), study.stats)
    assert_frame_equal(study.compare().stats, study.stats)
    assert study.compare(cluster=None).settings.cluster is None
    assert study.compare(clear="mood").settings.moods == ()


def test_a_run_without_authors_stops_until_it_is_told(posts, corpus):
    posts.rename(columns={"author": "who_wrote"}).to_csv(corpus, index=False)
    with pytest.raises(UsageError, match="author_field="):
        depie.run(corpus, STUDY, **OPTIONS)
    named = depie.run(corpus, author_field="who_wrote", **OPTIONS).stats
    depie.run(corpus, STUDY, target="Okafor", pronouns="she", jobs=1)
    assert main(["compare", str(STUDY), "--by", "group"]) == 2
    assert_frame_equal(
        depie.compare(STUDY, by="group", author_field="who_wrote", **SETTINGS), named
    )
    assert compare("--by", "group", "--author-field", "none")["distinct_writers"]
    assert compare("--by", "vote_margin")["distinct_writers"]


@pytest.mark.parametrize("field", ["who_wrote", "none"])
def test_a_parse_without_authors_can_be_told_of_them(posts, corpus, field):
    posts.rename(columns={"author": "who_wrote"}).to_csv(corpus, index=False)
    direct = depie.run(corpus, author_field=field, **OPTIONS)
    depie.parse(corpus, "posts.depie", jobs=1)
    for parsed in ("posts.depie", depie.parse("posts.depie")):
        study = depie.run(parsed, author_field=field, **OPTIONS)
        assert_frame_equal(study.relations, direct.relations)
        assert_frame_equal(study.compare().stats, direct.stats)
        with pytest.raises(UsageError, match="Did you mean 'who_wrote'"):
            depie.extract(parsed, target="Okafor", author_field="who_rote")
        with pytest.raises(UsageError, match="already read"):
            depie.extract(parsed, target="Okafor", text_field="who_wrote")


def test_extract_checks_the_order_of_dates(tmp_path):
    targets = tmp_path / "targets.yaml"
    targets.write_text("targets: [{name: Okafor, aliases: [{name: '@mayor', from: 2020-01-15}]}]")
    posts = {"text": ["@mayor is a hero."], "date": ["01/02/2020"]}
    found = [len(depie.extract(posts, targets=targets, date_order=it)) for it in ("DMY", "mdy")]
    assert found == [1, 0]
    with pytest.raises(UsageError, match="date_order"):
        depie.extract(posts, targets=targets, date_order="day")


def test_mentions_are_not_ignored_beside_a_run_folder():
    with pytest.raises(UsageError, match="needs documents="):
        depie.compare(STUDY, mentions=pd.DataFrame())


def keep_rows(n_rows):
    depie.write_table(depie.read_table(RELATIONS).head(n_rows), RELATIONS)


def cut_short(n_rows):
    whole = RELATIONS.read_bytes()
    keep_rows(n_rows)
    RELATIONS.write_bytes(whole[: RELATIONS.stat().st_size + 30])


@pytest.mark.parametrize("edit", [keep_rows, cut_short])
def test_an_edited_table_is_counted_as_it_is_and_never_replaced(study, corpus, capsys, edit):
    found = len(study.relations)
    edit(100)
    edited = RELATIONS.read_bytes()
    for _ in range(2):
        compare()
        printed = capsys.readouterr().err
        assert "Relations: 100." in printed and f"100 rows; the run found {found}" in printed
        assert (record()["counts"]["relations"], record()["changed"]) == (100, ["relations"])
        for again in (lambda: depie.run(corpus, STUDY, **OPTIONS), lambda: study.save(STUDY)):
            with pytest.raises(OutputError, match=r"relations\.csv: this was edited"):
                again()
        assert RELATIONS.read_bytes() == edited
    RELATIONS.rename("mine.csv")
    assert depie.run(corpus, STUDY, **OPTIONS).summary.relations == found
    assert "changed" not in record()


def test_documents_that_are_taken_out_are_not_said_to_lack_a_mention(study):
    depie.write_table(study.documents.head(200), STUDY / "documents.csv")
    for _ in range(2):
        compare()
        counts = record()["counts"]
        assert (counts["with_mention"], counts["removed"]) == (200, len(study.documents) - 200)
        assert counts["without_mention"] == study.summary.without_mention


def test_other_libraries_tables_are_compared(study):
    tables = [pa.Table.from_pandas(frame) for frame in (study.relations, study.documents)]
    expected = depie.compare(study.relations, study.documents, by="group", min_authors=3)
    assert_frame_equal(depie.compare(*tables, by="group", min_authors=3), expected)


def test_a_runs_targets_give_any_one_document_its_rows(tmp_path):
    turns = pd.DataFrame({"id": ["a", "b", "c"], "opponent": ["Okafor", "Reyes", ""]})
    turns["text"] = ["She lied.", "Okafor is a hero.", "Okafor won."]
    options = {"about": "opponent", "author_field": "none"}
    whole = depie.run(turns, tmp_path / "run", target="Okafor", pronouns="she", **options)
    assert whole.relations.term.tolist() == ["lie", "hero", "win"]
    for at, term in enumerate(whole.relations.term):
        alone = depie.extract(turns[at : at + 1], targets=tmp_path / "run/targets.yaml", **options)
        assert alone.term.tolist() == [term]


def test_any_other_edited_file_is_kept_aside(study, corpus, capsys):
    (STUDY / "stats.csv").write_text("my notes")
    compare()
    assert (STUDY / "edited-1/stats.csv").read_text() == "my notes"
    assert "kept in" in capsys.readouterr().err
    with (STUDY / "targets.yaml").open("a") as file:
        file.write("# checked\n")
    depie.run(corpus, STUDY, **OPTIONS | {"target": (), "targets": STUDY / "targets.yaml"})
    assert (STUDY / "edited-2/targets.yaml").read_text().endswith("# checked\n")
    depie.run(corpus, STUDY, **OPTIONS)
    assert not (STUDY / "edited-3").exists()


def test_tables_of_format_1_are_kept_since_edits_cannot_be_ruled_out(corpus):
    shutil.copytree(Path(__file__).with_name("formats") / "run-1", STUDY)
    RELATIONS.write_bytes(edited := RELATIONS.read_bytes().replace(b'"hero"', b'"star"'))
    compare()
    depie.run(corpus, STUDY, **OPTIONS)
    assert (STUDY / "edited-1/relations.csv").read_bytes() == edited


def test_the_demo_replaces_a_demo_but_no_other_study(study, corpus):
    before = files()
    with pytest.raises(OutputError, match="a study of your own"):
        depie.demo(STUDY)
    assert files() == before
    for _ in range(2):
        depie.demo("demo", jobs=1)
    depie.run(corpus, "demo", **OPTIONS)
    with pytest.raises(OutputError, match="a study of your own"):
        depie.demo("demo")


@pytest.mark.parametrize("name", ["stats.csv", "relations.csv", "report.html"])
def test_a_file_that_is_open_elsewhere_leaves_the_run_as_it_was(study, corpus, monkeypatch, name):
    before, replace = files(), os.replace

    def locked(source, destination):
        if STUDY / name in (source, destination):
            raise PermissionError(13, "in use by another process")
        replace(source, destination)

    monkeypatch.setattr(os, "replace", locked)
    with pytest.raises(OutputError, match=f"{name}.*close it"):
        study.save(STUDY)
    assert main(["compare", str(STUDY)]) == (name != "relations.csv")
    assert files() == before


def test_changed_tables_give_a_whole_study_that_says_so(study):
    merged = study.relations.replace({"term": {"hero": "champion", "fraud": "champion"}})
    changed = study.with_tables(relations=merged)
    assert "hero" in set(study.stats.term) - set(changed.stats.term)
    assert any("relations table was changed" in note for note in changed.notes)
    for _ in range(2):
        changed.save("merged")
    assert record(Path("merged"))["changed"] == ["relations"]
    assert_frame_equal(depie.load("merged").stats, changed.stats)
    assert not study.compare().run.record.get("changed")


def test_what_is_done_to_a_studys_own_frames_counts(study):
    study.documents["half"] = study.documents.group.str[0]
    assert not study.compare(by="half").run.record.get("changed")
    study.relations.loc[study.relations.term == "hero", "term"] = "star"
    study.save("without")
    assert "hero" not in set(pd.read_csv("without/stats.csv").term)


def test_a_study_too_large_for_memory_is_the_same_study(study, corpus, monkeypatch):
    monkeypatch.setattr(spool, "MEMORY_BYTES", 0)
    monkeypatch.setattr(spool, "BATCH_BYTES", 2000)
    large = depie.run(corpus, "large", **OPTIONS)
    assert record(Path("large"))["digests"] == record()["digests"]
    shutil.rmtree("large")
    for other in (large, pickle.loads(pickle.dumps(large))):
        assert_frame_equal(other.relations, study.relations)
        assert other.report_html() == study.report_html()
    assert "sentence" not in large.frames.relations


@pytest.mark.parametrize("clear", ["author-field", "all"])
def test_a_later_author_field_is_printed_and_can_be_cleared(study, capsys, clear):
    compare("--author-field", "none")
    assert compare()["distinct_writers"]
    assert capsys.readouterr().err.count("--mood assertion --author-field none") == 2
    assert not compare("--clear", clear, "--by", "group")["distinct_writers"]
