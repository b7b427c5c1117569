"""The shipped ranker on plain texts, and its array code against slow and obvious code."""

import random
from functools import cache

import numpy as np
import pytest

from depie.mentions import make_targets
from depie.mentions.pronouns.binding import ruled_out
from depie.mentions.pronouns.features import pronoun_classes
from depie.mentions.pronouns.pairs import AHEAD, BACK, MOST_PRONOUNS, NOBODY
from depie.mentions.pronouns.puzzle import Puzzle
from depie.mentions.pronouns.ranker import bundled_ranker
from depie.mentions.pronouns.referents import HASHTAG, PRONOUN, TargetNames
from depie.parser import load_parser
from depie.tokenizer import tokenize
from tests.mentions.marks import marked
from tests.mentions.test_random_trees import random_sentence
from tests.trees import build

parser = cache(load_parser)


def pronouns_of(text, target, pronouns):
    parse = parser().parse(tokenize([text]))
    found = make_targets([target], pronouns).find(parse)
    spans = zip(found.first[found.is_pronoun], found.stop[found.is_pronoun], strict=True)
    return [text[parse.start[first] : parse.end[stop - 1]] for first, stop in spans]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mendez is wrong again. I believe Okafor. She fixed the budget.", ["She"]),
        ("If Reyes wins the runoff, Okafor gets the majority she wanted.", ["she"]),
        ("My neighbor cannot stand Okafor because she closed the pool.", ["she"]),
        ("Nancy Pelosi said she admires Okafor.", []),
        ("She keeps dodging the question. #Okafor", ["She"]),
        ("She is no saint but she balanced the books #Okafor", ["She", "she"]),
        ("Her plan is the only serious one. Vote Okafor.", ["Her"]),
        ("She criticized Okafor.", []),
        (".@Okafor on why she vetoed the bill: it cost too much.", ["she"]),
        ("Okafor says she would never bet on herself.", ["she", "herself"]),
        ("Okafor wrote to #MariaLopez but she ignored the letter.", []),
        ("Okafor wrote to @marialopez but she ignored the letter.", []),
        ("Okafor lied again. This woman is a joke.", ["This woman"]),
        ("@Okafor y'all ruined my weekend", ["y'all"]),
        ("@Okafor thanks! Always enjoy visiting you guys", ["you guys"]),
        ("@Okafor you are a liar", ["you"]),
        ("@Okafor it would help if the website warned you about closures", []),
        ("@Okafor the new kiosk charges you twice for parking", []),
        ("Okafor will raise your taxes.", []),
        ("Ms. Okafor, next topic. Fares are up. What would you do about them?", ["you"]),
        ("Ms. Okafor, time is up. Mr. Reyes, the floor goes to you. You have a minute.", []),
        ("Mr. Reyes, you want a tunnel. Ms. Okafor, you want a bridge.", ["you"]),
        ("@pat Happy birthday Okafor! We are so proud of you.", ["you"]),
    ],
)
def test_a_person(text, expected):
    assert pronouns_of(text, "Okafor", "she") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nurses watch over our parents. They work double shifts.", ["They"]),
        ("Nurses care for our kids. Now we ask them to risk their savings.", ["them", "their"]),
        (
            "Hospitals expect nurses to stay late. It is unfair since they already skip lunch.",
            ["they"],
        ),
        ("The senators said that they admire nurses.", []),
        ("Stop blaming nurses for your failures", []),
        ("We thank nurses for your hard work", ["your"]),
    ],
)
def test_a_group(text, expected):
    assert pronouns_of(text, "nurses", "they") == expected


def test_he_and_she_are_treated_alike():
    she = "Okafor met the mayor, and then she told Mary Reyes that her plan had failed."
    he = she.replace("she", "he").replace("her", "his").replace("Mary", "John")
    found = [len(pronouns_of(*case)) for case in ((she, "Okafor", "she"), (he, "Okafor", "he"))]
    assert found[0] == found[1] > 0


@pytest.mark.parametrize(
    ("text", "is_subject"),
    [
        ("@Okafor/PROPN/2/nsubj Waited/VERB/0/root/wait two/NUM/4/nummod hours/NOUN/2/obl", False),
        ("@Okafor/PROPN/2/nsubj Tried/VERB/0/root/try the/DET/4/det form/NOUN/2/obj", False),
        ("@Okafor/PROPN/2/nsubj tried/VERB/0/root/try the/DET/4/det form/NOUN/2/obj", True),
        ("@Okafor/PROPN/2/nsubj Signs/VERB/0/root/sign the/DET/4/det Budget/NOUN/2/obj", True),
    ],
)
def test_a_capital_after_a_reply_handle_opens_a_sentence(text, is_subject):
    assert marked(make_targets(["Okafor"]), build(text)).startswith("[") == is_subject


@pytest.fixture(scope="module")
def puzzle():
    rng = random.Random(1)
    sizes = [rng.choice([0, 1, 3, 90]) for _ in range(40)]
    parse = build(*(" | ".join(random_sentence(rng) for _ in range(size)) for size in sizes))
    none = np.zeros(0, np.int64)
    named = TargetNames(none, none, none, none, none, none > 0)
    return Puzzle.of(parse, named, [[]] * parse.n_docs, np.full(parse.n_docs, 31), {})


def test_the_candidates_are_the_nearest_that_fit(puzzle):
    text, referents, pairs = puzzle.text, puzzle.referents, puzzle.pairs
    assert len(pairs.anaphors) > 300
    for place, anaphor in enumerate(pairs.anaphors):
        word, wants = referents.word[anaphor], referents.wants[anaphor]
        distance = referents.word - word
        fitting = np.flatnonzero(
            (text.doc[referents.word] == text.doc[word]) & (referents.fits & wants > 0)
        )
        most, reach = BACK[wants]
        earlier = [other for other in fitting[::-1] if -reach <= distance[other] < 0]
        near = [other for other in earlier if referents.kind[other] != PRONOUN][:most]
        near += [other for other in earlier if referents.kind[other] == PRONOUN][:MOST_PRONOUNS]
        near.sort(reverse=True)
        later = [other for other in fitting if 0 < distance[other] < AHEAD[1]]
        near += [other for other in later if referents.kind[other] <= HASHTAG][: AHEAD[0]]
        near = np.array(near, np.int64)
        allowed = near[~ruled_out(text, referents, np.full(len(near), anaphor), near)]
        assert pairs.candidate[slice(*pairs.bounds[place : place + 2])].tolist() == [
            NOBODY,
            *allowed,
        ]


def test_the_shares_are_those_of_the_plain_network(puzzle):
    ranker, pairs = bundled_ranker(), puzzle.pairs
    features = puzzle.features(ranker.vocabulary.tolist())
    assert list(features) == ranker.features.tolist(), "the ranker must be trained again"
    assert min(column.min() for column in features.values()) >= 0
    classes = pronoun_classes(puzzle.referents, pairs)
    shares, rows = ranker.shares(features, classes, pairs), ranker.rows(features)
    for place, kind in enumerate(classes):
        own = slice(*pairs.bounds[place : place + 2])
        hidden = np.maximum(ranker.vectors[rows[own]].astype(float).sum(1), 0)
        odds = np.exp(hidden @ ranker.output[kind] * ranker.scale)
        assert np.allclose(shares[own], odds / odds.sum())
