import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pytest

from depie.core.errors import UsageError
from depie.mentions import Census, Targets, make_targets
from depie.mentions.census import counting as module
from depie.mentions.census import sample
from depie.mentions.census.uses import Use, count_name_uses
from depie.mentions.definition import Target
from depie.mentions.personal import Name
from depie.mentions.prefilter import Prefilter
from tests.mentions.marks import untagged

HERS = {
    "Mayor Amara Okafor spoke.": 12,
    "We like Okafor's plan.": 40,
    "Thanks, Mayor Okafor!": 9,
    "Ask @MayorOkafor today.": 5,
    "The Okafor administration failed.": 3,
    "Vote for @amaraokafor": 2,
}
NOT_HERS = {
    "I met Dr. Tunde Okafor there.": 3,
    "So said Dr. Okafor.": 2,
    "Follow @DrOkafor or @TundeOkafor": 1,
    "Floods hit Okafor County and Fort Okafor.": 4,
    "Paul Okafor sang. Okafor has a fine voice.": 1,
}
SHARED = {
    "Sen. Amara Okafor spoke.": 9,
    "Rep. Tunde Okafor spoke.": 7,
    "Okafor spoke.": 6,
    "See @SenOkafor": 2,
    "See @RepOkafor": 2,
}


def texts_of(*corpora):
    return [text for corpus in corpora for text in Counter(corpus).elements()]


def settle(targets, *corpora):
    census = Census(targets if isinstance(targets, Targets) else make_targets(targets))
    census.add(pa.array(texts_of(*corpora)))
    return census.settle()


def mentioning(targets, corpus):
    texts = list(corpus)
    parse = untagged(*texts)
    return {texts[doc] for doc in parse.doc_of_word()[targets.find_all(parse).every.word]}


@pytest.mark.parametrize("name", ["Okafor", "okafor", "Amara Okafor"])
def test_the_surname_and_the_full_name_mean_one_person(name):
    targets, notes = settle(name, HERS, NOT_HERS)
    assert mentioning(targets, HERS | NOT_HERS) == set(HERS)
    assert "Amara Okafor" in notes[0]
    assert "Tunde Okafor (7), Fort Okafor (4), Okafor County (4) and Paul Okafor (1)" in notes[0]


def test_a_corpus_in_lower_case_shows_as_much():
    hers = {"mayor mary okafor spoke": 9, "we like okafor": 9}
    targets, _ = settle("Okafor", hers, {"paul okafor sang": 2})
    assert mentioning(targets, [*hers, "paul okafor sang"]) == set(hers)


def test_an_epithet_is_no_first_name():
    words = ("Beijing", "Cancún", "Caracas", "Traitor", "Slidin", "Presidnet")
    epithets = {f"No to {it} Okafor.": 2 for it in words}
    assert mentioning(settle("Okafor", HERS, epithets)[0], epithets) == set(epithets)


def test_a_title_shows_that_an_ordinary_word_is_a_first_name():
    targets, _ = settle("Okafor", {"Rep. Chip Okafor spoke.": 9, "Okafor spoke.": 9})
    assert mentioning(targets, ["Ask @RepChipOkafor", "Ask Paul Okafor"]) == {"Ask @RepChipOkafor"}


@pytest.mark.parametrize(("junior", "counts"), [("Paul Okafor Jr.", 0), ("Paul R. Okafor Jr.", 1)])
def test_a_junior_is_another_unless_it_is_the_formal_name(junior, counts):
    targets, _ = settle("Okafor", {"Paul Okafor won.": 30, f"{junior} won.": 2})
    assert len(mentioning(targets, [f"{junior} won."])) == counts


