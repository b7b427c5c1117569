"""The scores, against the UD project's own scorer and against counts made by eye."""

import random
from itertools import pairwise

import pytest
from udtools import udeval

from depie.core.arrays import Coded
from depie.core.errors import InputError
from depie.training.gold import read_gold
from depie.training.scoring import entity_f1, one_root, score
from tests.trees import build, columns

OFFICIAL = ("Tokens", "Sentences", "Words", "UPOS", "Lemmas", "UAS", "LAS", "CLAS")
LABELS = ("nsubj", "nsubj:pass", "det", "punct", "obl:agent")


def pieces(rng, items, chance):
    cuts = [0, *(at for at in range(1, len(items)) if rng.random() < chance), len(items)]
    return [items[a:b] for a, b in pairwise(cuts)]


def random_block(rng, tokens):
    """Cut tokens into words that spell them or do not, and hang those in a random tree."""
    parted = []
    for token in tokens:
        others = rng.choices(["a", "b", "A", "ab"], k=rng.randint(2, 3))
        parted.append(rng.choices([[token], pieces(rng, token, 0.7), others], [6, 2, 1])[0])
    order = list(range(1, sum(map(len, parted)) + 1))
    if rng.random() < 0.3:
        rng.shuffle(order)
    heads = {word: rng.choice(order[max(at - 2, 0) : at] or [0]) for at, word in enumerate(order)}
    lines, number = [], 1
    for token, words in zip(tokens, parted, strict=True):
        misc = rng.choice(["_", "SpaceAfter=No"])
        if len(words) > 1:
            lines.append([f"{number}-{number + len(words) - 1}", token, *"_______", misc])
        for word in words:
            label = rng.choice(LABELS) if heads[number] else "root"
            tags = rng.choice("xy_") if number > 1 else "x", rng.choice(["NOUN", "VERB"])
            form = word if len(words) > 1 or len(word) < 3 else f"{word[0]} {word[1:]}"
            lines.append([number, form, *tags, "_", "_", heads[number], label, "_", misc])
            number += 1
    return "".join("\t".join(map(str, line)) + "\n" for line in lines) + "\n"


def assert_agreement(gold_path, system_path):
    expected = udeval.evaluate(*(udeval.load_conllu_file(str(p)) for p in (gold_path, system_path)))
    gold, system = read_gold(gold_path), read_gold(system_path)
    found = score(gold.words, system.words, gold.tokens, system.tokens)
    assert found == pytest.approx({name: 100 * expected[name].f1 for name in OFFICIAL})


def test_random_cuttings_agree_with_the_official_scorer(tmp_path):
    rng = random.Random(0)
    for _ in range(400):
        text = "".join(rng.choices("abA", k=rng.randint(1, 30)))
        for name in ("gold", "system"):
            sentences = pieces(rng, pieces(rng, text, 0.55), 0.15)
            (tmp_path / name).write_text("".join(random_block(rng, s) for s in sentences))
        assert_agreement(tmp_path / "gold", tmp_path / "system")


def test_scores_of_a_small_case():
    gold = build("Ada/PROPN/2/nsubj:pass won/VERB/0/root/win it/PRON/2/obj !/PUNCT/2/punct")
    system = build("Ada/NOUN/2/nsubj won/VERB/0/root it/PRON/2/obl !/PUNCT/3/punct")
    expected = {"Tokens": 100, "Sentences": 100, "Words": 100, "UPOS": 75, "Lemmas": 75}
    expected |= {"UAS": 75, "LAS": 50, "CLAS": 200 / 3, "Entities": 0}
    assert score(gold, system) == pytest.approx(expected)


def test_gold_without_lemmas_has_no_lemma_score():
    parse = build("Go/VERB/0/root/_")
    assert "Lemmas" not in score(parse, parse)


def test_other_text_is_refused():
    with pytest.raises(InputError, match="'Gohome' where the system has 'Goaway'"):
        score(build("Go/VERB/0/root home/ADV/1/advmod"), build("Go/VERB/0/root away/ADV/1/advmod"))


def test_later_roots_hang_from_the_first():
    parse = build(
        "Oh/INTJ/2/discourse go/VERB/0/root | now/ADV/0/root | ok/X/0/root", "", "a/X/0/root"
    )
    joined = columns(one_root(parse))
    assert joined["head"] == [1, -1, 1, 1, -1]
    assert joined["deprel"] == ["discourse", "root", "parataxis", "parataxis", "root"]
    assert joined["sent_bounds"] == [0, 4, 5]
    assert parse.head.tolist() == [1, -1, -1, -1, -1]


def tagged(*documents):
    return build(*(" | ".join(f"w/X/0/root//{tag}" for tag in tags) for tags in documents))


def slow_entities(documents):
    found = []
    for doc, tags in enumerate(documents):
        for at, tag in enumerate(tags):
            if tag[0] == "I" and at and tags[at - 1][2:] == tag[2:]:
                found[-1] = (*found[-1], at)
            elif tag != "O":
                found.append((tag[2:], doc, at))
    return set(found)


def test_entity_f1_agrees_with_a_plain_loop():
    rng = random.Random(0)
    tags = ["O", "O", "B-PER", "I-PER", "B-ORG", "I-ORG"]
    for _ in range(200):
        sizes = [rng.randrange(6) for _ in range(4)]
        gold, system = ([rng.choices(tags, k=size) for size in sizes] for _ in range(2))
        wanted, found = slow_entities(gold), slow_entities(system)
        expected = 200 * len(wanted & found) / max(len(wanted) + len(found), 1)
        assert entity_f1(tagged(*gold), tagged(*gold).ner, tagged(*system)) == expected


def test_misc_counts_only_where_gold_has_it():
    system = tagged(["B-PER", "B-MISC", "O"])
    assert entity_f1(system, Coded.of(["B-PER", "O", "O"]), system) == 100
    assert entity_f1(system, Coded.of(["B-PER", "O", "B-MISC"]), system) == 50


def test_an_entity_cut_into_other_words_is_still_right():
    gold = build("AdaBo/PROPN/0/root//B-PER")
    system = build("Ada/PROPN/0/root//B-PER Bo/PROPN/1/flat//I-PER")
    assert score(gold, system)["Entities"] == 100
