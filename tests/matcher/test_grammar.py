"""The library on hand-built trees: other tools' conventions, and what no example can show."""

import pytest

from depie.matcher import load_patterns
from depie.matcher.explain import facts
from tests.matcher.helpers import facts_of, mentions_at, rows_of
from tests.trees import build

WON = "won/VERB/0/root/win"


@pytest.mark.parametrize(
    "tree",
    [
        f"Senator/PROPN/2/nmod:desc Kim/PROPN/3/nsubj {WON}",
        f"Senator/PROPN/2/compound Kim/PROPN/3/nsubj {WON}",
        f"Senator/PROPN/3/nsubj Kim/PROPN/1/flat {WON}",
        f"Senator/PROPN/3/nsubj Kim/PROPN/1/name {WON}",
    ],
)
def test_titles_under_each_convention(tree):
    assert facts_of(tree) == ["IS_A(senator)", "AS_AGENT(win)"]


@pytest.mark.parametrize("label", ["obl:agent", "obl", "nmod"])
def test_only_a_by_phrase_is_an_agent(label):
    start = "It/PRON/3/nsubjpass was/AUX/3/auxpass/be sent/VERB/0/root/send"
    assert facts_of(f"{start} by/ADP/5/case Kim/PROPN/3/{label}") == ["AS_AGENT(send)"]
    assert facts_of(f"{start} to/ADP/5/case Kim/PROPN/3/obl") == ["AS_PATIENT(send to)"]


def test_a_possessive_with_no_subtype():
    assert facts_of("Kim/PROPN/3/nmod 's/PART/1/case cats/NOUN/0/root/cat") == ["HAS_A(cat)"]


def test_a_name_that_modifies_a_noun_does_not_do_its_verb():
    assert facts_of(f"Kim/PROPN/2/compound team/NOUN/3/nsubj {WON}") == ["MODIFIES(team)"]


@pytest.mark.parametrize("helper", ["dont", "cannot", "ain’t", "WON'T"])
def test_contractions_left_whole(helper):
    tree = f"I/PRON/3/nsubj {helper}/AUX/3/aux trust/VERB/0/root Kim/PROPN/3/obj"
    assert facts_of(tree) == ["AS_PATIENT(not_trust)"]


def test_trees_with_no_lemmas_or_entities():
    tree = "Kim/PROPN/2/nsubj/_/_ Seems/VERB/0/root/_/_ Tired/ADJ/2/xcomp/_/_"
    assert facts_of(tree) == ["AS_AGENT(seems)", "IS_A(tired)"]


@pytest.mark.parametrize(
    "name",
    [
        "Bill/PROPN/1/conj Gates/PROPN/3/flat",
        "Bill/PROPN/4/compound//B-PER Gates/PROPN/1/conj/gate/I-PER",
        "Bill/PROPN/4/compound/_/_ Gates/PROPN/1/conj/_/_",
    ],
)
def test_names_stay_whole(name):
    rows = rows_of(f"Kim/PROPN/0/root and/CCONJ/3/cc {name}")
    assert facts(rows) == ["AS_CONJUNCT(bill gates)"]
    assert (rows["term_start"][0], rows["term_end"][0]) == (8, 18)


def test_a_whole_row():
    parse = build(
        "Hi/INTJ/0/root",
        "No/INTJ/0/root | Ann/PROPN/7/nsubj Kim/PROPN/1/flat is/AUX/7/cop/be no/DET/7/det "
        "deep/ADJ/6/amod State/NOUN/7/compound operative/NOUN/0/root",
    )
    rows = load_patterns().match(parse, mentions_at([2], [(2, 4)]))
    assert {name: column.tolist() for name, column in rows.items()} == {
        "doc": [1],
        "target": ["T"],
        "relation": ["IS_A"],
        "kind": ["noun"],
        "term": ["not_operative"],
        "argument": [""],
        "phrase": ["deep state operative"],
        "negated": [True],
        "mood": ["assertion"],
        "pattern": ["is_a_predicate_noun"],
        "via": ["name"],
        "mention": ["Ann Kim"],
        "sentence": ["Ann Kim is no deep State operative"],
        "target_start": [3],
        "target_end": [10],
        "term_start": [28],
        "term_end": [37],
        "argument_start": [-1],
        "argument_end": [-1],
    }


