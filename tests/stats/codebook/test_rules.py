"""Which entries match a term, and what they make of it."""

import fnmatch
import random

import pytest

from depie.core.inflections import inflections
from depie.stats.codebook.book import from_mapping
from depie.stats.codebook.entries import BookEntry, Index
from depie.stats.codebook.rules import Rules


def ruling(book, row):
    relation, kind, term = row.split(" ", 2)
    return Rules([from_mapping(book)]).apply(relation, kind, term)


@pytest.mark.parametrize(
    ("entry", "row", "category"),
    [
        ("liar", "IS_A noun liar", "c"),
        ("Liars", "IS_A noun liar", "c"),
        ("liar", "IS_A noun not_liar", "not_c"),
        ("not_trust", "AS_PATIENT verb not_trust", "c"),
        ("not good", "IS_A adj not_good", "c"),
        ("not_trust", "AS_PATIENT verb trust", None),
        ("no*", "AS_PATIENT verb not_trust", None),
        ("corrupt*", "HAS_A noun corruption", "c"),
        ("corrupt*", "IS_A adj incorruptible", None),
        ("*corrupt*", "IS_A adj incorruptible", "c"),
        ("wom?n", "IS_A noun woman", "c"),
        ("[a]*", "IS_A noun ally", None),
        ("worri*", "AS_AGENT verb worry", "c"),
        ("lying", "AS_AGENT verb lie", "c"),
        ("stole", "AS_AGENT verb steal", "c"),
        ("misled", "AS_AGENT verb mislead", "c"),
        ("gave up", "AS_AGENT verb give up", "c"),
        ("worst", "IS_A adj bad", "c"),
        ("thieves", "IS_A noun thief", "c"),
        ("vice_presidents", "IS_A noun vice president", "c"),
        ("scared", "AS_AGENT verb scar", None),
        ("seed", "AS_AGENT verb see", None),
        ("news", "IS_A adj new", None),
        ("armed", "HAS_A noun arm", None),
        ("AS_AGENT(lie)", "AS_AGENT verb lie", "c"),
        ("as_agent(lied)", "AS_AGENT verb not_lie", "not_c"),
        ("AS_AGENT(lie)", "HAS_A noun lie", None),
        ("AS_AGENT(*)", "AS_AGENT verb win", "c"),
        ("attack", "AS_TOPIC noun attack on", "c"),
        ("AS_PATIENT(stand)", "AS_PATIENT verb stand with", None),
        ("give", "AS_AGENT verb give up", None),
    ],
)
def test_an_entry_matches(entry, row, category):
    codes = ruling({"categories": {"c": [entry]}}, row).codes
    assert [code.name for code in codes] == [category] * bool(category)


def test_a_negated_use_has_neither_a_score_nor_its_pole():
    book = {"scores": {"power": {"rule": 1}}, "categories": {"high_power": ["rule"]}}
    assert len(ruling(book, "AS_AGENT verb rule").codes) == 2
    assert ruling(book, "AS_AGENT verb not_rule").codes == []


def test_a_negated_entry_prevails_over_the_negation_of_another():
    book = {"categories": {"doubt": ["trust*", "not_trust*"], "faith": ["trust"]}}
    codes = ruling(book, "AS_PATIENT verb not_trust").codes
    assert sorted(code.name for code in codes) == ["doubt", "not_faith"]


@pytest.mark.parametrize(
    ("row", "values"),
    [
        ("AS_AGENT verb hate", [-3]),
        ("AS_PATIENT verb hate", [5]),
        ("IS_A adj hateful", [-2]),
        ("IS_A noun hat", [-1]),
        ("AS_AGENT verb love", [1.5]),
        ("AS_AGENT verb not_hate", []),
        ("IS_A adj not_bad", [0.5]),
    ],
)
def test_a_score_goes_by_the_most_specific_entry(row, values):
    scores = {"ha*": -1, "hate*": -2, "hate": -3, "hated": -4, "AS_PATIENT(hate)": 5}
    scores |= {"loved": 1, "loves": 2, "bad": -1, "not bad": 0.5}
    assert [code.value for code in ruling({"scores": {"s": scores}}, row).codes] == values


@pytest.mark.parametrize(
    ("term", "merged", "names"),
    [
        ("coronavirus", "covid", ["disease", "virus"]),
        ("not_covid-19", "not_covid", ["not_disease"]),
        ("coronavirus in", "coronavirus in", ["virus"]),
        ("flu", "flu", []),
    ],
)
def test_merging_keeps_negation_and_both_spellings_categories(term, merged, names):
    book = {
        "merge": {"Covid": ["coronavirus", "covid-*"]},
        "categories": {"disease": ["covid"], "virus": ["coronavirus"]},
    }
    found = ruling(book, f"HAS_A noun {term}")
    assert (found.term, sorted(code.name for code in found.codes)) == (merged, names)


def test_the_index_finds_what_trying_every_entry_finds():
    rng = random.Random(0)

    def word(letters):
        return "".join(rng.choices(letters, k=rng.randint(1, 5)))

    entries = {BookEntry.parse(word("abesy*?")) for _ in range(300)}
    index = Index(entries)
    for term in {word("abesy") for _ in range(200)}:
        forms = [term, *inflections(term, "noun")]
        expected = {e for e in entries if any(fnmatch.fnmatchcase(f, e.word) for f in forms)}
        assert {match.entry for match in index.matches("IS_A", "noun", term)} == expected
