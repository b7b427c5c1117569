"""The Python functions, on strings and data frames."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import depie
from depie.core.errors import InputError, UsageError
from depie.core.summary import Summary
from depie.pipeline.runner.models import Model
from depie.pipeline.views import Parsed
from depie.readers.inputs import Texts, classify
from depie.readers.options import MAX_CHARACTERS
from tests.trees import build, columns

HERO = "Okafor is a hero."
RELATION_COLUMNS = (
    "doc_id author target relation kind term argument phrase negated mood pattern via mention "
    "sentence target_start target_end term_start term_end repost"
)


def test_one_sentence():
    rows = depie.extract(HERO, target="Okafor", pronouns="she")
    assert " ".join(rows.columns) == RELATION_COLUMNS
    assert rows[["doc_id", "relation", "term"]].values.tolist() == [["1", "IS_A", "hero"]]


@pytest.mark.parametrize("nothing", ["", "No one is named.", [], [None]])
def test_nothing_found_is_an_empty_table_of_the_same_types(nothing):
    rows = depie.extract(nothing, target="Okafor")
    assert rows.empty and rows.dtypes.equals(depie.extract(HERO, target="Okafor").dtypes)


@pytest.mark.parametrize("kind", [list, tuple, iter, pd.Series, np.array])
def test_texts_are_numbered_by_position(kind):
    texts = ["", HERO, None, HERO]
    assert depie.extract(kind(texts), target="Okafor").doc_id.tolist() == ["2", "4"]
    assert [len(doc.words) for doc in depie.parse(kind(texts))] == [0, 5, 0, 5]


def test_few_and_many_texts_parse_alike(posts, monkeypatch):
    texts = ["", *posts.text]
    few = depie.parse(texts)
    monkeypatch.setattr("depie.pipeline.parsing.FEW_FOR_ONE_JOB", 0)
    assert columns(depie.parse(texts, jobs=1).columns) == columns(few.columns)


@pytest.mark.parametrize(
    "text", [".", "...", "-", "and/or", "/s", "see https://example.org/a.csv", "a\nb.txt", "\0"]
)
def test_these_are_texts(text):
    assert classify(text) == Texts([text])


@pytest.mark.parametrize("name", ["gone.csv", "my posts.JSONL.gz", "data/*", "./gone", "x.depie"])
def test_a_missing_file_is_not_taken_for_a_text(name):
    with pytest.raises(InputError) as error:
        depie.extract(name, target="Okafor")
    assert Path(name).name in str(error.value)


def test_one_text_among_many_may_name_a_file():
    assert isinstance(classify([HERO, "see notes.txt", "Hello"]), Texts)


@pytest.mark.parametrize(
    ("inputs", "options", "message"),
    [
        (HERO, {}, "No target is given"),
        (HERO, {"traget": "Okafor"}, "Did you mean 'target'"),
        (HERO, {"target": "Okafor", "jobs": 0}, "jobs= is 0"),
        (HERO, {"target": "Okafor", "on": "author"}, "on= needs metadata="),
        (HERO, {"target": 3}, "Give a name in quotes"),
        (HERO, {"targets": ["Okafor"]}, "Give names as target="),
        ([HERO, 3], {"target": "Okafor"}, "Text 2 is of type int"),
        ("\ud83d", {"target": "Okafor"}, "surrogate"),
        (None, {"target": "Okafor"}, "Give paths, texts or a data frame"),
        ([" " * (MAX_CHARACTERS + 1)], {"target": "Okafor"}, "limit for one document"),
    ],
)
def test_mistakes_are_named(inputs, options, message):
    with pytest.raises(depie.DepieError, match=message):
        depie.extract(inputs, **options)


def test_fields_travel_whole_and_never_shadow_a_column():
    records = [{"text": HERO, "author": "a", "reply": 2**60 + 1, "term": "x"}, {"text": HERO}]
    members = pd.DataFrame({"author": ["a"], "party": ["P"], "kind": ["senator"]})
    rows = depie.extract(records[:1], target="Okafor", metadata=members, on="author")
    row = rows.iloc[0]
    assert rows.columns.is_unique
    assert (row.term, row.kind, row.party, int(row.reply)) == ("hero", "noun", "P", 2**60 + 1)
    assert {"x", "senator"} <= set(row)


def test_given_words_are_searched_though_the_text_hides_the_name(tmp_path):
    records = [{"text": "Oka for is a hero.", "tokens": ["Okafor", "is", "a", "hero", "."]}]
    depie.parse(records, tmp_path / "posts.depie")
    for source in (records, depie.parse(records), tmp_path / "posts.depie"):
        assert depie.extract(source, target="Okafor").term.tolist() == ["hero"]


def test_raw_text_and_conllu_in_one_corpus(tmp_path):
    own = "# newdoc id = d\n# note\n1\tHi\thi\tINTJ\tUH\t_\t0\troot\t_\t_\n\n"
    (tmp_path / "a.txt").write_text(HERO)
    (tmp_path / "b.conllu").write_text(own)
    (tmp_path / "c.txt").write_text("Bye")
    parsed = depie.parse(tmp_path)
    assert [doc.text for doc in parsed] == [HERO, "Hi", "Bye"]
    assert own in parsed.to_conllu() and parsed.to_conllu().count("# newdoc id") == 3


def test_views_of_a_parse():
    parse = build("Hi/INTJ/0/root", "", "Go/VERB/0/root | She/PRON/2/nsubj won/VERB/0/root/win")
    parsed = Parsed(parse, Summary())
    sentence = parsed[-1].sentences[1]
    she, won = sentence
    assert (len(parsed), parsed[1].sentences, sentence.text) == (3, [], "She won")
    assert (she.head, won.head, won.children, sentence.root) == (won, None, [she], won)
    assert (won.id, won.lemma, won.start, won.end, won.sentence) == (2, "win", 7, 10, sentence)
    assert parsed.to_frame()[["doc_id", "sentence", "id", "form", "head"]].values.tolist() == [
        ["1", 1, 1, "Hi", 0],
        ["3", 1, 1, "Go", 0],
        ["3", 2, 1, "She", 2],
        ["3", 2, 2, "won", 0],
    ]
    assert "nsubj" in sentence.tree() and "nsubj" in parsed._repr_html_()
    assert repr(parsed) == "<Parsed: 3 documents, 3 sentences, 4 words>"


def test_one_text_is_parsed_without_the_table_libraries():
    code = "import sys, depie; depie.parse('Hi there').to_conllu(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "pyarrow", "scipy", "loky"} & set(loaded)


@pytest.mark.parametrize("options", [{"by": "gruop"}, {"by": "group", "cluster": "cuonty"}])
def test_a_misspelt_field_costs_no_parse(corpus, monkeypatch, options):
    monkeypatch.setattr(Model, "parse", None)
    with pytest.raises(UsageError, match="Did you mean"):
        depie.run(corpus, "study", target="Okafor", jobs=1, **options)
    assert not Path("study").exists()


def test_a_field_may_first_appear_in_a_later_file(corpus):
    Path("first.jsonl").write_text(json.dumps({"text": HERO, "author": "early"}))
    study = depie.run(["first.jsonl", corpus], target="Okafor", by="group", jobs=1)
    assert study.documents.author[0] == "early"