@pytest.mark.parametrize(
    ("tree", "moods"),
    [
        (f"Kim/PROPN/2/nsubj {WON}", ["assertion"]),
        (f"Kim/PROPN/2/nsubj {WON} ?!/PUNCT/2/punct", ["question"]),
        ("is/AUX/3/cop/be Kim/PROPN/3/nsubj sane/ADJ/0/root", ["question"]),
        ("Fire/VERB/0/root Kim/PROPN/1/obj", ["command"]),
        ("Met/VERB/0/root/meet Kim/PROPN/1/obj", ["assertion"]),
        ("Thank/VERB/0/root you/PRON/1/obj Kim/PROPN/1/vocative", ["assertion"]),
        (
            "Kim/PROPN/3/nsubj may/AUX/3/aux run/VERB/0/root and/CCONJ/5/cc win/VERB/3/conj",
            ["modal"] * 2,
        ),
        (
            "I/PRON/2/nsubj want/VERB/0/root to/PART/4/mark fire/VERB/2/xcomp Kim/PROPN/4/obj",
            ["modal"],
        ),
        ("Proud/ADJ/0/root to/PART/3/mark back/VERB/1/xcomp Kim/PROPN/3/obj", ["assertion"]),
        (
            "If/SCONJ/3/mark Kim/PROPN/3/nsubj wins/VERB/4/advcl/win run/VERB/0/root",
            ["conditional"],
        ),
        (
            "Did/AUX/4/aux/do Mayor/PROPN/3/nmod:desc Kim/PROPN/4/nsubj win/VERB/0/root",
            ["assertion", "question"],
        ),
    ],
)
def test_moods(tree, moods):
    assert rows_of(tree)["mood"].tolist() == moods


def test_one_very_long_sentence():
    size = 3000
    clauses = (
        f"Kim/PROPN/{2 * n + 2}/nsubj lied/VERB/{2 * n}/{'conj' if n else 'root'}/lie"
        for n in range(size)
    )
    assert facts_of(" ".join(clauses)) == ["AS_AGENT(lie)"] * size


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (
            "That/PRON/6/nsubj:outer is/AUX/6/cop/be not/PART/6/advmod why/ADV/6/advmod "
            f"Kim/PROPN/6/nsubj {WON}",
            ["AS_AGENT(win)"],
        ),
        (
            "Kim/PROPN/2/nsubj has/VERB/0/root/have yet/ADV/5/advmod to/PART/5/mark "
            "come/VERB/2/xcomp and/CCONJ/7/cc see/VERB/5/conj",
            ["AS_AGENT(have)", "AS_AGENT(not_come)", "AS_AGENT(not_see)"],
        ),
        (
            "Kim/PROPN/4/nsubj is/AUX/4/cop/be not/PART/4/advmod one/NUM/0/root of/ADP/7/case "
            "good/ADJ/7/amod doctors/NOUN/4/nmod/doctor",
            ["IS_A(not_good)", "IS_A(not_doctor)"],
        ),
        (
            "Kim/PROPN/2/nsubj came/VERB/0/root/come back/ADV/2/advmod",
            ["AS_AGENT(come back)"],
        ),
        (
            "Kim/PROPN/2/nsubj knew/VERB/0/root/know back/ADV/2/advmod then/ADV/2/advmod",
            ["AS_AGENT(know)"],
        ),
    ],
)
def test_scope_and_wording(tree, expected):
    rows = rows_of(tree)
    assert facts(rows) == expected
    assert set(rows["mood"].tolist()) == {"assertion"}


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (f"lol/INTJ/3/discourse Kim/ADV/3/advmod {WON}", ["AS_AGENT(win)"]),
        ("Kim/PROPN/3/nmod:poss 's/PART/1/case wrong/ADJ/0/root", ["IS_A(wrong)"]),
        ("Kim/PROPN/3/nsubj we/PRON/3/nsubj won/VERB/0/root/win", []),
        (
            "gave/VERB/0/root/give Kim/PROPN/1/obj a/DET/4/det prize/NOUN/2/appos",
            ["AS_PATIENT(give)"],
        ),
        (
            f"Kim/PROPN/6/obl ,/PUNCT/1/punct a/DET/4/det nurse/NOUN/6/nsubj ,/PUNCT/6/punct {WON}",
            ["IS_A(nurse)", "AS_AGENT(win)"],
        ),
    ],
)
def test_common_misparses(tree, expected):
    assert facts_of(tree) == expected


