import pytest

from depie.core.arrays import Coded
from depie.core.mentions import Context
from depie.mentions import Targets, make_targets
from depie.mentions.definition import Target
from tests.mentions.marks import marked, untagged
from tests.trees import build


def person(name):
    first, *rest = name.split()
    return " ".join([f"{first}/PROPN/0/root//B-PER", *(f"{w}/PROPN/1/flat//I-PER" for w in rest)])


def people(text):
    return " | ".join(map(person, text.split(", ")))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Reyes, Mary Reyes, Reyes", "Reyes [*Mary Reyes] [Reyes]"),
        ("Mary Reyes, Ms. Reyes, Mr. Reyes", "[*Mary Reyes] [*Ms. Reyes] Mr. Reyes"),
        ("Mary Reyes, Tunde Reyes, Reyes", "[*Mary Reyes] Tunde Reyes Reyes"),
    ],
)
def test_a_surname_counts_after_the_full_name_until_a_namesake(text, expected):
    assert marked(make_targets(["Mary Reyes"]), build(people(text))) == expected


def test_a_surname_does_not_carry_into_the_next_document():
    assert len(make_targets(["Mary Reyes"]).find(build(person("Mary Reyes"), person("Reyes")))) == 1


def test_an_ordinary_noun_with_its_article_is_no_surname():
    targets = Targets([Target("Joe Baker", ("Baker",))])
    parse = build("the/DET/2/det//O baker/NOUN/0/root//O | baker/NOUN/0/root//O")
    assert marked(targets, parse) == "the baker [baker]"


def test_a_subject_is_no_county_whatever_its_tag():
    targets = Targets([Target("Joe Reyes", ("Reyes",), exclude=("Reyes County",))])
    parse = build("Reyes/PROPN/2/nsubj//B-LOC lied/VERB/0/root//O | Reyes/PROPN/0/root//B-LOC")
    assert marked(targets, parse) == "[Reyes] lied Reyes"


def test_the_last_word_of_a_place_is_no_surname():
    parse = build("New/PROPN/2/compound//B-LOC York/PROPN/0/root//I-LOC | York/PROPN/0/root")
    assert marked(make_targets(["New York"]), parse) == "[New *York] York"


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("Reyes", True),
        ("Joseph Reyes", True),
        ("Dr. Reyes", True),
        ("Mr. Reyes", True),
        ("Paul Reyes", False),
        ("Joan Reyes", False),
        ("Mrs. Reyes", False),
    ],
)
def test_another_first_name_marks_another_person(name, counts):
    targets = Targets([Target("Joe Reyes", ("Reyes",))])
    assert len(targets.find(build(person(name)))) == counts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Paul Reyes, Reyes, Joe Reyes, Reyes", "Paul Reyes Reyes [*Joe Reyes] [Reyes]"),
        ("Reyes, Tunde Reyes, Mayor Reyes", "[Reyes] Tunde Reyes Mayor [Reyes]"),
        ("Reyes County, Lake Reyes, Joe Reyes Park", "Reyes County Lake Reyes Joe Reyes Park"),
    ],
)
def test_a_bare_surname_is_the_last_named_bearers_and_no_place(text, expected):
    assert marked(Targets([Target("Joe Reyes", ("Reyes",))]), build(people(text))) == expected


def test_a_surname_is_neither_an_ordinary_word_nor_a_first_name():
    young = Targets([Target("Todd Young", ("Young",))])
    parse = build(f"Young/ADJ/2/amod voters/NOUN/0/root | {person('Young')}")
    assert marked(young, parse) == "Young voters [Young]"
    warren = Targets([Target("Mary Warren", ("Warren",))])
    assert marked(warren, build(people("Warren Lindqvist, Mayor Warren"))).count("[") == 1


def test_everyone_counts_every_bearer():
    targets = Targets([Target("Reyes", ("Joe Reyes",), everyone=True)])
    assert len(targets.find(build(people("Paul Reyes, Mrs. Reyes")))) == 2


@pytest.mark.parametrize(("exclude", "n_mentions"), [(("Reyes County",), 1), (("Paul Reyes",), 3)])
def test_a_district_may_go_by_the_surname_alone(exclude, n_mentions):
    targets = Targets([Target("Joe Reyes", ("Reyes",), exclude=exclude)])
    places = "Reyes/PROPN/0/root//B-LOC | in/ADP/2/case Reyes/PROPN/0/root"
    assert len(targets.find(build(f"{places} | {person('Reyes')}"))) == n_mentions


