"""The bundled accurate parser, on the real roberta-base."""

import csv
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from depie.core.bundled import bundled
from depie.core.errors import ModelError
from depie.core.parse import Parse
from depie.parser import accurate, load_parser, model_folder
from depie.parser.base import BASES, USUAL_WIDTH, Base
from depie.parser.builtin import TransitionParser
from depie.tokenizer import tokenize
from tests.trees import assert_valid, columns

BASE, REVISION = BASES[USUAL_WIDTH]


@pytest.fixture(scope="module")
def extra():
    for module in ("onnx", "safetensors", "huggingface_hub"):
        pytest.importorskip(module)


@pytest.fixture(scope="module")
def parser(extra):
    return load_parser("accurate")


@pytest.fixture(scope="module")
def base(extra):
    return Base.load(None)


@pytest.fixture(scope="module")
def posts():
    with (bundled("corpora") / "posts.csv").open(encoding="utf-8", newline="") as file:
        return [row["text"] for row in csv.DictReader(file)]


def test_it_parses(parser):
    texts = [
        "okafor's emails were leaked by Amara Lee. Sad!",
        "",
        "<s> </s> <pad> \ud83d",
        "ǆ😀 " * 90,
    ]
    found = parser.parse(tokenize(texts))
    assert_valid(found)
    assert found.deprel.tolist()[:8] == [
        *("nmod:poss", "case", "nsubj:pass", "aux:pass", "root", "case", "obl:agent", "flat")
    ]
    assert found.sent_bounds[:3].tolist() == [0, 9, 11]
    assert (found.lemma[4], found.ner[6]) == ("leak", "B-PER")


def test_a_parse_is_the_same_in_any_batch(parser, posts):
    if parser.on_gpu:
        pytest.skip("a GPU computes in floating point")
    rng, words = random.Random(0), " ".join(posts[:200]).split()
    texts = ["Hi", *(" ".join(rng.sample(words, rng.randrange(8, 12))) for _ in range(30))]
    alone = Parse.concat([parser.parse(tokenize([text])) for text in texts])
    assert columns(parser.parse(tokenize(texts))) == columns(alone)

    def first_tags(texts):
        words, encoder = tokenize(texts), parser.encoder
        looked_up = encoder.look_up(words.form.values)
        return encoder.encode(looked_up, words.form.codes, np.diff(words.doc_bounds)).tags()[:3]

    crowd = ["We like it", "WOW 😂 !", "She left early", *texts]
    np.testing.assert_array_equal(first_tags(crowd), first_tags(crowd[:1]))


def test_the_tree_is_the_same_whoever_is_named(parser, posts):
    texts = [text for text in posts if " Okafor " in text][:12]
    first, *others = (
        parser.parse(tokenize([text.replace(" Okafor ", f" {name} ") for text in texts]))
        for name in ("Smith", "Nguyen", "Wojciechowska")
    )
    assert first.n_docs == 12
    for other in others:
        assert np.mean(other.head == first.head) > 0.99  # a longer name may tip a near tie


def test_eight_bits_agree_with_the_network_in_pytorch(parser, posts):
    pytest.importorskip("torch")
    from depie.parser.roberta import torch_encoder

    words = tokenize(posts[:30])
    encoder = torch_encoder(parser.scheme, *accurate.read_model(model_folder("accurate"), None))
    exact, rounded = TransitionParser(parser.scheme, encoder).parse(words), parser.parse(words)
    assert np.mean(exact.head == rounded.head) > 0.97
    assert np.mean(exact.deprel.codes == rounded.deprel.codes) > 0.97


def test_it_needs_neither_torch_nor_tokenizers(extra):
    script = (
        "import sys; sys.modules.update(torch=None, tokenizers=None)\n"
        "from depie.parser import load_parser; from depie.tokenizer import tokenize\n"
        "parser = load_parser('accurate')\n"
        "print(parser.on_gpu, *parser.parse(tokenize(['We won'])).deprel.tolist())"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert printed.stdout == "False nsubj root\n", printed.stderr


def test_pieces_equal_the_reference_tokenizers(base, posts):
    transformers = pytest.importorskip("transformers")
    reference = transformers.AutoTokenizer.from_pretrained(BASE, revision=REVISION)
    rng = random.Random(0)
    made_up = ["".join(rng.choices("aab'st.. 019éя中😂\xad\xa0", k=9)) for _ in range(1000)]
    for word in {*" ".join(posts).split(), *made_up}:
        assert base.pieces.cut(f" {word}") == reference.encode(f" {word}", add_special_tokens=False)


def test_the_encoder_without_adapters_equals_the_reference_roberta(parser, base):
    torch, transformers = map(pytest.importorskip, ("torch", "transformers"))
    from depie.parser.roberta import Roberta

    network = Roberta(replace(parser.scheme, names=None), base).eval()
    rows = network.look_up(["OBAMA", "thanked", "okafor", "!", "Hi"])
    batch = {k: torch.as_tensor(v) for k, v in network.batch(rows, np.array([4, 1])).items()}
    visible = batch["sees"][:, 0]
    padded = batch["pieces"][batch["grid"]].where(visible, 1)
    assert padded[0, 1:-1].tolist() == base.pieces.cut(" Obama thanked okafor !")
    reference = transformers.AutoModel.from_pretrained(BASE, revision=REVISION)
    expected = reference(padded, visible).last_hidden_state[visible][batch["ends"][0]].mean(0)
    torch.testing.assert_close(network(**batch)[0], expected, atol=1e-4, rtol=0)


def test_a_folder_without_the_base_says_how_to_get_it(extra, tmp_path):
    with pytest.raises(ModelError, match=r"no model\.safetensors here.*roberta-base.*--base-model"):
        load_parser("accurate", base_model=tmp_path)


def test_without_the_extra_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(accurate, "find_spec", lambda module: None)
    with pytest.raises(ModelError, match=r'pip install "\.\[accurate\]"'):
        load_parser("accurate")
