"""However a corpus reaches the matcher, the rows are the same."""

import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import depie
from depie.pipeline.runner import crew
from depie.pipeline.runner.models import Model
from depie.pipeline.runner.workers import LocalWorkers
from depie.writers.tables import read_table

OKAFOR = {"target": "Okafor", "pronouns": "she"}


def by_document(rows):
    return rows.sort_values("doc_id", kind="stable", ignore_index=True)


def test_two_workers(corpus, expected, monkeypatch):
    sent, submit = [], LocalWorkers.submit
    monkeypatch.setattr(LocalWorkers, "submit", lambda *args: sent.append(1) or submit(*args))
    assert_frame_equal(depie.extract(corpus, jobs=2, **OKAFOR), expected)
    assert len(sent) > 5


def test_without_skipping(corpus, expected):
    assert_frame_equal(depie.extract(corpus, jobs=1, skip=False, **OKAFOR), expected)


def test_from_a_store_and_from_a_parse_in_memory(corpus, expected):
    depie.parse(corpus, "posts.depie", jobs=1)
    assert_frame_equal(depie.extract("posts.depie", jobs=1, **OKAFOR), expected)
    assert_frame_equal(depie.extract(depie.parse(corpus, jobs=1), jobs=1, **OKAFOR), expected)
    assert_frame_equal(depie.extract(depie.parse("posts.depie"), jobs=1, **OKAFOR), expected)


def test_through_conllu(corpus, expected):
    depie.parse(corpus, "posts.conllu", jobs=1)
    rows = depie.extract("posts.conllu", jobs=1, **OKAFOR)
    found = ["doc_id", *expected.loc[:, "target":"term_end"]]
    assert_frame_equal(rows[found], expected[found])


def test_shuffled_and_subset(corpus, posts, expected):
    part = posts.sample(frac=0.5, random_state=0)
    part.to_csv(corpus, index=False)
    rows = depie.extract(corpus, jobs=1, **OKAFOR)
    assert_frame_equal(by_document(rows), by_document(expected[expected.doc_id.isin(part.id)]))


def test_a_text_at_a_time(posts, expected):
    for doc_id, text in zip(posts.id[:20], posts.text, strict=False):
        rows = depie.extract(text, **OKAFOR).loc[:, "target":"term_end"]
        own = expected[expected.doc_id == doc_id].loc[:, "target":"term_end"]
        assert_frame_equal(rows, own.reset_index(drop=True))


def test_streamed_to_a_file_and_inside_a_run(corpus, expected):
    depie.extract(corpus, "rows.parquet", jobs=1, **OKAFOR)
    assert_frame_equal(read_table("rows.parquet"), expected)
    assert_frame_equal(depie.run(corpus, by="group", jobs=1, **OKAFOR).relations, expected)


def test_documents_that_share_an_id_get_the_same_ids_by_every_route(corpus, posts):
    posts.assign(id=[f"x{n % 250}" for n in range(len(posts))]).to_csv(corpus, index=False)
    expected = depie.extract(corpus, jobs=1, **OKAFOR)
    assert expected.groupby("doc_id").author.nunique().max() == 1
    depie.extract(corpus, "rows.parquet", jobs=1, **OKAFOR)
    assert_frame_equal(read_table("rows.parquet"), expected)
    depie.parse(corpus, "posts.depie", jobs=1)
    assert_frame_equal(depie.extract("posts.depie", **OKAFOR), expected)
    pd.read_csv(corpus, dtype=str)[::-1].to_csv(corpus, index=False)
    assert_frame_equal(by_document(depie.extract(corpus, jobs=1, **OKAFOR)), by_document(expected))


def test_only_distinct_texts_that_may_mention_the_target_are_parsed(corpus, posts, monkeypatch):
    seen, parse = [], Model.parse
    monkeypatch.setattr(
        Model, "parse", lambda m, texts, *a: seen.extend(texts) or parse(m, texts, *a)
    )
    summary = depie.extract(corpus, "rows.csv", target="Okafor", jobs=1)
    seen = [text for text in seen if text in set(posts.text)]  # the others are hashtags' words
    named = posts.text[posts.text.str.contains("okafor", case=False)]
    assert len(seen) == len(set(seen)) == summary.parsed - summary.repeated
    assert set(seen) <= set(named) and summary.repeated > 0 and summary.parsed < len(posts)


def test_a_pattern_with_no_target_sees_every_document(tmp_path):
    file = tmp_path / "objects.yaml"
    file.write_text("patterns:\n  - {name: o, relation: O, path: [verb -obj-> thing]}\n")
    texts = ["I like the dog.", "Okafor signed the bill."]
    alone = depie.extract(texts, patterns=file)
    assert alone.term.tolist() == ["dog", "bill"]
    assert_frame_equal(depie.extract(texts, patterns=file, target="Okafor"), alone)