def test_a_title_shows_whose_the_bare_surname_is_where_a_relative_is_often_named():
    corpus = {"Okafor won.": 200, "Mayor Paul Okafor won.": 9, "Mary Okafor sang.": 15}
    assert "Every Okafor that is not excluded counts" in settle("Okafor", corpus)[1][0]
    targets, _ = settle("Okafor", corpus, {"Mayor Okafor spoke.": 10})
    assert "Mary Okafor sang." not in mentioning(targets, corpus)


@pytest.mark.parametrize(
    ("name", "full"),
    [("Van Okafor", "Paul Van Okafor"), ("Okafor", "Paul al Okafor"), ("Okafor", "Al Okafor")],
)
def test_a_particle_is_part_of_the_surname(name, full):
    own = {f"Mayor {full} won.": 9, f"Ask {name}.": 9, f"Ask {full.removeprefix('Paul ')}.": 2}
    corpus = own | {f"Mary {name} sang.": 1}
    targets, _ = settle(name, corpus)
    assert (targets.targets[0].aliases, mentioning(targets, corpus)) == ((full,), set(own))


def test_a_surname_that_is_also_a_title_means_one_person():
    own = {"Sen. Paul King won.": 20, "King won.": 9}
    corpus = own | {"Mary King sang.": 2, "Harrison King sang.": 1, "King Charles came.": 2}
    assert mentioning(settle("King", corpus)[0], corpus) == set(own)


def test_a_misspelt_first_name_is_no_other_person():
    corpus = {"Hillary Okafor won.": 20, "Hilary Okafor won.": 3, "Killary Okafor won.": 3}
    assert mentioning(settle("Okafor", corpus)[0], corpus) == set(corpus)


def test_a_shared_surname_stops_and_says_how_to_choose():
    message = r'Amara Okafor \(11\) and Tunde Okafor \(9\).*--target "Amara Okafor".*everyone: yes'
    with pytest.raises(UsageError, match=message):
        settle("Okafor", SHARED)
    others = {text.replace("Okafor", "Reyes"): count for text, count in SHARED.items()}
    with pytest.raises(UsageError, match="The same goes for Reyes"):
        settle(["Okafor", "Reyes"], SHARED, others)


def test_one_bearer_of_a_shared_surname_can_be_chosen():
    targets, notes = settle("Tunde Okafor", SHARED)
    assert mentioning(targets, SHARED) == {"Rep. Tunde Okafor spoke.", "See @RepOkafor"}
    assert "only after the full name" in notes[0]


def test_a_relative_does_not_get_the_bare_surname():
    targets, _ = settle("Tunde Okafor", HERS, NOT_HERS)
    assert not mentioning(targets, HERS)


@pytest.mark.parametrize(
    "target", [Target("Okafor", everyone=True), Target("Okafor", exclude=("Paul Okafor",))]
)
def test_a_user_who_has_chosen_is_not_stopped(target):
    assert mentioning(settle(Targets([target]), SHARED)[0], SHARED) == set(SHARED)


@pytest.mark.parametrize(
    "corpus",
    [
        {"Amara Okafor met Tunde Okafor in Okafor County.": 1},
        {"Okafor spoke.": 300, "Tunde Okafor sang.": 4},
    ],
)
def test_little_evidence_changes_nothing(corpus):
    assert settle("Okafor", corpus)[0].targets == (Target("Okafor", settled=True),)


@pytest.mark.parametrize(
    ("name", "corpus"),
    [
        ("immigrants", {"Mary immigrants came.": 20, "Paul immigrants left.": 20}),
        ("Washington", {"They met in Washington.": 30, "George Washington won.": 9}),
        ("George Washington", {"They met in Washington.": 30, "George Washington won.": 9}),
        ("Disney", {"We met at Disney.": 9, "Disney grew.": 30, "Walt Disney drew.": 6}),
        ("Ford", {"I drive a Ford.": 4, "Ford is late.": 20, "Henry Ford began it.": 6}),
        ("Ford", {"Ford shares fell.": 2, "my ford is old": 9, "Henry Ford began it.": 6}),
        ("United Airlines", {"United Airlines is late.": 20, "Airlines are late.": 20}),
        ("New York", {"New York votes.": 20, "York votes.": 20}),
    ],
)
def test_things_are_left_alone(name, corpus):
    targets, notes = settle(name, corpus)
    assert (targets.targets[0].aliases, targets.targets[0].exclude, notes) == ((), (), [])


