"""What holds of pronouns whatever the ranker has learned, on hand-built trees."""

import numpy as np
import pytest

from depie.core.arrays import Coded
from depie.core.mentions import Context
from depie.mentions import Targets, make_targets
from depie.mentions.definition import Target
from tests.mentions.marks import marked, untagged
from tests.trees import build

SPOKE = "Okafor/PROPN/2/nsubj//B-PER spoke/VERB/0/root/speak ./PUNCT/2/punct"
SHE_WON = "She/PRON/2/nsubj won/VERB/0/root/win ./PUNCT/2/punct"
HE_WON, THEY_WON = SHE_WON.replace("She", "He"), SHE_WON.replace("She", "They")
RAIN = "Rain/NOUN/2/nsubj fell/VERB/0/root/fall ./PUNCT/2/punct"
YOU_LIE = "you/PRON/3/nsubj lie/VERB/0/root"


def met(other):
    return f"Okafor/PROPN/2/nsubj//B-PER met/VERB/0/root/meet {other}"


def resolved(*sentences, pronouns="she"):
    parse = build(" | ".join(sentences))
    mentions = make_targets(["Okafor"], pronouns).find(parse)
    return parse.form.take(mentions.word[mentions.is_pronoun]).tolist()


def about(value, *sentences, pronouns):
    """Return the pronouns' targets in a document that is about `value`."""
    targets = make_targets(list(pronouns), pronouns)
    found = targets.find(build(" | ".join(sentences)), Context(about=Coded.of([value])))
    return found.target.take(found.is_pronoun).tolist()


def test_pronouns_are_resolved_only_when_given():
    assert resolved(SPOKE, SHE_WON) == ["She"]
    assert resolved(SPOKE, SHE_WON, pronouns=None) == []
    assert resolved(SPOKE, SHE_WON, pronouns="he") == []


def test_a_pronoun_needs_the_name_in_its_own_document():
    assert not make_targets(["Okafor"], "she").find(build(SPOKE, SHE_WON)).is_pronoun.any()
    assert not make_targets(["Okafor"], "she").find(build(SHE_WON, SPOKE)).is_pronoun.any()


@pytest.mark.parametrize(
    "other",
    [
        "Bill/PROPN/2/obj//B-PER Reyes/PROPN/3/flat//I-PER",
        "Mr./PROPN/4/nmod:desc Reyes/PROPN/2/obj//B-PER",
        "@SenBillReyes/PROPN/2/obj",
        "#billreyes/PROPN/2/obj",
        "a/DET/4/det man/NOUN/2/obj",
        "nurses/NOUN/2/obj/nurse",
        "Congress/PROPN/2/obj//B-ORG",
        "@CityNews/PROPN/2/obj",
        "Christmas/PROPN/2/obj",
    ],
)
def test_one_who_does_not_fit_takes_no_pronoun(other):
    assert resolved(met(other), SHE_WON) == ["She"]


def test_another_persons_full_name_tells_the_gender_of_their_surname():
    parse = build(" | ".join([SPOKE, SPOKE.replace("Okafor", "Reyes"), SHE_WON]))
    for name, expected in (("Bill Reyes", 1), ("Mary Reyes", 0)):
        targets = Targets([Target("Okafor", pronouns=("she",))], others={name: ("Reyes",)})
        assert targets.find(parse).is_pronoun.sum() == expected


def test_a_description_of_the_target_is_no_other_person():
    is_doctor = "Okafor/PROPN/4/nsubj is/AUX/4/cop/be a/DET/4/det doctor/NOUN/0/root"
    assert resolved(is_doctor, SHE_WON) == ["She"]


def test_an_object_is_its_subject_only_as_a_reflexive():
    assert resolved(met("her/PRON/2/obj")) == []
    assert resolved(met("herself/PRON/2/obj")) == ["herself"]
    assert resolved(met("her/PRON/4/nmod:poss goals/NOUN/2/obj/goal")) == ["her"]
    assert resolved(SPOKE, "She/PRON/2/nsubj met/VERB/0/root her/PRON/2/obj") == ["She"]