@pytest.mark.parametrize(
    "test", ["lemma: [be, build]", "form: [BUILT, é, don't]", "lemma: [unheard]", "upos: VERB"]
)
@pytest.mark.parametrize("subject", ["target", "anyone"])
def test_a_store_is_narrowed_to_the_words_that_a_pattern_needs(corpus, posts, subject, test):
    Path("own.yaml").write_text(
        f"patterns:\n  - name: own\n    relation: OWN\n    path: [{subject} <-nsubj|obj- head]\n"
        f"    where: {{head: {{{test}}}}}\n",
        encoding="utf-8",
    )
    depie.parse([*posts.text[:80], "Okafor BUILT it.", "", "Okafor É it."], "posts.depie", jobs=1)
    options = {"patterns": "own.yaml", "all_entities": subject == "target"}
    rows = depie.extract("posts.depie", **options)
    assert_frame_equal(rows, depie.extract("posts.depie", skip=False, **options))
    summary = depie.extract("posts.depie", "rows.csv", **options)
    assert (summary.parsed < summary.documents) == ("upos" not in test)
    assert (summary.with_mention is None) == ("upos" not in test or subject != "target")


def test_a_long_search_of_a_store_moves_to_workers(corpus, expected, monkeypatch):
    depie.parse(corpus, "posts.depie", jobs=1)
    sent, submit = [], LocalWorkers.submit
    monkeypatch.setattr(LocalWorkers, "submit", lambda *args: sent.append(1) or submit(*args))
    monkeypatch.setattr(crew, "usable_cores", lambda: 2)
    monkeypatch.setattr(crew, "STORED_SCALE", 0.5)
    monkeypatch.setattr(crew, "WORTHWHILE_PARSED_SHARDS", 2)
    assert_frame_equal(depie.extract("posts.depie", **OKAFOR), expected)
    assert len(sent) > 3


def test_a_script_with_no_main_guard_under_spawn(corpus, expected):
    Path("script.py").write_text(
        "import multiprocessing, depie, depie.pipeline.runner.shards\n"
        "multiprocessing.set_start_method('spawn')\n"
        "depie.pipeline.runner.shards.SHARD_BYTES = 3000\n"
        "print(len(depie.extract('posts.csv', target='Okafor', pronouns='she', jobs=2)))\n"
    )
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"{len(expected)}\n", "")


FAILED = (
    "patterns:\n  - name: failed\n    relation: FAILED\n    path: [target <-nsubj- verb]\n"
    "    where: {verb: {lemma: fail}}\n"
)


@pytest.mark.parametrize("settled", [False, True])
def test_a_store_is_narrowed_for_a_named_target_but_keeps_its_hashtags(corpus, posts, settled):
    Path("own.yaml").write_text(FAILED)
    texts = [*posts.text[:80], "Okafor failed us.", "Go! #OkaforFailedUs", "Okafor won. #Yes"]
    depie.parse(texts, "posts.depie", jobs=1)
    options = {"patterns": "own.yaml", "target": "Okafor"}
    if settled:
        depie.run(texts, "study", target="Okafor", jobs=1)
        options = {"patterns": "own.yaml", "targets": "study/targets.yaml"}
    rows = depie.extract("posts.depie", **options)
    assert_frame_equal(rows, depie.extract("posts.depie", skip=False, **options))
    assert {"81", "82"} <= set(rows.doc_id)
    summary = depie.extract("posts.depie", "rows.csv", **options)
    assert summary.parsed < 10 and summary.with_mention is None
    mentions = depie.extract("posts.depie", table="mentions", **options)
    assert "83" in set(mentions.doc_id)


def test_a_narrowed_store_tells_a_misspelt_name_from_a_rare_pattern(corpus):
    Path("own.yaml").write_text(FAILED)
    depie.parse(["Okafor won.", "Lindqvist failed us."], "posts.depie")
    summary = depie.extract("posts.depie", "rows.csv", patterns="own.yaml", target="Okafor")
    assert summary.relations == 0
    assert summary.notes == ["No document with a word that the patterns need mentions 'Okafor'."]
    with pytest.raises(depie.DepieError, match="No document mentions 'Okfor'"):
        depie.extract("posts.depie", "rows.csv", patterns="own.yaml", target="Okfor")


def test_workers_that_start_during_the_read_end_with_a_refusal(corpus, monkeypatch):
    events = []

    class Idle(crew.Workers):
        def prepare(self, model):
            events.append(model.name)

        def close(self):
            events.append("closed")

    monkeypatch.setattr(crew, "LocalWorkers", lambda size: Idle())
    with pytest.raises(depie.DepieError, match="prty"):
        depie.run(corpus, by="prty", jobs=2, **OKAFOR)
    assert events == ["fast", "closed"]
