"""Training end to end, on a tiny invented language and a tiny stand-in for roberta-base."""

import gzip
import json
import random
from dataclasses import replace

import numpy as np
import pytest

from depie.cli.main import main
from depie.core.errors import OutputError, UsageError
from depie.parser import load_parser
from depie.tokenizer import tokenize
from depie.training.recipe import Recipe, Weighted
from depie.writers.conllu import conllu_bytes
from tests.trees import assert_valid, build

torch = pytest.importorskip("torch")
pytest.importorskip("onnx")

from safetensors.torch import save_file  # noqa: E402

from depie.training import loop  # noqa: E402
from depie.training.train import train  # noqa: E402

SIZES = {"embedding": 16, "hidden": 16, "layers": 2, "width": 16}


@pytest.fixture(scope="module")
def treebank(tmp_path_factory):
    rng = random.Random(0)

    def sentence():
        name, verb = rng.choice(["Okafor", "Lee", "Diaz"]), rng.choice(["like", "blame", "thank"])
        start = f"{name}/PROPN/2/nsubj/{name}/B-PER {verb}s/VERB/0/root/{verb}"
        noun = rng.choice(["cat", "plan", "voter"])
        return rng.choice(
            [f"{start} the/DET/4/det {noun}/NOUN/2/obj", f"{start} {noun}s/NOUN/2/obj/{noun}"]
        )

    path = tmp_path_factory.mktemp("treebank") / "tiny.conllu"
    path.write_bytes(
        conllu_bytes(build(*(sentence() for _ in range(80))), list(map(str, range(80))))
    )
    return path


@pytest.fixture
def recipe(treebank):
    data = [Weighted(treebank)]
    return Recipe(data, dev=data, sizes=SIZES, steps=120, batch_words=100, learning_rate=0.03)


@pytest.fixture
def base(tmp_path):
    """A one-layer RoBERTa with random weights, which reads a letter at a time."""
    folder = tmp_path / "base"
    folder.mkdir()
    letters = ["<s>", "<pad>", "</s>", "<unk>", *map(chr, range(65, 123))]
    model = {"vocab": {letter: i for i, letter in enumerate(letters)}, "merges": []}
    (folder / "tokenizer.json").write_text(json.dumps({"model": model}))
    torch.manual_seed(0)
    sizes = {"word": len(letters), "position": 66, "token_type": 1}
    weights = {f"embeddings.{k}_embeddings.weight": torch.randn(n, 64) for k, n in sizes.items()}
    linear = ["attention.self.query", "attention.self.key", "attention.self.value"]
    linear += ["attention.output.dense", "intermediate.dense", "output.dense"]
    layer = "encoder.layer.0."
    for name in linear:
        weights[f"{layer}{name}.weight"] = torch.randn(64, 64) / 16
        weights[f"{layer}{name}.bias"] = torch.zeros(64)
    for name in ("embeddings", f"{layer}attention.output", f"{layer}output"):
        weights[f"{name}.LayerNorm.weight"] = torch.ones(64)
        weights[f"{name}.LayerNorm.bias"] = torch.zeros(64)
    save_file(weights, folder / "model.safetensors")
    return str(folder)


def test_a_trained_model_and_its_export_learn_the_treebank(recipe, tmp_path):
    scores = train(recipe, tmp_path / "model", tmp_path / "work")
    for form in ("PyTorch", "exported"):
        for measure in ("LAS", "UPOS", "Lemmas", "Entities"):
            assert scores["tiny.conllu", form][measure] == 100
    assert_valid(load_parser(tmp_path / "model").parse(tokenize(["Nothing like it, at all!", ""])))


def test_an_interrupted_run_carries_on_to_the_same_model(recipe, tmp_path, monkeypatch, capsys):
    recipe = replace(recipe, steps=8, dropout=0.0)
    train(recipe, tmp_path / "whole", tmp_path / "work1")
    loss, calls = loop._loss, iter(range(100))

    def interrupted(*args):
        if next(calls) == 5:
            raise KeyboardInterrupt
        return loss(*args)

    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", -1)
    monkeypatch.setattr(loop, "_loss", interrupted)
    with pytest.raises(KeyboardInterrupt):
        train(recipe, tmp_path / "resumed", tmp_path / "work2")
    train(recipe, tmp_path / "resumed", tmp_path / "work2")
    assert "from step 5 of 8" in capsys.readouterr().err
    assert load_parser(tmp_path / "resumed").identity == load_parser(tmp_path / "whole").identity


