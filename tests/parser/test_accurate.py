"""The bundled accurate parser, on the real roberta-base."""

import numpy as np
import pytest

from depie.core.errors import ModelError
from depie.parser import accurate, load_parser, model_folder
from depie.parser.scheme import Scheme
from depie.tokenizer import tokenize
from tests.trees import assert_valid


@pytest.fixture
def extra():
    for module in ("torch", "safetensors", "tokenizers", "huggingface_hub"):
        pytest.importorskip(module)


def test_it_parses(extra):
    texts = [
        "okafor's emails were leaked by Amara Lee. Sad!",
        "",
        "<s> </s> <pad> \ud83d",
        "ǆ😀 " * 90,
    ]
    found = load_parser("accurate").parse(tokenize(texts))
    assert_valid(found)
    assert found.deprel.tolist()[:8] == [
        *("nmod:poss", "case", "nsubj:pass", "aux:pass", "root", "case", "obl:agent", "flat")
    ]
    assert found.sent_bounds[:3].tolist() == [0, 9, 11]
    assert (found.lemma[4], found.ner[6]) == ("leak", "B-PER")


def test_the_encoder_without_adapters_equals_the_reference_roberta(extra):
    transformers = pytest.importorskip("transformers")
    import torch

    network = accurate.untrained(Scheme.load(model_folder("accurate")), None).eval()
    rows = network.look_up(["OBAMA", "thanked", "okafor", "!", "Hi"])
    batch = {k: torch.as_tensor(v) for k, v in network.batch(rows, np.array([4, 1])).items()}
    visible = batch["grid"] >= 0
    padded = batch["pieces"][batch["grid"]].where(visible, 1)
    assert network.tokenizer.decode(padded[0].tolist()) == " Obama thanked okafor !"
    reference = transformers.AutoModel.from_pretrained(accurate.BASE, revision=accurate.REVISION)
    expected = reference(padded, visible).last_hidden_state[visible][batch["ends"]].mean(0)
    torch.testing.assert_close(network(**batch), expected, atol=1e-4, rtol=0)


def test_a_folder_without_the_base_says_how_to_get_it(extra, tmp_path):
    with pytest.raises(ModelError, match=r"no model\.safetensors here.*roberta-base.*--base-model"):
        load_parser("accurate", base_model=tmp_path)


def test_without_the_extra_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(accurate, "find_spec", lambda module: None)
    with pytest.raises(ModelError, match=r'pip install "\.\[accurate\]"'):
        load_parser("accurate")