@pytest.mark.parametrize(("pronouns", "n_mentions"), [((), 2), (("she",), 1)])
def test_stated_pronouns_rule_out_an_honorific_where_the_first_name_does_not(pronouns, n_mentions):
    targets = Targets([Target("Amara Reyes", ("Reyes",), pronouns)])
    assert len(targets.find(build(people("Mr. Reyes, Ms. Reyes")))) == n_mentions


def test_a_woman_may_hold_an_office_that_ends_in_man():
    parse = build(people("Alderman Reyes, Chairman Reyes, Congresswoman Reyes, King Reyes"))
    assert len(Targets([Target("Mary Reyes", ("Reyes",))]).find(parse)) == 3
    assert "[Reyes] Congresswoman Reyes" in marked(
        Targets([Target("Joe Reyes", ("Reyes",))]), parse
    )


@pytest.mark.parametrize(
    ("words", "counts"),
    [
        (person("M. Reyes"), False),
        (person("M Reyes"), False),
        (person("M.J. Reyes"), False),
        (person("D. Reyes"), True),
        (person("D.J. Reyes"), True),
        (person("Dana M. Reyes"), True),
        ("U.S./PROPN/2/compound//B-LOC Reyes/PROPN/0/root//B-PER", True),
        (person("V.P. Reyes"), True),
        (person("Will Reyes"), True),
        ("met/VERB/0/root//O Will/PROPN/1/obj//B-PER Reyes/PROPN/2/flat//I-PER", False),
        (person("Hope Reyes"), False),
        (person("Rose Reyes"), False),
        (person("Traitor Reyes"), True),
        ("Hope/VERB/0/root//O Reyes/PROPN/3/nsubj//B-PER wins/VERB/1/ccomp//O", True),
        ("Will/AUX/3/aux//O Reyes/PROPN/3/nsubj//B-PER win/VERB/0/root//O", True),
    ],
)
def test_another_initial_or_a_wordlike_first_name_marks_another_person(words, counts):
    assert len(Targets([Target("Dana Reyes", ("Reyes",))]).find(build(words))) == counts


@pytest.mark.parametrize(
    ("words", "counts"),
    [
        ("Burger/PROPN/2/compound//B-ORG King/PROPN/0/root//I-ORG", False),
        ("Lion/PROPN/2/compound//O King/PROPN/0/root//O", False),
        ("Coffee/PROPN/2/compound//B-MISC Bush/PROPN/0/root//I-MISC", False),
        ("Fire/PROPN/2/compound//B-ORG King/PROPN/0/root//I-ORG", True),
        ("Traitor/PROPN/2/compound//O King/PROPN/0/root//O", True),
        ("Senator/PROPN/2/compound//B-ORG King/PROPN/0/root//I-ORG", True),
        ("Today/NOUN/2/obl:unmarked//O King/PROPN/0/root//B-PER", True),
    ],
)
def test_a_surname_that_ends_the_name_of_a_thing_is_not_the_person(words, counts):
    targets = Targets([Target("Dana King", ("King",)), Target("Dana Bush", ("Bush",))])
    assert len(targets.find(build(words))) == counts


def after_opener(opener, rest):
    """Return "Hope Reyes ..." as a parser reads it that takes the first word for a verb."""
    return f"{opener}/VERB/0/root//O Reyes/PROPN/3/nsubj//B-PER {rest}"


@pytest.mark.parametrize(
    ("words", "counts"),
    [
        (after_opener("Hope", "won/VERB/1/ccomp/win/O"), False),
        (after_opener("Hope", "says/VERB/1/ccomp/say/O"), False),
        (after_opener("Hope", "teaches/VERB/1/ccomp/teach/O"), False),
        (after_opener("Hope", "is/AUX/5/cop/be/O my/PRON/5/det//O nurse/NOUN/1/ccomp//O"), False),
        (after_opener("Hope", "is/AUX/5/cop/be/O our/PRON/5/det//O mayor/NOUN/1/ccomp//O"), True),
        (after_opener("Hope", "is/AUX/4/cop/be/O well/ADJ/1/ccomp//O"), True),
        (after_opener("Hope", "wins/VERB/1/ccomp/win/O"), True),
        (after_opener("Hope", "enjoyed/VERB/1/ccomp/enjoy/O"), True),
        (after_opener("Will", "won/VERB/1/ccomp/win/O"), False),
        (after_opener("Will", "wins/VERB/1/ccomp/win/O ?/PUNCT/1/punct//O"), True),
        (after_opener("May", "rest/VERB/1/ccomp/rest/O"), True),
        (after_opener("Sue", "has/VERB/1/ccomp/have/O"), False),
    ],
)
def test_a_verb_that_opens_a_statement_is_a_first_name(words, counts):
    assert len(Targets([Target("Dana Reyes", ("Reyes",))]).find(build(words))) == counts