def test_a_student_learns_from_a_teacher(recipe, treebank, base, tmp_path):
    teacher, student, text = (str(tmp_path / name) for name in ("teacher", "student", "text.txt"))
    (tmp_path / "text.txt").write_text("Lee blames the senator\nDiaz likes hats\n" * 5)
    common = ["train", str(treebank), "--base-model", base, "--batch-words", "100"]
    common += ["--steps", "120", "--size", "width=16", "--learning-rate", "0.02"]
    assert main([*common, "--architecture", "accurate", "--size", "rank=4", "-o", teacher]) == 0
    small = [f"--size={name}={n}" for name, n in SIZES.items()]
    assert main([*common, *small, "--teacher", teacher, "--text", f"{text}:2", "-o", student]) == 0
    further = str(tmp_path / "further")
    one_step = ["train", str(treebank), "--base-model", base, "--steps", "1", "-o", further]
    assert main([*one_step, "--start-from", teacher]) == 2
    one_step += ["--start-from", teacher, "--architecture", "accurate", "--names-from", student]
    (tmp_path / "more.txt").write_text("Okafor thanks the cat\n")
    assert main([*one_step, "--text-by", teacher, str(tmp_path / "more.txt")]) == 0
    assert len(list((tmp_path / "further.work").glob("labelled-*"))) == 1
    assert load_parser(further, base_model=base).scheme.names == load_parser(student).scheme.names
    for folder in (teacher, student, further):
        parse = load_parser(folder, base_model=base).parse(tokenize(["Lee blames the plan"]))
        assert parse.deprel.tolist() == ["nsubj", "root", "det", "obj"]
    assert "wsenator" in load_parser(student).scheme.features


def test_a_fast_model_can_grow_and_be_trained_further(recipe, tmp_path):
    train(recipe, tmp_path / "first", tmp_path / "work")
    further = replace(recipe, start_from=str(tmp_path / "first"), steps=1, learning_rate=1e-9)
    train(
        replace(further, sizes={"hidden": 20, "width": 24}), tmp_path / "grown", tmp_path / "work"
    )

    def scores(folder):
        words, encoder = tokenize(["Lee blames odd voters"]), load_parser(folder).encoder
        found = encoder.encode(encoder.look_up(words.form.values), words.form.codes, np.array([4]))
        labels = found.labels(np.array([1, 0, 3, 1]), np.array([0, 1, 0, 1]))
        return np.concatenate(
            [found.tags().ravel(), labels.ravel(), found.moves((1, 0, 5, 2, 4, 4))]
        )

    np.testing.assert_allclose(scores(tmp_path / "grown"), scores(tmp_path / "first"), atol=0.3)
    with pytest.raises(UsageError, match=r"layers=3: .* has 2"):
        train(replace(further, sizes={"layers": 3}), tmp_path / "deeper", tmp_path / "work")


def test_a_folder_of_format_1_still_parses(recipe, tmp_path):
    train(recipe, tmp_path / "model", tmp_path / "work")
    path, arrays = tmp_path / "model" / "model.json.gz", tmp_path / "model" / "arrays.npz"
    fields = json.loads(gzip.decompress(path.read_bytes())) | {"format": 1}
    del fields["names"]
    tables = fields["lexicon"]
    tables["rules"], tables["known"] = json.loads(tables.pop("guesses_json"))
    path.write_bytes(gzip.compress(json.dumps(fields).encode()))
    with np.load(arrays) as file:
        kept = {k: v for k, v in file.items() if not k.endswith("_unit") and k != "name_weight"}
    np.savez(arrays, **kept)
    parse = load_parser(tmp_path / "model").parse(tokenize(["Lee blames the plan"]))
    assert parse.deprel.tolist() == ["nsubj", "root", "det", "obj"]


def test_a_folder_with_other_files_is_left_alone(recipe, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(OutputError, match="other files"):
        train(recipe, tmp_path, tmp_path / "work")
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