def test_a_reflexive_that_only_stresses_is_no_mention():
    assert resolved("Okafor/PROPN/3/nsubj herself/PRON/1/nmod:unmarked spoke/VERB/0/root") == []
    assert resolved(met("Bill/PROPN/2/obj herself/PRON/2/obl:unmarked")) == []


def test_a_namesake_of_the_other_gender_takes_no_pronoun():
    assert resolved("John/PROPN/3/nsubj Okafor/PROPN/1/flat spoke/VERB/0/root", SHE_WON) == []


def test_a_stated_pronoun_outranks_the_first_name_that_the_user_gave():
    parse = build(f"John/PROPN/3/nsubj Okafor/PROPN/1/flat spoke/VERB/0/root | {SHE_WON}")
    assert make_targets(["John Okafor"], "she").find(parse).is_pronoun.tolist() == [False, True]


def test_one_whose_name_is_asked_is_not_the_one_just_named():
    asked = "What/PRON/0/root 's/AUX/1/cop her/PRON/4/nmod:poss {}/NOUN/1/nsubj"
    assert resolved(SPOKE, asked.format("name")) == []
    assert resolved(SPOKE, asked.format("plan")) == ["her"]


def test_a_speaker_is_not_the_she_of_her_own_quotation():
    parse = build("Okafor/PROPN/2/nsubj said/VERB/0/root “/PUNCT/2/punct she/PRON/2/ccomp")
    assert not make_targets(["Okafor"], "she").find(parse).is_pronoun.any()


def test_nor_is_a_speaker_who_is_a_pronoun():
    she_said = (
        "She/PRON/2/nsubj said/VERB/0/root “/PUNCT/2/punct her/PRON/5/nmod:poss turn/NOUN/2/obj"
    )
    assert resolved(SPOKE, she_said) == ["She"]


def test_a_noun_that_introduces_the_name_is_no_other_person():
    named = "A/DET/2/det woman/NOUN/5/nsubj named/VERB/2/acl Okafor/PROPN/3/xcomp//B-PER"
    assert resolved(f"{named} spoke/VERB/0/root", SHE_WON) == ["She"]


def test_a_pronoun_must_be_near_but_a_chain_may_run_on():
    assert resolved(SPOKE, *[RAIN] * 90, SHE_WON) == []
    assert resolved(SPOKE, *[RAIN, SHE_WON] * 200) == ["She"] * 200


def test_in_a_long_text_a_new_subject_takes_over():
    mary = "Mary/PROPN/3/nsubj//B-PER Reyes/PROPN/1/flat//I-PER spoke/VERB/0/root ./PUNCT/3/punct"
    assert len(resolved(SPOKE, *[SHE_WON] * 40, mary, SHE_WON, SHE_WON)) == 40


def test_it_and_they():
    its_plan = "Okafor/PROPN/2/nsubj cut/VERB/0/root its/PRON/4/nmod:poss prices/NOUN/2/obj/price"
    assert resolved(its_plan, "It/PRON/2/expl rains/VERB/0/root", pronouns="it") == ["its"]
    assert resolved(SPOKE, THEY_WON, pronouns="they") == ["They"]