def test_a_name_keeps_its_verb_when_its_apposition_is_a_second_subject():
    tree = "Kim/PROPN/6/nsubj ,/PUNCT/1/punct a/DET/4/det nurse/NOUN/6/nsubj ,/PUNCT/4/punct"
    assert facts_of(f"{tree} {WON}") == ["IS_A(nurse)", "AS_AGENT(win)"]


@pytest.mark.parametrize("label", ["obl", "xcomp"])
def test_a_bare_name_after_a_verb_is_its_object_whatever_its_label(label):
    tree = f"They/PRON/2/nsubj fired/VERB/0/root/fire Kim/PROPN/2/{label}"
    assert facts_of(tree) == ["AS_PATIENT(fire)"]


@pytest.mark.parametrize("entity", ["PER", "ORG", "LOC"])
@pytest.mark.parametrize(
    "name",
    [
        "Nia/PROPN/1/conj//B-{0} Cole/PROPN/3/flat//I-{0}",
        "Nia/PROPN/4/compound//B-{0} Cole/PROPN/1/conj//I-{0}",
        "Nia/PROPN/4/compound Cole/PROPN/1/conj",
    ],
)
def test_a_name_is_whole_whatever_joins_its_words_and_whatever_its_type(name, entity):
    tree = f"Kim/PROPN/0/root and/CCONJ/3/cc {name.format(entity)}"
    assert facts_of(tree) == ["AS_CONJUNCT(nia cole)"]


@pytest.mark.parametrize("entity", ["B-PER", "B-ORG", "B-LOC", "O"])
@pytest.mark.parametrize(("word", "titles"), [("Goalkeeper", ["IS_A(goalkeeper)"]), ("Ohio", [])])
def test_a_title_is_an_ordinary_word_whatever_its_entity_tag(word, titles, entity):
    tree = f"{word}/PROPN/2/compound//{entity} Kim/PROPN/3/nsubj {WON}"
    assert facts_of(tree) == [*titles, "AS_AGENT(win)"]


@pytest.mark.parametrize(
    "subject",
    [
        "cleric/NOUN/2/nmod:desc Kim/PROPN/3/nsubj",
        "cleric/NOUN/3/nsubj Kim/PROPN/1/appos",
    ],
)
def test_a_close_apposition_is_read_as_a_title_is(subject):
    assert facts_of(f"{subject} {WON}") == ["IS_A(cleric)", "AS_AGENT(win)"]


@pytest.mark.parametrize("attachment", ["1/obl", "3/nmod"])
def test_in_goes_with_the_noun_before_it_wherever_the_tree_puts_it(attachment):
    start = "spoke/VERB/0/root/speak of/ADP/3/case faith/NOUN/1/obl"
    assert facts_of(f"{start} in/ADP/5/case Kim/PROPN/{attachment}") == ["AS_TOPIC(faith in)"]


@pytest.mark.parametrize("label", ["conj", "appos"])
def test_three_names_are_a_list_by_either_label(label):
    tree = f"Kim/PROPN/0/root ,/PUNCT/3/punct Cole/PROPN/1/{label} ,/PUNCT/5/punct"
    assert facts_of(f"{tree} Diaz/PROPN/1/{label}") == ["AS_CONJUNCT(cole)", "AS_CONJUNCT(diaz)"]


@pytest.mark.parametrize(("subject", "aux"), [("nsubj", "aux"), ("nsubj:pass", "aux:pass")])
def test_a_contracted_has_is_no_passive(subject, aux):
    tree = f"cuts/NOUN/0/root/cut Kim/PROPN/4/{subject} 's/AUX/4/{aux} made/VERB/1/acl:relcl/make"
    assert facts_of(tree) == ["AS_AGENT(make)"]


def test_an_adjective_that_opens_a_name_describes_nothing():
    assert facts_of(f"New/ADJ/2/amod Kim/PROPN/3/nsubj {WON}") == ["AS_AGENT(win)"]
    assert facts_of(f"Brave/ADJ/2/amod Kim/PROPN/3/nsubj {WON}") == ["IS_A(brave)", "AS_AGENT(win)"]


def test_an_order_to_a_name_is_a_command_and_no_claim():
    rows = rows_of("Kim/PROPN/2/vocative resign/VERB/0/root")
    assert (facts(rows), rows["mood"].tolist()) == (["AS_AGENT(resign)"], ["command"])
