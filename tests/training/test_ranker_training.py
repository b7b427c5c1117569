import gzip
from dataclasses import replace
from random import Random

import numpy as np

from depie.core.arrays import bounds_of
from depie.mentions.pronouns.ranker import Ranker
from depie.training.ranker import corpora
from depie.training.ranker.examples import make_examples
from depie.training.ranker.fitting import Lessons, gradients
from depie.training.ranker.passages import passages, with_every_name, without_handle
from depie.training.ranker.train import parse_documents, prepare, train
from depie.training.ranker.written import read_written


def spelt(document):
    return [(document.text[m.start : m.end], m.chain, m.is_name) for m in document.mentions]


def test_the_gradients_are_the_slopes_of_the_loss():
    rng = np.random.default_rng(0)
    bounds = bounds_of([3, 4, 2])
    is_right = np.array([0, 1, 1, 1, 0, 0, 0, 0, 1], bool)
    rows = rng.integers(0, 3, (9, 2)) + np.array([0, 3])
    lessons = Lessons(
        rows, is_right, np.zeros(9, bool), bounds, np.array([0, 1, 0]), np.array([1, 2, 0.5])
    )
    arrays = rng.normal(size=(6, 5)), rng.normal(size=(2, 5))

    def loss():
        total = 0
        for anaphor in range(3):
            own = slice(*bounds[anaphor : anaphor + 2])
            odds = np.exp(arrays[0][rows[own]].sum(1).clip(0) @ arrays[1][lessons.classes[anaphor]])
            total -= lessons.weights[anaphor] * np.log(odds[is_right[own]].sum() / odds.sum())
        return total / 3

    slopes = gradients(*arrays, lessons, np.arange(3), np.zeros(2), rng)
    for array, slope in zip(arrays, slopes, strict=True):
        for place in np.ndindex(array.shape):
            before = loss()
            array[place] += 1e-7
            assert np.isclose((loss() - before) / 1e-7, slope[place], atol=1e-4)


def test_litbank_is_joined_as_it_would_be_printed(tmp_path):
    words = '" Ann:(1) is n\'t here , " said her:(2|(1) aunt:2) .'
    lines = [
        f"b\t0\t0\t{form}\t_\t{marks}"
        for form, _, marks in (w.partition(":") for w in words.split())
    ]
    path = tmp_path / "litbank.conll.gz"
    path.write_bytes(gzip.compress("\n".join(["#begin document (b)", *lines]).encode()))
    (document,) = corpora.read_litbank(path)
    assert document.text == '"Ann isn\'t here," said her aunt.'
    assert spelt(document) == [("Ann", "1", True), ("her", "1", False), ("her aunt", "2", False)]
    assert document.pronouns == {"1": "she"}


def test_a_passage_keeps_the_mentions_inside_it():
    text = (
        "Ann left the house early in the morning and walked to the harbor. " * 9 + "She sang. " * 50
    )
    mentions = [corpora.Mention(at, at + 3, "1") for at in range(594, len(text), 10)]
    whole = corpora.Annotated("gum", text, mentions, {"1": "she"}, True)
    cut = list(passages(whole, Random(0), 1))
    assert {(passage.about, *spelt(passage)[0]) for passage in cut} == {("1", "She", "1", False)}


def test_a_name_is_marked_wherever_it_stands_unless_two_share_it():
    def names(text, second):
        marks = [corpora.Mention(0, 9, "A", True), corpora.Mention(14, 14 + second, "B", True)]
        return spelt(with_every_name(corpora.Annotated("gap", text, marks, {}, False)))[2:]

    text = "Ann Reyes met Bo. Reyes, not Bob, paid Bo."
    assert names(text, 2) == [("Reyes", "A", True), ("Bo", "B", True)]
    assert names("Ann Reyes met Bo Reyes. Reyes paid.", 8) == []


def test_a_pronoun_is_spare_only_beside_a_right_candidate_that_is_none():
    text = "Okafor said she knew she won."
    mentions = [corpora.Mention(0, 6, "1", True)]
    mentions += [corpora.Mention(at, at + 3, "1") for at in (12, 21)]
    named = corpora.Annotated("gum", text, mentions, {"1": "she"}, True)
    free = replace(named, mentions=[mentions[0]._replace(chain="2"), *mentions[1:]])
    documents = [named, free]
    _, lessons = prepare(make_examples(documents, parse_documents(documents), Random(0)))
    assert np.flatnonzero(lessons.is_spare).tolist() == [3]  # no one, Okafor; no one, she, Okafor


def test_labels_become_right_candidates_and_answers():
    mentions = [corpora.Mention(0, 6, "Okafor", True), corpora.Mention(20, 23, "Okafor")]
    post = corpora.Annotated(
        "tweets", "Okafor met Ann, and she won.", mentions, {"Okafor": "she"}, False
    )
    other = replace(post, mentions=[mentions[0], mentions[1]._replace(chain=corpora.NO_CHAIN)])
    examples = make_examples([post, other], parse_documents([post, other]), Random(0))
    assert examples.is_right.tolist() == [
        False,
        False,
        True,
        True,
        True,
        False,
    ]  # no one, Ann, Okafor
    assert list(examples.answers.values()) == [{0}, set()]


def test_training_learns_and_gives_the_same_ranker_each_time(tmp_path):
    written = [replace(post, source="tweets") for post in read_written(Random(0))][::6]
    documents = written + [reply for post in written[:20] for reply in without_handle(post)]
    first, second = (train(documents, lambda line: None) for _ in range(2))
    assert np.array_equal(first.vectors, second.vectors)
    first.save(tmp_path / "ranker.npz")
    ranker = Ranker(**np.load(tmp_path / "ranker.npz"))
    examples = make_examples(documents, parse_documents(documents), Random(0))
    beliefs = examples.puzzle.solve(ranker)
    chances = [
        [
            beliefs[a].get(0, 0)
            for a, answer in examples.answers.items()
            if bool(answer) == is_target
        ]
        for is_target in (True, False)
    ]
    assert np.mean(chances[0]) > np.mean(chances[1]) + 0.1