def test_each_target_takes_its_own_pronouns():
    targets = make_targets(["Okafor", "Reyes"], {"Okafor": "she", "Reyes": "he"})
    parse = build(met("Reyes/PROPN/2/obj") + " | He/PRON/2/nsubj paid/VERB/0/root her/PRON/2/obj")
    assert targets.find(parse).target.tolist() == ["Okafor", "Reyes", "Reyes", "Okafor"]


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (f"Okafor/PROPN/3/vocative {YOU_LIE}", "[Okafor] [you] lie"),
        (f"Okafor/PROPN/3/nsubj {YOU_LIE}", "[Okafor] [you] lie"),
        (
            "you/PRON/2/nsubj lie/VERB/0/root ,/PUNCT/4/punct Okafor/PROPN/2/vocative",
            "[you] lie , [Okafor]",
        ),
        (
            "thank/VERB/0/root you/PRON/1/obj ,/PUNCT/4/punct Okafor/PROPN/1/vocative",
            "thank you , [Okafor]",
        ),
        (
            "you/PRON/3/nsubj are/AUX/3/cop dirt/NOUN/0/root ,/PUNCT/5/punct Okafor/PROPN/3/appos",
            "[you] are dirt , [Okafor]",
        ),
        (
            "you/PRON/2/nsubj met/VERB/0/root mom/NOUN/2/obj ,/PUNCT/5/punct Okafor/PROPN/3/appos",
            "you met mom , [Okafor]",
        ),
        (
            "you/PRON/2/nsubj know/VERB/0/root ,/PUNCT/2/punct Okafor/PROPN/2/vocative",
            "you know , [Okafor]",
        ),
        (
            "go/VERB/0/root Okafor/PROPN/1/vocative | Thank/VERB/0/root you/PRON/1/obj",
            "go [Okafor] Thank you",
        ),
        (
            "Okafor/PROPN/4/vocative :/PUNCT/1/punct you/PRON/4/nsubj lie/VERB/0/root",
            "[Okafor] : you lie",
        ),
        ("@Okafor/PROPN/2/vocative thank/VERB/0/root you/PRON/2/obj", "[@Okafor] thank you"),
        (f"@Okafor/PROPN/3/nsubj {YOU_LIE}", "@Okafor [you] lie"),
        ("@Okafor/PROPN/3/vocative she/PRON/3/nsubj lies/VERB/0/root", "[@Okafor] she lies"),
        ("Okafor/PROPN/2/nsubj fools/VERB/0/root you/PRON/2/obj", "[Okafor] fools you"),
        (
            "@Okafor/PROPN/4/vocative @a/PROPN/4/vocative you/PRON/4/nsubj lie/VERB/0/root",
            "[@Okafor] @a you lie",
        ),
        (
            "RT/X/4/discourse @Okafor/PROPN/4/vocative you/PRON/4/nsubj lie/VERB/0/root",
            "RT [@Okafor] you lie",
        ),
        (
            f"Okafor/PROPN/2/vocative go/VERB/0/root | Reyes/PROPN/3/vocative {YOU_LIE}",
            "[Okafor] go Reyes you lie",
        ),
        (
            f"Okafor/PROPN/3/vocative {YOU_LIE} | Mr./PROPN/2/nmod:desc Reyes/PROPN/0/root"
            " ,/PUNCT/2/punct you/PRON/2/parataxis",
            "[Okafor] [you] lie Mr. Reyes , you",
        ),
        (
            f"Okafor/PROPN/3/vocative {YOU_LIE} | you/PRON/2/nsubj lie/VERB/0/root"
            " Reyes/PROPN/2/vocative//B-PER",
            "[Okafor] [you] lie you lie Reyes",
        ),
        (
            "@Okafor/PROPN/2/vocative go/VERB/0/root Asap/PROPN/2/vocative//O"
            " | you/PRON/2/nsubj lie/VERB/0/root",
            "[@Okafor] go Asap [you] lie",
        ),
        (
            "Okafor/PROPN/4/vocative you/PRON/4/nsubj both/DET/2/det lie/VERB/0/root",
            "[Okafor] you both lie",
        ),
        (
            "@Okafor/PROPN/4/vocative you/PRON/3/det guys/NOUN/4/nsubj/guy rock/VERB/0/root",
            "[@Okafor] [you *guys] rock",
        ),
    ],
)
def test_you_is_the_one_spoken_to(tree, expected):
    assert marked(make_targets(["Okafor"], "she"), build(tree)) == expected


@pytest.mark.parametrize(
    ("subject", "before", "expected"),
    [("Okafor", [], ["her"]), ("Mary", [SPOKE], [])],
)
def test_an_opening_phrase_looks_forward_to_the_subject(subject, before, expected):
    opening = "In/ADP/3/case her/PRON/3/nmod:poss talk/NOUN/6/obl ,/PUNCT/3/punct"
    sentence = f"{opening} {subject}/PROPN/6/nsubj//B-PER won/VERB/0/root"
    assert resolved(*before, sentence) == expected