def test_a_person_must_lead_the_firm_too():
    corpus = {"Mary Ford spoke.": 15, "Paul Ford spoke.": 5, "Ford spoke.": 20}
    assert settle("Ford", corpus, {"She is a Ford fan.": 6})[0].targets[0].aliases == ("Mary Ford",)
    with pytest.raises(UsageError, match="several people"):
        settle("Ford", corpus, {"Ford trucks sell.": 6})


@pytest.mark.parametrize("name", ["Núñez", "Nunez", "José Núñez", "Jose Nunez"])
def test_a_persons_name_counts_with_and_without_its_accents(name):
    own = {"Sen. José Núñez won.": 9, "Núñez won.": 5, "Jose Nunez won.": 2, "Nunez won.": 1}
    own |= {"Ask @SenNunez": 1, "Ask @josenunez": 1, "See #Núñez2024": 1}
    corpus = own | {"María Núñez sang.": 1, "Maria Nunez sang.": 1}
    targets, _ = settle(name, corpus)
    assert mentioning(targets, corpus) == set(own)
    assert targets.may_mention(pa.array(own)).all()


@pytest.mark.parametrize("handle", ["@senaokafor", "@REPAOKAFOR", "@okafortx", "@okaforny12"])
def test_initials_and_states_need_no_capitals(handle):
    assert mentioning(settle("Okafor", HERS)[0], [f"Ask {handle}", "Ask @okaforme"]) == {
        f"Ask {handle}"
    }


def test_a_handle_that_stands_before_the_name_is_pointed_out():
    beside = {"Thank you @CityHall Okafor": 5, "@fan Okafor lied": 9, "See @News, Okafor said": 9}
    notes = settle("Okafor", HERS, beside)[1]
    assert [note.split()[0] for note in notes[1:]] == ["@CityHall"]


@pytest.mark.parametrize("name", ["Zenith", "Zenith Airlines"])
@pytest.mark.parametrize("handle", ["@ZenithAir", "@zenithsupport", "@Zenith"])
def test_a_firms_own_handle_counts(name, handle):
    own = {f"{handle} lost it": 30, "Zenith Airlines is late": 12}
    corpus = own | {"See @ZenithFans": 11}
    assert mentioning(settle(name, corpus)[0], corpus) == set(own)


def test_another_handle_that_rivals_a_firms_name_is_only_pointed_out():
    corpus = {"@ZenithTravel lost it": 30, "Zenith is late": 12, "See @ZenithFans": 11}
    targets, notes = settle("Zenith", corpus)
    assert mentioning(targets, corpus) == {"Zenith is late"}
    assert [note.split()[:4] for note in notes] == [["@ZenithTravel", "is", "used", "30"]]
    assert not settle(Targets([Target("Zenith", ("@zenithtravel",))]), corpus)[1]


@pytest.mark.parametrize(
    ("name", "own", "others"),
    [
        (
            "United",
            {"United lost my bag.": 30, "Thanks United": 3, "On Monday United was late.": 3},
            {"Manchester United won.": 2, "Leeds United lost.": 1},
        ),
        ("United", {"United Airlines is late.": 2, "I fly United.": 2}, {"Leeds United won.": 1}),
        ("United", {"United lost my bag.": 30, "F United": 2}, {}),
        ("United", {"Manchester United won.": 9, "United scored.": 20}, {"Leeds United lost.": 4}),
        ("United", {"United lost my bag.": 3}, {"Manchester United won.": 1}),
        ("China", {"It began in China.": 9, "China grew.": 30, "Wuhan China is big.": 2}, {}),
        ("Democrats", {"Democrats won.": 40, "Houston Democrats met.": 2}, {}),
        ("Senate", {"The Senate met.": 40, "The Schumer Senate met.": 2}, {}),
    ],
)
def test_a_longer_name_is_anothers_unless_it_is_the_usual_one(name, own, others):
    targets, notes = settle(name, own, others)
    assert mentioning(targets, own | others) == set(own)
    assert all(" ".join(text.split()[:2]) in notes[-1] for text in others)


