"""The rows of one search: mentions, hashtags that say things, and people's terms."""

import numpy as np
import pytest

from depie.core.mentions import Context
from depie.core.tables import DOCUMENT_COLUMNS, MENTION_COLUMNS, RELATION_COLUMNS
from depie.pipeline.job.search import Search
from depie.pipeline.options import SearchOptions
from depie.pipeline.runner.models import Model
from tests.trees import build


def search(*texts, context=None, **options):
    options = options if "targets" in options else {"target": "Okafor"} | options
    return Search.of(SearchOptions(**options))(Model().parse(texts), context)


def rows(table, *names):
    return list(zip(*(table[name].tolist() for name in names), strict=True))


@pytest.fixture
def targets_file(tmp_path):
    def write(text):
        (tmp_path / "t.yaml").write_text(text, encoding="utf-8")
        return tmp_path / "t.yaml"

    return write


@pytest.mark.parametrize("text", ["Rain.", "", "Okafor lied. #FireOkafor"])
def test_the_tables_always_have_their_columns(text):
    tables = [tuple(table) for table in search(text)]
    assert tables == [("doc", *it) for it in (RELATION_COLUMNS, MENTION_COLUMNS, DOCUMENT_COLUMNS)]


def test_the_mentions_are_a_concordance():
    texts = ["Rain.", "Dr. Okafor said she won. Thanks &amp; love, @SenOkafor! #FireOkafor"]
    found = search(*texts, pronouns="she")
    assert rows(found.mentions, "name", "via", "mention") == [
        ("okafor", "name", "Dr. Okafor"),
        ("", "pronoun", "she"),
        ("@senokafor", "name", "@SenOkafor"),
        ("okafor", "name", "Okafor"),
    ]
    for doc, start, end, mention, sentence in rows(
        found.mentions, "doc", "start", "end", "mention", "sentence"
    ):
        assert texts[doc][start:end] == mention
        assert mention in sentence in texts[doc]
    assert rows(found.documents, "doc", "target", "n_mentions") == [(1, "Okafor", 4)]


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize(
    ("tag", "fact", "word"),
    [
        ("#FireOkafor", ("AS_PATIENT", "fire"), "Fire"),
        ("#OkaforLied", ("AS_AGENT", "lie"), "Lied"),
        ("#Okafor_Is_A_Fraud", ("IS_A", "fraud"), "Fraud"),
        ("#TheOkaforBusCrisis", ("MODIFIES", "crisis"), "Crisis"),
        ("#OkaforsBudget", ("HAS_A", "budget"), "Budget"),
        ("#OkaforIsTheProblem", ("IS_A", "problem"), "Problem"),
    ],
)
def test_a_hashtag_gives_rows_with_offsets_into_it(tag, fact, word, case):
    text = f"Nine weeks 😡 and the {case(tag)} signs grow."
    found = search("Rain.", text).relations
    assert rows(found, "doc", "relation", "term", "sentence") == [(1, *fact, text)]
    ((a, b, c, d),) = rows(found, "target_start", "target_end", "term_start", "term_end")
    assert (text[a:b], text[c:d]) == (case("Okafor"), case(word))


def test_letters_that_nothing_shows_to_be_a_word_are_no_term():
    found = search("What a week #okaforstreichelt", "What a week #OkaforIsANumpty")
    assert rows(found.relations, "doc", "relation", "term") == [(1, "IS_A", "numpty")]
    assert rows(found.documents, "doc", "n_mentions") == [(0, 1), (1, 1)]


@pytest.mark.parametrize(
    ("name", "tree", "owned"),
    [
        ("Okafor", "Okafors/PROPN/2/compound plan/NOUN/0/root", ["plan"]),
        (
            "Okafor",
            "Amara/PROPN/3/compound Okafors/PROPN/1/flat campaign/NOUN/0/root",
            ["campaign"],
        ),
        ("Okafor", "the/DET/3/det Okafors/PROPN/3/compound house/NOUN/0/root", []),
        ("Trump", "Trumps/PROPN/2/compound hair/NOUN/0/root", ["hair"]),
        ("Trump", "Love/PROPN/3/compound Trumps/PROPN/3/compound Hate/PROPN/0/root", []),
        ("Adam", "Adams/PROPN/2/compound supporters/NOUN/0/root", []),
    ],
)
def test_a_possessive_may_lack_its_apostrophe(name, tree, owned):
    found = Search.of(SearchOptions(target=name))(build(tree))
    assert rows(found.relations, "relation", "term") == [("HAS_A", term) for term in owned]
    assert len(found.mentions["doc"]) == len(owned)


def test_a_hashtag_obeys_namesakes_exclusions_and_dates(targets_file):
    file = targets_file(
        "- {name: Mary Okafor, aliases: [Okafor, {name: Mayor Bus, from: 2021-01-01}],"
        " exclude: ['#OkaforWins']}"
    )
    texts = ["#PaulOkaforLied #OkaforCounty #OkaforWins", "#FireMayorBus", "#FireMayorBus"]
    days = np.array(["2021-01-01", "2020-12-31", "2021-01-01"], "M8[D]")
    found = search(*texts, context=Context(days), targets=file)
    assert rows(found.mentions, "doc", "name") == [(2, "mayor bus")]


def test_a_documents_rows_do_not_depend_on_its_batch():
    texts = ["#OkaforLied Okafor won.", "Rain", "Okafor and Reyes lost. #fireokafor", "#OkaforLied"]
    together = search(*texts)
    for doc, text in enumerate(texts):
        for whole, alone in zip(together, search(text), strict=True):
            own = [row[1:] for row in rows(whole, *whole) if row[0] == doc]
            assert own == [row[1:] for row in rows(alone, *alone)]


def test_a_target_is_never_its_own_conjunct():
    found = search("I met Okafor, Reyes and @SenOkafor.", "I met Okafor and #FireOkafor.")
    facts = rows(found.relations, "relation", "term")
    assert {term for relation, term in facts if relation == "AS_CONJUNCT"} == {"reyes"}


def test_another_person_has_one_term(targets_file):
    file = targets_file("targets: [Okafor]\nothers: {Paul Reyes: [Reyes, '@GovReyes']}")
    texts = ["Okafor and Reyes spoke.", "Okafor and @govreyes spoke.", "Okafor thanked Reyes."]
    facts = rows(search(*texts, targets=file).relations, "relation", "term", "argument")
    assert facts.count(("AS_CONJUNCT", "paul reyes", "")) == 2
    assert ("AS_AGENT", "thank", "paul reyes") in facts


def test_a_handle_and_the_name_after_it_are_one_mention(targets_file):
    file = targets_file("- {name: Okafor, aliases: ['@POTUS']}")
    found = search("Today @POTUS Okafor signed the bill.", targets=file)
    assert rows(found.mentions, "name", "mention") == [("okafor", "@POTUS Okafor")]
    assert rows(found.relations, "term") == [("sign",)]
