import pickle

import numpy as np
import pytest

from depie.mentions import Targets, make_targets
from depie.mentions.definition import Target
from tests.mentions.marks import marked, untagged
from tests.trees import build


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Okafor", "OKAFOR"),
        ("okafor", "Okafor"),
        ("Okafor", "#okafor"),
        ("Okafor", "@Okafor"),
        ("Okafor", "@okafor.bsky.social"),
        ("Okafor", "𝐎𝐤𝐚𝐟𝐨𝐫"),
        ("Okafor", "Oka\u00adfor"),
        ("Amara Okafor", "amara\n okafor"),
        ("Amara Okafor", "#AmaraOkafor"),
        ("Amara Okafor", "@Amara_Okafor"),
        ("Amara Okafor", "Amara #Okafor"),
        ("Amara Okafor", "Amara N. Okafor"),
        ("Okafor-Reyes", "Okafor Reyes"),
        ("Okafor Reyes", "Okafor-Reyes"),
        ("O'Neil", "O’Neil"),
        ("O’Neil", "#ONeil"),
        ("Wendy's", "Wendy’s"),
        ("AT&T", "AT&amp;T"),
        ("Smith & Sons", "Smith &amp; Sons"),
        ("COVID-19", "covid19"),
        ("COVID-19", "#COVID19"),
        ("Dr. Okafor", "Dr Okafor"),
        ("Peña", "PEN\u0303A"),
        ("Strauß", "STRAUSS"),
        ("@the_doc", "@The_Doc"),
        ("#hope", "#Hope"),
        ("immigrant", "Immigrants"),
        ("refugee families", "refugee family"),
        ("woman", "women"),
        ("😷", "😷"),
    ],
)
def test_a_spelling_is_found_whole(name, text):
    parse = untagged(f"ask {text}, please")
    mentions = make_targets([name]).find(parse)
    assert mentions.target.tolist() == [name]
    assert parse.texts[0][parse.start[mentions.first[0]] : parse.end[mentions.stop[0] - 1]] == text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Okafor", "Okaforian #Okaforian @OkaforBakery anti-Okafor Okafors okafor.com"),
        ("Amara Okafor", "Okafor, Amara - Okafor and Amara. Okafor"),
        ("Iran", "I ran"),
        ("NA", "gonna"),
        ("#hope", "hope @hope"),
        ("@the_doc", "@thedoc the doc"),
        ("Gates", "a gate"),
        ("US", "U.S."),
        ("C++", "#C C"),
    ],
)
def test_a_lookalike_is_not_found(name, text):
    assert len(make_targets([name]).find(untagged(text))) == 0


