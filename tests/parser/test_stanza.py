"""The Stanza backend, against real Stanza with small models trained on invented sentences."""

import itertools
import random
import shutil
import socket
import sys

import numpy as np
import pytest

from benchmarks.stanza_models import train_models
from depie.core.errors import ModelError
from depie.parser.stanza import MAX_SENTENCE_TOKENS, StanzaParser
from depie.tokenizer import tokenize
from tests.trees import columns

# A word is form/lemma/UPOS/head/deprel[/entity]. `token=` opens a multiword token of two words.
SHAPES = [
    "{name}/{name}/PROPN/2/nsubj/B-PERSON {verb}s/{verb}/VERB/0/root the/the/DET/4/det "
    "{noun}/{noun}/NOUN/2/obj ././PUNCT/2/punct",
    "{name}'s= {name}/{name}/PROPN/3/nmod:poss/B-PERSON 's/'s/PART/1/case "
    "{noun}/{noun}/NOUN/4/nsubj {verb}s/{verb}/VERB/0/root "
    "Oslo/Oslo/PROPN/4/obj/B-GPE ././PUNCT/4/punct",
    "We/we/PRON/2/nsubj {verb}/{verb}/VERB/0/root du= de/de/ADP/5/case le/le/DET/5/det "
    "{noun}/{noun}/NOUN/2/obl today/today/NOUN/2/obl:unmarked/B-DATE ././PUNCT/2/punct",
]
SLOTS = {"name": ["Ada", "Bo", "Cyrus"], "verb": ["like", "paint"], "noun": ["boat", "kite"]}
SMALL = "--hidden_dim 32 --word_emb_dim 32 --no_char --dropout 0 --word_dropout 0 --num_layers 1"
STEPS = "--max_steps 60 --eval_interval 30 --optim adam --lr 0.01"
BIAFFINE = "--deep_biaff_hidden_dim 16 --word_cutoff 1 --no_second_optim --augment_nopunct 0"
OPTIONS = {
    "tokenize": "--steps 100 --eval_steps 50 --hidden_dim 16 --batch_size 8 --lr0 0.02 "
    "--dropout 0 --unit_dropout 0 --feat_unit_dropout 0",
    "mwt": "",
    "pos": f"{SMALL} {STEPS} {BIAFFINE}",
    "lemma": "",
    "depparse": f"{SMALL} {STEPS} {BIAFFINE} --deep_biaff_output_dim 16",
    "ner": f"{SMALL} {STEPS}",
}


def conllu(sentence):
    lines, number = [], 1
    for word in sentence.split():
        if word.endswith("="):
            lines.append(f"{number}-{number + 1}\t{word[:-1]}" + "\t_" * 8)
            continue
        form, lemma, upos, head, deprel, *entity = word.split("/")
        misc = [f"NER={entity[0] if entity else 'O'}"]
        misc += ["SpaceAfter=No"] * (word == sentence.split()[-2])
        row = (number, form, lemma, upos, upos, "_", head, deprel, "_", "|".join(misc))
        lines.append("\t".join(map(str, row)))
        number += 1
    return "\n".join(lines) + "\n\n"


@pytest.fixture(scope="session")
def models(tmp_path_factory):
    pytest.importorskip("stanza")
    pytest.importorskip("torch").set_num_threads(1)
    fillers = [dict(zip(SLOTS, f, strict=True)) for f in itertools.product(*SLOTS.values())]
    sentences = [conllu(shape.format(**filler)) for shape in SHAPES for filler in fillers]
    random.Random(0).shuffle(sentences)
    folder = tmp_path_factory.mktemp("stanza")
    train_models("".join(sentences), folder, OPTIONS)
    return folder


@pytest.fixture(scope="session")
def parser(models):
    return StanzaParser(model_dir=models)


def assert_well_formed(parse):
    sentence = parse.sent_of_word()
    roots = parse.head < 0
    assert sentence[roots].tolist() == list(range(len(parse.sent_bounds) - 1))
    assert (sentence[parse.head[~roots]] == sentence[~roots]).all()
    assert parse.deprel.where("root".__eq__).tolist() == roots.tolist()
    assert set(parse.doc_bounds) <= set(parse.sent_bounds)


def test_it_gives_what_the_models_learned(parser):
    parse = parser.parse(tokenize(["Ada likes the kite.  Bo's boat paints Oslo."]))
    found = columns(parse)
    assert " ".join(found["form"]) == "Ada likes the kite . Bo 's boat paints Oslo ."
    assert found["start"] == [0, 4, 10, 14, 18, 21, 23, 26, 31, 38, 42]
    assert found["sent_bounds"] == [0, 5, 11]
    assert found["head"] == [1, -1, 3, 1, 1, 7, 5, 8, -1, 8, 8]
    assert found["deprel"][5:9] == ["nmod:poss", "case", "nsubj", "root"]
    assert found["lemma"][:2] == ["Ada", "like"]
    assert found["ner"] == ["B-PER", "O", "O", "O", "O", "B-PER", "O", "O", "O", "B-LOC", "O"]