def test_a_few_uses_of_an_unknown_first_name_settle_nothing():
    corpus = {"Tunde Bush won.": 3, "Mary Bush sang.": 1}
    targets, notes = settle("Bush", corpus)
    assert (mentioning(targets, corpus), notes) == (set(corpus), [])


def test_the_usual_longer_name_becomes_an_alias():
    targets, notes = settle("United", {"Leeds United won.": 4, "United scored.": 2})
    assert targets.targets[0].aliases == ("Leeds United",)
    assert notes == ["Counted as United: Leeds United (4)."]


@pytest.mark.parametrize(("n_wishes", "is_namesake"), [(5, True), (30, False)])
def test_hope_is_a_first_name_where_it_often_stands_inside_a_sentence(n_wishes, is_namesake):
    corpus = {"Hope Okafor runs the bakery": n_wishes, "We met Hope Okafor there": 1}
    assert ("Hope Okafor" in settle("Okafor", HERS, corpus)[0].targets[0].exclude) == is_namesake


@pytest.mark.parametrize("n_hers", [1, 4])
def test_stated_pronouns_rule_out_a_relative_who_alone_is_named_in_full(n_hers):
    corpus = {"Okafor spoke.": 30, "Mary Okafor sang.": n_hers}
    targets, notes = settle(make_targets(["Okafor"], "he"), corpus)
    assert mentioning(targets, corpus) == {"Okafor spoke."}
    assert f"Mary Okafor ({n_hers})" in notes[0]
    assert mentioning(settle(make_targets(["Okafor"], "she"), corpus)[0], corpus) == set(corpus)


def test_a_stray_local_title_marks_another_person():
    own = {"Sen. Amara Okafor spoke.": 60, "Okafor spoke.": 20, "Dictator Okafor spoke.": 1}
    corpus = own | {"Sheriff Okafor spoke.": 1}
    assert mentioning(settle("Okafor", corpus)[0], corpus) == set(own)


@pytest.mark.parametrize("name", ["Amara Okafor", "Mayor Amara Okafor", "Dr. Amara Okafor"])
def test_a_local_title_may_be_anyones_who_has_no_national_one(name):
    corpus = {f"{name} spoke.": 60, "Okafor spoke.": 20, "Sheriff Okafor spoke.": 1}
    assert mentioning(settle("Okafor", corpus)[0], corpus) == set(corpus)


def test_a_handle_may_be_short_or_a_campaigns_or_have_its_last_letter_doubled():
    own = dict.fromkeys(["Ask @senkaydow", "Ask @VoteKayDow", "Ask @kaydoww", "Ask @KDoww"], 1)
    own |= {"Sen. Kay Dow spoke.": 20}
    corpus = own | {"Ask @VoteBobDow": 1, "Ask @windoww": 1}
    assert mentioning(settle("Dow", corpus)[0], corpus) == set(own)


def test_other_people_get_one_term_each():
    near = {
        "Okafor and Gov. Paul Reyes met.": 5,
        "Okafor and Reyes met.": 4,
        "Okafor and @GovReyes met @PaulReyes": 2,
        "Okafor and Mary Reyes met.": 1,
        "Okafor says Merry Christmas.": 9,
        "Okafor likes Christmas.": 9,
    }
    targets, _ = settle("Okafor", HERS, near)
    terms = ["reyes", "@govreyes", "@paulreyes", "mary reyes", "christmas", "@mayorokafor"]
    expected = [*["paul reyes"] * 3, "mary reyes", "christmas", "amara okafor"]
    assert list(map(targets.term_for, terms)) == expected