def test_a_verb_without_a_subject_borrows_one():
    assert resolved(f"{SPOKE} and/CCONJ/5/cc thanked/VERB/2/conj her/PRON/5/obj") == []
    told = "{}/PROPN/2/nsubj told/VERB/0/root {}/PROPN/2/obj help/VERB/2/xcomp herself/PRON/4/obj"
    assert resolved(told.format("Reyes", "Okafor")) == ["herself"]
    assert resolved(told.format("Okafor", "Reyes")) == []


def test_a_title_that_heads_the_name_is_no_other_person():
    titled = "Mayor/PROPN/3/nsubj//B-PER Okafor/PROPN/1/flat//I-PER spoke/VERB/0/root"
    the_mayor = "The/DET/2/det mayor/NOUN/3/nsubj left/VERB/0/root"
    assert resolved(titled, the_mayor, SHE_WON) == ["She"]
    assert resolved(SPOKE, the_mayor, SHE_WON) == []


def test_a_first_name_carries_on_from_the_full_name():
    full = "Amara/PROPN/3/nsubj//B-PER Okafor/PROPN/1/flat//I-PER spoke/VERB/0/root"
    assert resolved(full, SPOKE.replace("Okafor", "Amara"), SHE_WON) == ["She"]
    assert resolved(SPOKE, SPOKE.replace("Okafor", "Amara"), SHE_WON) == []


def test_trees_without_tags_or_lemmas_are_resolved():
    parse = build("Okafor/_/2/nsubj/_/_ lost/_/0/root/_/_ her/_/4/nmod:poss/_/_ keys/_/2/obj/_/_")
    assert marked(make_targets(["Okafor"], "she"), parse) == "[Okafor] lost [her] keys"
    assert len(make_targets(["Okafor"], "she").find(untagged("", "she", "Okafor"))) == 1


def test_a_free_pronoun_that_fits_is_whom_the_document_is_about():
    both = {"Okafor": "she", "Reyes": "he"}
    assert about("Okafor", SHE_WON, HE_WON, SHE_WON, pronouns=both) == ["Okafor"] * 2
    assert about("Reyes", SHE_WON, HE_WON, pronouns=both) == ["Reyes"]
    assert about("", SHE_WON, pronouns=both) == []
    assert about("Okafor", THEY_WON, pronouns={"Okafor": "they"}) == ["Okafor"]


def test_a_pronoun_with_an_antecedent_is_not_free():
    assert (
        about("Okafor", SPOKE.replace("Okafor", "Mary"), SHE_WON, pronouns={"Okafor": "she"}) == []
    )


def test_a_first_name_is_whom_the_document_is_about():
    hers, alone = {"Mary Okafor": "she"}, SPOKE.replace("Okafor", "Mary")
    assert about("Okafor", alone, SHE_WON, pronouns=hers) == ["Mary Okafor"]
    assert about("", alone, SHE_WON, pronouns=hers) == []
    other = "Mary/PROPN/3/nsubj//B-PER Reyes/PROPN/1/flat//I-PER spoke/VERB/0/root"
    assert about("Okafor", other, SHE_WON, pronouns=hers) == []


def test_a_free_pronoun_that_fits_two_is_neither():
    two = {"Okafor": "she", "Reyes": "she"}
    assert about("Okafor; Reyes", SHE_WON, pronouns=two) == []
    two["Reyes"] = "he"
    assert about("Okafor; Reyes", SHE_WON, HE_WON, pronouns=two) == ["Okafor", "Reyes"]


def test_a_free_you_counts_only_where_documents_are_addressed_to_the_target():
    you_lied = "You/PRON/2/nsubj lied/VERB/0/root/lie ./PUNCT/2/punct"
    assert about("Okafor", you_lied, pronouns={"Okafor": "she"}) == []
    assert about("Okafor", you_lied, pronouns={"Okafor": "she,you"}) == ["Okafor"]


def test_about_concerns_each_document_alone():
    context = Context(about=Coded.of(["Reyes", "", "Okafor", "Okafor"]))
    parse = build(SHE_WON, SHE_WON, "", SHE_WON)
    found = make_targets(["Okafor", "Reyes"], "she").find(parse, context)
    assert found.target.tolist() == ["Reyes", "Okafor"]
    assert np.array_equal(found.word, parse.doc_bounds[[0, 3]])