def test_words_that_do_not_spell_their_token_share_its_span(parser):
    found = columns(parser.parse(tokenize(["We like du boat today."])))
    assert found["form"] == ["We", "like", "de", "le", "boat", "today", "."]
    assert (found["start"][2:4], found["end"][2:4]) == ([8, 8], [10, 10])
    assert set(found["ner"]) == {"O"}  # a DATE is no entity


def test_a_batch_agrees_with_stanza_on_each_text_alone(parser, models):
    import stanza

    plain = stanza.Pipeline("en", str(models), download_method=None, logging_level="ERROR")
    texts = ["Cyrus paints the boat. We paint du kite today.", "Ada's kite", "Bo likes the boat."]
    parse = parser.parse(tokenize(texts))
    for doc, text in enumerate(texts):
        found = columns(parse.take(np.array([doc])))
        words = list(plain(text).iter_words())
        for name, field in {"form": "text", "lemma": "lemma", "upos": "upos"}.items():
            assert found[name] == [getattr(word, field) for word in words]
        assert [head - at if head >= 0 else None for at, head in enumerate(found["head"])] == [
            word.head - word.id if word.head else None for word in words
        ]


def test_awkward_texts_keep_their_boundaries_and_offsets(parser):
    rng = random.Random(1)
    pieces = [
        "Ada",
        "Bo's",
        "boat",
        ".",
        " ",
        " ",
        "  ",
        "\n",
        "\n\n",
        "\t",
        "\xa0",
        "🙂",
        "_",
        "é",
    ]
    texts = ["".join(rng.choices(pieces, k=rng.randrange(14))) for _ in range(80)]
    texts += ["", " \n ", "x" * 1500 + " likes", "\nAda\r\n\r\n", "&amp; <UNK> <PAD>"]
    parse = parser.parse(tokenize(texts))
    assert_well_formed(parse)
    for doc, text in enumerate(texts):
        found = columns(parse.take(np.array([doc])))
        assert found["form"] == [
            text[a:b] for a, b in zip(found["start"], found["end"], strict=True)
        ]
        assert "".join("".join(found["form"]).split()) == "".join(text.split())
        assert not any(set(word) & set("\t\n") for word in found["form"] + found["lemma"])


def test_given_words_are_kept_and_cut_into_sentences(parser):
    given = ["Ada", "likes", "the kite", ".", "Bo's", "boat", "paints", "Os", "lo", "."]
    text = "Ada likes the kite. Bo's boat paints Oslo."
    words = tokenize(["Bo's kite likes Oslo.", text], [None, given])
    parse = parser.parse(words)
    assert_well_formed(parse)
    assert parse.form.tolist() == ["Bo", "'s", "kite", "likes", "Oslo", ".", *given]
    assert parse.start[6:].tolist() == words.start[words.doc_bounds[1] :].tolist()
    assert parse.sent_bounds.tolist() == [0, 6, 10, 16]


def test_an_endless_sentence_is_cut(parser):
    given = ["kite"] * (MAX_SENTENCE_TOKENS + 20)
    parse = parser.parse(tokenize([" ".join(given)], [given]))
    assert_well_formed(parse)
    assert parse.n_words == len(given)
    assert np.diff(parse.sent_bounds).max() <= MAX_SENTENCE_TOKENS


@pytest.mark.parametrize("texts", [[], [""], ["", "  "]])
def test_no_words(parser, texts):
    parse = parser.parse(tokenize(texts))
    assert (parse.n_docs, parse.n_words, parse.sent_bounds.tolist()) == (len(texts), 0, [0])


def test_it_needs_no_network_and_prints_nothing(models, monkeypatch, capfd):
    def refuse(*args, **kwargs):
        pytest.fail("Stanza went online.")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    assert StanzaParser(model_dir=models).parse(tokenize(["Ada likes the kite."])).n_words == 5
    assert capfd.readouterr() == ("", "")


def test_identity_follows_the_models_and_entities_are_optional(parser, models, tmp_path):
    folder = shutil.copytree(models, tmp_path / "copy")
    assert StanzaParser(model_dir=folder).identity == parser.identity
    listing = folder / "resources.json"
    listing.write_text(listing.read_text().replace('"ner"', '"unused"'))
    untagged = StanzaParser(model_dir=folder)
    assert untagged.identity != parser.identity
    assert untagged.parse(tokenize(["Bo's kite"])).ner.tolist() == ["_"] * 3


@pytest.mark.parametrize("fault", ["no folder", "no model", "no language", "damaged"])
def test_a_fault_in_the_models_says_how_to_get_them(models, tmp_path, fault):
    folder = tmp_path / "copy"
    if fault != "no folder":
        shutil.copytree(models, folder)
    if fault == "no model":
        (folder / "en/pos/local.pt").unlink()
    if fault == "damaged":
        (folder / "en/pos/local.pt").write_bytes(b"half a download")
    language = "fr" if fault == "no language" else "en"
    with pytest.raises(ModelError, match=rf"stanza.download\('{language}', model_dir=") as caught:
        StanzaParser(language, folder)
    assert "\n" not in str(caught.value)


def test_without_stanza_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "stanza", None)
    with pytest.raises(ModelError, match=r"pip install .*\[stanza\]"):
        StanzaParser()