def test_an_excluded_namesake_is_not_read_into_a_wish():
    targets = Targets([Target("Dana Reyes", ("Reyes",), exclude=("Hope Reyes",))])
    assert len(targets.find(build(after_opener("hope", "wins/VERB/1/ccomp/win/O")))) == 1


@pytest.mark.parametrize(
    ("words", "counts"),
    [
        (person("Coleman Lewis"), False),
        (person("Moscow Lewis"), True),
        (person("Tehran Lewis"), True),
        (person("Cancún Lewis"), True),
        (person("RJ Lewis"), False),
        (person("DK Lewis"), True),
        (person("NY Lewis"), True),
        ("F.E./PROPN/2/compound//B-LOC Lewis/PROPN/0/root//I-LOC", False),
        (person("F. D. Lewis"), False),
        (person("Lewis Payne"), False),
        (person("Mayor Lewis Payne"), True),
        (person("Lewis High School"), False),
        (person("Lewis National Security"), True),
    ],
)
def test_rare_first_names_initials_and_long_places_are_not_the_person(words, counts):
    assert len(Targets([Target("Dana Lewis", ("Lewis",))]).find(build(words))) == counts


@pytest.mark.parametrize(
    ("text", "n_mentions"), [("Ana Novak-Reyes sang", 0), ("the Novak-Reyes plan", 1)]
)
def test_a_double_surname_is_anothers(text, n_mentions):
    assert len(Targets([Target("Dana Reyes", ("Reyes",))]).find(untagged(text))) == n_mentions


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Virginia", "West Virginia borders northern Virginia"),
        ("West Virginia", "West Virginia borders Virginia"),
        ("United", "United flies to the United States"),
        ("United", "United gave to United Way"),
    ],
)
def test_a_well_known_longer_name_is_anothers_whatever_its_tags(name, text):
    assert len(make_targets([name]).find(untagged(text))) == 1


@pytest.mark.parametrize(
    ("before", "aliases", "counts"),
    [("Leeds", (), False), ("Leeds", ("Leeds United",), True), ("Thanks", (), True)],
)
def test_a_word_that_ends_an_organisations_name_needs_that_alias(before, aliases, counts):
    parse = build(f"{before}/PROPN/2/compound//B-ORG United/PROPN/0/root//I-ORG")
    assert len(Targets([Target("United Airlines", ("United", *aliases))]).find(parse)) == counts


def test_a_surname_that_has_lost_its_capital_is_still_in_the_name():
    assert marked(make_targets(["Amara"]), build(person("Amara west"))) == "[*Amara west]"


DANA_WON = "Dana/PROPN/2/nsubj//B-PER won/VERB/0/root//O"


@pytest.mark.parametrize(
    ("sentences", "counts"),
    [
        ([person("Dana Reyes"), DANA_WON], True),
        ([DANA_WON, person("Reyes")], True),
        ([DANA_WON], False),
        ([person("Paul Reyes"), DANA_WON], False),
        ([person("Reyes"), person("Dana Novak"), DANA_WON], False),
        ([person("Reyes"), DANA_WON.replace("PER", "LOC")], False),
        ([person("Reyes"), "the/DET/2/det//O Dana/PROPN/0/root//O"], False),
        ([person("Reyes"), "Trader/PROPN/2/compound//O Dana/PROPN/0/root//O"], False),
        ([person("Reyes"), "Aunt/PROPN/2/compound//O Dana/PROPN/0/root//O"], True),
    ],
)
def test_a_first_name_alone_counts_beside_its_only_bearer(sentences, counts):
    found = Targets([Target("Dana Reyes", ("Reyes",))]).find(build(" | ".join(sentences)))
    assert ("dana" in found.name.tolist()) == counts


@pytest.mark.parametrize(
    "targets",
    [
        [Target("Dana Reyes", ("Reyes",), exclude=("Dana",))],
        [Target("Dana Reyes", ("Reyes",)), Target("Dana Novak", ("Novak",))],
    ],
)
def test_a_first_name_that_is_excluded_or_shared_is_no_mention(targets):
    parse = build(" | ".join([person("Reyes"), person("Novak"), DANA_WON]))
    assert Targets(targets).find(parse).name.tolist() == [it.aliases[0].lower() for it in targets]


def test_a_first_name_alone_counts_in_a_document_about_its_bearer():
    found = make_targets(["Dana Reyes"]).find(build(DANA_WON), Context(about=Coded.of(["Reyes"])))
    assert found.name.tolist() == ["dana"]