@pytest.mark.parametrize(
    ("name", "tree", "expected"),
    [
        ("immigrants", "an/DET/2/det immigrant/NOUN/0/root", "an [immigrant]"),
        ("immigrant", "Immigrants/NOUN/0/root/immigrant", "[Immigrants]"),
        ("Democrat", "Democrats/PROPN/0/root/Democrat/B-MISC", "[Democrats]"),
        ("Okafor", "the/DET/2/det Okafors/PROPN/0/root/Okafor/B-PER", "the Okafors"),
        ("new", "news/NOUN/0/root/news", "news"),
        ("Trump", "facts/NOUN/2/nsubj trump/VERB/0/root fear/NOUN/2/obj", "facts trump fear"),
        ("WHO", "who/PRON/2/nsubj left/VERB/0/root WHO/PROPN/2/obj", "who left [WHO]"),
    ],
)
def test_tags_and_lemmas_decide_between_words_spelt_alike(name, tree, expected):
    assert marked(make_targets([name]), build(tree)) == expected


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ("Amara/PROPN/0/root Okafor/PROPN/1/flat", "[*Amara Okafor]"),
        ("Amara/PROPN/2/compound//B-PER Okafor/PROPN/0/root//I-PER", "[Amara *Okafor]"),
        ("Amara/PROPN/2/compound//_ Okafor/PROPN/0/root//_", "[Amara *Okafor]"),
        ("Author/PROPN/2/compound//_ Okafor/PROPN/0/root//_", "Author [Okafor]"),
        ("Mary/PROPN/2/compound Okafor/PROPN/0/root", "[Mary *Okafor]"),
        ("Blame/VERB/0/root//B-PER Okafor/PROPN/1/obj//I-PER", "Blame [Okafor]"),
        ("Okafor/PROPN/0/root and/CCONJ/3/cc House/PROPN/1/flat", "[Okafor] and House"),
        ("Okafor/PROPN/0/root Jr./PROPN/1/nmod:desc", "[*Okafor Jr.]"),
        ("Dr./PROPN/2/nmod:desc Amara/PROPN/0/root Okafor/PROPN/2/flat", "[Dr. *Amara Okafor]"),
        ("Dr./PROPN/0/root Okafor/PROPN/1/flat", "[*Dr. Okafor]"),
        ("Mrs/PROPN/2/compound Okafor/PROPN/0/root", "[Mrs *Okafor]"),
        ("miss/VERB/0/root Okafor/PROPN/1/obj", "miss [Okafor]"),
        ("Senator/PROPN/2/nmod:desc Okafor/PROPN/0/root", "Senator [Okafor]"),
        ("Senator/PROPN/2/compound//B-PER Okafor/PROPN/0/root//I-PER", "Senator [Okafor]"),
        (
            "Senator/PROPN/0/root Amara/PROPN/1/flat Okafor/PROPN/1/flat",
            "Senator [Amara *Okafor]",
        ),
        ("Impeach/PROPN/0/root//B-PER Okafor/PROPN/1/flat//I-PER", "Impeach [Okafor]"),
        ("Sleepy/PROPN/2/compound//B-PER Okafor/PROPN/0/root//I-PER", "Sleepy [Okafor]"),
        ("crooked/ADJ/0/root Okafor/PROPN/1/flat", "crooked [Okafor]"),
        ("Okafor/PROPN/0/root//B-PER 's/PART/1/case//I-PER", "[Okafor] 's"),
        ("@a/PROPN/0/root Okafor/PROPN/1/flat #b/PROPN/1/flat", "@a [Okafor] #b"),
        ("Okafor/PROPN/2/compound//B-LOC Tower/PROPN/0/root//I-LOC", "[Okafor] Tower"),
        ("Okafor/PROPN/2/compound//B-PER Team/PROPN/0/root//I-PER", "[Okafor] Team"),
        (
            "the/DET/3/det Okafor/PROPN/3/compound//B-PER Veto/PROPN/0/root//I-PER",
            "the [Okafor] Veto",
        ),
        ("the/DET/2/det Okafor/PROPN/0/root//B-PER Veto/PROPN/2/flat//I-PER", "the Okafor Veto"),
        (
            "the/DET/5/det Okafor/PROPN/5/compound//B-PER -/PUNCT/4/punct Reyes/PROPN/2/flat//B-PER"
            " plan/NOUN/0/root",
            "the [Okafor] - Reyes plan",
        ),
        ("Okafor/PROPN/0/root//B-PER President/PROPN/1/flat//I-PER", "[Okafor] President"),
        ("Okafor/PROPN/0/root Administration/PROPN/1/flat", "Okafor Administration"),
        (
            "Bank/PROPN/0/root//B-ORG of/ADP/3/case//I-ORG Okafor/PROPN/1/nmod//I-ORG",
            "Bank of [Okafor]",
        ),
    ],
)
def test_a_mention_grows_to_the_whole_name_and_no_further(tree, expected):
    assert marked(make_targets(["Okafor"]), build(tree)) == expected


@pytest.mark.parametrize(
    ("tree", "kept"),
    [
        ("@Okafor/PROPN/4/nsubj is/AUX/4/cop/be a/DET/4/det hero/NOUN/0/root", True),
        ("@a/PROPN/3/vocative @Okafor/PROPN/3/nsubj lied/VERB/0/root/lie", True),
        ("@Okafor/PROPN/3/nmod:poss 's/PART/1/case plan/NOUN/0/root", True),
        ("@Okafor/PROPN/2/vocative resign/VERB/0/root", True),
        ("./PUNCT/3/punct @Okafor/PROPN/3/nsubj love/VERB/0/root", True),
        ("@Okafor/PROPN/2/nsubj love/VERB/0/root this/PRON/2/obj", False),
        ("@Okafor/PROPN/2/nsubj sounds/VERB/0/root/sound good/ADJ/2/xcomp", False),
        ("@Okafor/PROPN/3/nsubj great/ADJ/3/amod job/NOUN/0/root", False),
        ("@Okafor/PROPN/4/nsubj is/AUX/4/cop/be this/PRON/4/dep true/ADJ/0/root", False),
        ("@Okafor/PROPN/3/nsubj @a/PROPN/1/flat lied/VERB/0/root/lie", False),
    ],
)
def test_a_reply_handle_is_no_subject(tree, kept):
    assert len(make_targets(["Okafor"]).find(build(tree))) == kept


@pytest.mark.parametrize(
    "tree",
    ["@Okafor/PROPN/2/nsubj love/VERB/0/root", "Okafor/PROPN/0/root Admin/PROPN/1/flat"],
)
def test_a_mention_with_false_edges_still_marks_its_document(tree):
    every, sound = make_targets(["Okafor"]).find_all(build("rain/NOUN/0/root", "", tree))
    assert (every.word.tolist(), len(sound)) == ([1], 0)


