"""The bundled default parser, from raw text."""

import csv
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from depie.core.bundled import bundled
from depie.core.errors import ModelError
from depie.core.parse import Parse
from depie.parser import WEIGHTS, fast, load_parser
from depie.parser.scheme import Scheme
from depie.parser.spelling import features
from depie.tokenizer import tokenize
from tests.trees import assert_valid, columns

PARSER = load_parser()


def parse(*texts):
    return PARSER.parse(tokenize(texts))


def arcs(text):
    found = parse(text)
    rows = zip(found.form.tolist(), found.deprel.tolist(), found.head.tolist(), strict=True)
    return {(form, label, found.form[head]) for form, label, head in rows if head >= 0}


@pytest.mark.parametrize(
    ("text", "arc"),
    [
        ("Okafor's emails were released today.", ("Okafor", "nmod:poss", "emails")),
        ("Okafor's emails were released today.", ("emails", "nsubj:pass", "released")),
        ("The report was written by Okafor.", ("Okafor", "obl:agent", "written")),
        ("They shut down the schools.", ("down", "compound:prt", "shut")),
        ("I met a man who sells hats.", ("sells", "acl:relcl", "man")),
        ("lol President Okafor lied again", ("President", "nmod:desc", "Okafor")),
    ],
)
def test_the_subtypes_that_patterns_need(text, arc):
    assert arc in arcs(text)


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_most_rare_names_are_objects_in_any_letter_case(case):
    names = [
        "Okafor",
        "Varga",
        "Mbeki",
        "Lindqvist",
        "Haddad",
        "Quiroga",
        "Wojcik",
        "Adeyemi",
        "Petrova",
        "Tanaka",
    ]
    verb = case("fired")
    right = [(case(name), "obj", verb) in arcs(case(f"They fired {name}")) for name in names]
    assert sum(right) >= 8


def test_no_noun_has_a_function_words_label():
    found = parse("i dont trust okafor", "She admires Okafor.")
    assert ("PROPN", "advmod") not in zip(found.upos.tolist(), found.deprel.tolist(), strict=True)


def test_sentences_lemmas_and_entities():
    found = parse("Amara Okafor didn’t visit Lagos. Her lies &amp; tweets were worse!")
    assert found.sent_bounds.tolist() == [0, 7, 14]
    assert " ".join(found.lemma.tolist()) == (
        "Amara Okafor do not visit Lagos . her lie & tweet be bad !"
    )
    assert found.ner.tolist()[:7] == ["B-PER", "I-PER", "O", "O", "O", "B-LOC", "O"]


def test_real_handles_and_links_parse_like_masked_ones():
    real = parse("RT @amara_o: thanks @lee.bsky.social for this https://example.org/a?b=1")
    masked = parse("RT @USER12: thanks @USER7 for this URL33")
    for name in ("head", "deprel", "upos", "ner"):
        assert columns(real)[name] == columns(masked)[name]
    assert real.lemma[1] == "@amara_o"


def test_a_parse_is_the_same_in_any_batch():
    with (bundled("corpora") / "posts.csv").open(encoding="utf-8", newline="") as file:
        posts = [row["text"] for row in csv.DictReader(file)]
    rng = random.Random(0)
    words = " ".join(posts[:200]).split()
    # Shuffled words leave the network unsure, so that the least change of a score would show.
    texts = posts[:100] + [" ".join(rng.sample(words, rng.randrange(60))) for _ in range(300)]
    assert columns(parse(*texts)) == columns(Parse.concat([parse(text) for text in texts]))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text(st.characters() | st.sampled_from(" \n.'@#aT")), max_size=4))
def test_any_text_gives_valid_trees(texts):
    assert_valid(parse(*texts))


@pytest.mark.parametrize("text", ["word " * 10_000, "a" * 1_000_000, "! " * 3000], ids=len)
def test_extreme_text_gives_valid_trees(text):
    found = parse(text)
    assert_valid(found)
    assert np.diff(found.sent_bounds).max() <= 160


def test_an_unknown_or_damaged_model_is_named(tmp_path):
    with pytest.raises(ModelError, match="fats: no such parser"):
        load_parser("fats")
    (tmp_path / "model.json.gz").write_text("half")
    with pytest.raises(ModelError, match=r"model\.json\.gz: cannot read the model"):
        load_parser(tmp_path)


def test_an_abbreviation_with_a_slash_has_the_lemma_of_its_word():
    assert parse("I met w/ the mayor.").lemma.tolist()[1:3] == ["meet", "with"]


def test_a_hashtag_used_as_a_word_has_that_words_lemma():
    lemmas = parse("These #liars must go #MondayThoughts", "Okafor #lied about the #news").lemma
    tags = [lemma for lemma in lemmas.tolist() if lemma[0] == "#"]
    assert tags == ["#liar", "#MondayThoughts", "#lie", "#news"]


def test_a_tree_does_not_depend_on_whom_it_is_about():
    frame = "{0} and her staff are corrupt. {0}, a spokeswoman for the board, said so. FIRE {1}"
    names = "Smith", "Biden", "Okafor", "Nguyen", "Wojcik", "O'Neil", "Baker"
    found = [columns(parse(frame.format(name, name.upper()))) for name in names]
    for column in ("head", "deprel", "upos"):
        assert all(other[column] == found[0][column] for other in found)


def test_a_words_rows_do_not_depend_on_the_words_looked_up_with_it_or_before(monkeypatch):
    scheme = Scheme.load(WEIGHTS / "fast")
    forms = ["the", "Okafor", "OKAFOR", "Johnson", "@ada", "#Sooo", "3.14", "the", "’s", "😀"]
    alone = [fast.Vocabulary(scheme).look_up([form])[0].tolist() for form in forms[:2]]
    monkeypatch.setattr(fast, "CACHED_WORDS", 3)
    vocabulary = fast.Vocabulary(scheme)
    together = vocabulary.look_up(forms).tolist()
    assert together[:2] == alone
    assert [vocabulary.look_up([form])[0].tolist() for form in forms] == together


def test_features_come_in_the_order_that_the_weights_were_trained_with():
    assert list(zip(*features(["Soooo", "b2"]), strict=True)) == [
        ("wsoo", "cSoooo", "xXxx", "aS", "bso", "dsoo", "1o", "2oo", "3soo", "4soo", "nXx3"),
        ("wb0", "cb2", "xx0", "ab", "bb0", "db0", "10", "2b0", "3b0", "4b0", "nx02"),
    ]