def test_a_middle_initial_or_few_uses_make_no_second_term():
    targets, _ = settle("Okafor", HERS, {"Okafor met Paul Reyes.": 4, "Okafor met Reyes.": 2})
    terms = ["reyes", "paul j. reyes", "amara n. okafor", "plan b vote"]
    expected = ["paul reyes", "paul reyes", "amara okafor", "plan b vote"]
    assert list(map(targets.term_for, terms)) == expected


def test_the_settled_file_needs_no_corpus(tmp_path):
    targets, _ = settle("Okafor", HERS, NOT_HERS, {"Okafor and Paul Reyes, or Reyes": 5})
    (tmp_path / "t.yaml").write_text(targets.to_yaml(), encoding="utf-8")
    again = make_targets(file=tmp_path / "t.yaml")
    assert again.stated == targets.stated
    assert settle(again, SHARED)[0].targets == targets.targets


@pytest.mark.parametrize("seed", range(3))
def test_the_outcome_depends_on_neither_order_nor_batches(seed, monkeypatch):
    near = {f"Okafor and Paul Reyes met {'Reyes' * (n % 2)} {n} times.": 1 for n in range(60)}
    monkeypatch.setattr(sample, "SAMPLE_BYTES", 2000)
    expected = settle("Okafor", HERS, NOT_HERS, near)
    assert expected[0].term_for("reyes") == "paul reyes"
    monkeypatch.setattr(module, "BYTES_AT_ONCE", 400)
    texts, rng = texts_of(HERS, NOT_HERS, near, {"": 2, "rain": 9}), random.Random(seed)
    rng.shuffle(texts)
    census = Census(make_targets("Okafor"))
    copies = [pickle.loads(pickle.dumps(census)) for _ in range(3)]
    for at in range(0, len(texts), 7):
        rng.choice(copies).add(pa.array(texts[at : at + 7]))
    for copy in copies:
        census.merge(pickle.loads(pickle.dumps(copy)))
    targets, notes = census.settle()
    assert (targets.stated, notes) == (expected[0].stated, expected[1])


def test_several_threads_may_fill_one_census(monkeypatch):
    expected = settle("Okafor", HERS, NOT_HERS)
    monkeypatch.setattr(module, "BYTES_AT_ONCE", 400)
    census, texts = Census(make_targets("Okafor")), pa.array(texts_of(HERS, NOT_HERS))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(census.add, (texts.slice(at, 3) for at in range(0, len(texts), 3))))
    targets, notes = census.settle()
    assert (targets.stated, notes) == (expected[0].stated, expected[1])


@pytest.mark.parametrize("name", ["Okafor", "Amara Okafor"])
def test_the_wanted_texts_hold_all_that_the_outcome_may_mention(name):
    texts = pa.array([*texts_of(HERS, NOT_HERS), "#fireokafor", "𝐎𝐤𝐚𝐟𝐨𝐫", None, "rain"])
    census = Census(make_targets(name))
    wanted = census.add(texts)
    assert wanted.tolist() == [True] * (len(texts) - 2) + [False] * 2
    assert not census.settle()[0].may_mention(texts)[~wanted].any()


def test_a_use_is_read_within_its_phrase_and_document():
    texts = [
        "Sen. Mary J. Okafor's aide",
        "Paul, Okafor said",
        "Paul",
        "Okafor. County",
        "in Okafor",
    ]
    own = count_name_uses(pa.array(texts), Prefilter([("okafor",)], (), bool))
    named = Use("Okafor", Name("Sen.", ("Mary", "J.")))
    assert own == {named: 1, Use("Okafor"): 2, Use("Okafor", before="in", of_thing=True): 1}