def test_aliases_in_one_name_are_one_mention():
    targets = Targets([Target("Amara Okafor", ("Okafor", "Amara"))])
    parse = build("Amara/PROPN/0/root Okafor/PROPN/1/flat | Okafor/PROPN/0/root")
    assert marked(targets, parse) == "[*Amara Okafor] [Okafor]"


@pytest.mark.parametrize("exclude", [("Tunde Okafor", "Okafor Lane"), ("tunde", "okafor lane")])
def test_exclusions_leave_out_namesakes(exclude):
    targets = Targets([Target("Okafor", exclude=exclude)])
    parse = untagged("Tunde Okafor met Okafor on Okafor Lane with Tunde, Okafor said")
    assert marked(targets, parse) == (
        "Tunde Okafor met [Okafor] on Okafor Lane with Tunde , [Okafor] said"
    )


def test_an_exclusion_reaches_over_the_whole_name():
    parse = build("Tunde/PROPN/0/root Ade/PROPN/1/flat Okafor/PROPN/1/flat")
    assert len(Targets([Target("Okafor", exclude=("Tunde",))]).find(parse)) == 0


def test_a_documents_mentions_do_not_depend_on_its_batch():
    texts = ["no one", "", "Reyes met Dr. Okafor", "nor here", "x", "y", "Okafor said she won"]
    targets = pickle.loads(pickle.dumps(make_targets(["Okafor", "Reyes"], "she")))
    parse = untagged(*texts)
    alone = [marked(targets, parse.take(np.array([doc]))) for doc in range(len(texts))]
    assert marked(targets, parse) == " ".join(filter(None, alone))
    assert targets.find(parse).target.tolist() == ["Reyes", "Okafor", "Okafor", "Okafor"]


@pytest.mark.parametrize(
    ("name", "words", "counts"),
    [
        ("United", "United/ADJ/2/amod//B-LOC States/PROPN/0/root//I-LOC", False),
        ("United", "united/VERB/2/amod//B-LOC kingdom/PROPN/0/root//I-LOC", False),
        ("United", "United/ADJ/2/amod//B-ORG Nations/PROPN/0/root//I-ORG", False),
        ("United", "United/ADJ/2/amod//B-ORG Airlines/PROPN/0/root//I-ORG", True),
        ("United", "United/ADJ/2/amod//B-ORG Express/PROPN/0/root//I-ORG", True),
        ("United", "stand/VERB/0/root//O united/ADJ/1/xcomp//O", False),
        ("United", "united/ADJ/2/amod//O flights/NOUN/0/root//O", True),
        ("Mexico", "New/ADJ/2/amod//B-LOC Mexico/PROPN/0/root//I-LOC", False),
        ("Texas", "North/PROPN/2/compound//B-LOC Texas/PROPN/0/root//I-LOC", True),
        ("Apple", "an/DET/2/det//O apple/NOUN/0/root//O", False),
        ("Apple", "an/DET/3/det//O apple/NOUN/3/compound//O store/NOUN/0/root//O", True),
        ("apple", "an/DET/2/det//O apple/NOUN/0/root//O", True),
        ("Senate", "the/DET/2/det//O senate/NOUN/0/root//O", True),
        ("Vaccine", "a/DET/2/det//O vaccine/NOUN/0/root//O", True),
    ],
)
def test_another_things_name_and_an_ordinary_word_are_no_mention(name, words, counts):
    assert len(make_targets([name]).find(build(words))) == counts


@pytest.mark.parametrize(
    ("name", "tree", "expected"),
    [
        ("Acme", "Acme/PROPN/2/compound airlines/NOUN/0/root", "[Acme *airlines]"),
        (
            "Acme",
            "Acme/PROPN/3/compound Motor/PROPN/3/compound Co./PROPN/0/root",
            "[Acme Motor *Co.]",
        ),
        ("Acme", "Acme/PROPN/3/compound ,/PUNCT/3/punct Inc./PROPN/0/root", "[Acme , *Inc.]"),
        ("Acme", "Acme/PROPN/3/compound air/NOUN/3/compound fares/NOUN/0/root", "[Acme] air fares"),
        ("Acme", "tell/VERB/0/root Acme/PROPN/1/iobj airlines/NOUN/1/obj", "tell [Acme] airlines"),
        (
            "Mary Okafor",
            "Mary/PROPN/3/compound Okafor/PROPN/1/flat Airlines/PROPN/0/root",
            "[*Mary Okafor] Airlines",
        ),
    ],
)
def test_a_firms_ending_is_part_of_its_name(name, tree, expected):
    assert marked(make_targets([name]), build(tree)) == expected
