"""From a recipe to a model folder."""

import hashlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from depie.core.arrays import Indices
from depie.core.entities import TAGS
from depie.core.errors import InputError, OutputError, UsageError
from depie.core.files import output_errors
from depie.core.parse import Parse
from depie.parser import load_parser, model_folder
from depie.parser.accurate import read_model
from depie.parser.base import Base
from depie.parser.builtin import TransitionParser
from depie.parser.crossing import lift
from depie.parser.network import Network, TorchEncoder
from depie.parser.roberta import Roberta
from depie.parser.scheme import Scheme
from depie.parser.spelling import WORD, features
from depie.readers import read_treebank
from depie.training.borrowing import word_vectors
from depie.training.entities import load_entities, with_entities
from depie.training.examples import Examples, entity_examples, label_inventory, tree_examples
from depie.training.export import MODEL_FILES, export
from depie.training.feed import Feed
from depie.training.labelling import Teachers
from depie.training.lexicon import learn_lexicon, without_slips
from depie.training.loop import fit
from depie.training.names import learn_names
from depie.training.recipe import Recipe, Weighted
from depie.training.reopening import reopen
from depie.training.scoring import one_root, score
from depie.training.student import Student, common_features
from depie.training.treebanks import load_treebanks

DevScores = dict[tuple[str, str], dict[str, float]]


def train(recipe: Recipe, folder: Path, work: Path) -> DevScores:
    """Train and export a model, and return its dev scores by file, before and after the export.

    Checkpoints and labelled text lie in `work`, each named by a digest of what it came from.
    """
    with output_errors(folder):
        if folder.exists() and not {path.name for path in folder.glob("[!.]*")} <= MODEL_FILES:
            raise OutputError(
                f"{folder}: this holds other files than a model's. Name a new folder."
            )
        if folder.is_file():
            raise OutputError(f"{folder}: this is a file. Name a new folder.")
        work.mkdir(parents=True, exist_ok=True)
    dev = {source.path.name: read_treebank(source.path, by="block") for source in recipe.dev}
    teachers = {names: Teachers(names, recipe.base_model, work) for names, _ in recipe.lessons}
    texts = [(teachers[names], source) for names, source in recipe.lessons]
    start = model_folder(recipe.start_from) if recipe.start_from else None
    scheme, examples, weights = _prepare(recipe, texts, start)

    torch.manual_seed(recipe.seed)
    scheme, network = _network(recipe, scheme, examples, start)
    sources = [source.digest() for source in recipe.treebanks + recipe.entities]
    sources += [teacher.identity + source.digest() for teacher, source in texts]
    origin = repr((replace(recipe, dev=[]), scheme.sizes, scheme.names, sources, scheme.identity))
    checkpoint = work / f"checkpoint-{hashlib.sha256(origin.encode()).hexdigest()[:16]}.pt"
    fit(network, Feed(examples, weights, scheme, network, recipe), scheme, recipe, checkpoint)
    export(network, scheme, folder)

    threads = torch.get_num_threads()
    parsers = {
        "PyTorch": TransitionParser(scheme, TorchEncoder(network)),
        "exported": load_parser(folder, threads=threads, base_model=recipe.base_model),
    }
    return {
        (name, form): score(one_root(gold), one_root(parser.parse(gold)))
        for name, gold in dev.items()
        for form, parser in parsers.items()
    }


def _prepare(
    recipe: Recipe, lessons: list[tuple[Teachers, Weighted]], start: Path | None
) -> tuple[Scheme, Examples, Indices]:
    """Return the scheme, the examples, and how often each passage is read in a pass."""
    gold = [_lifted(parse) for parse in load_treebanks([s.path for s in recipe.treebanks])]
    entities = [load_entities(source.path) for source in recipe.entities]
    deprel, sides = label_inventory(gold)
    if not all(map(any, sides)):
        raise InputError(
            f"{recipe.treebanks[0].path}: too few arcs to learn from. Give more trees."
        )
    # If training goes on from a model, its outputs keep their meaning, and it keeps its lexicon.
    scheme = _resized(Scheme.load(start), recipe) if start else None
    texts = [(s.weight, *part) for teachers, s in lessons for part in teachers.label(s)]
    labelled = [parse for _, parse, _ in texts]
    if scheme is None:
        tagged = entities or any(set(parse.ner.values) - {"_", "O"} for parse in gold + labelled)
        scheme = Scheme(
            architecture=recipe.architecture,
            sizes=recipe.all_sizes,
            upos=sorted({tag for parse in gold for tag in parse.upos.values}),
            ner=TAGS if tagged else ["O"],
            deprel=deprel,
            sides=sides,
            lexicon=learn_lexicon(gold, labelled),
            features=[],
        )
    scheme = replace(scheme, lexicon=without_slips(scheme.lexicon))
    parts = [tree_examples(with_entities(parse, entities), scheme) for parse in gold]
    parts += [entity_examples(*columns, scheme) for columns in entities]
    weights = [source.weight for source in recipe.treebanks + recipe.entities]
    for weight, parse, doubts in texts:
        parts.append(tree_examples(parse, scheme, doubts))
        weights.append(weight)
    return scheme, Examples.concat(parts), np.repeat(weights, [len(p.lengths) for p in parts])


def _resized(scheme: Scheme, recipe: Recipe) -> Scheme:
    """Return the scheme of the model to start from, with the sizes that the recipe asks for."""
    if scheme.architecture != recipe.architecture:
        raise UsageError(
            f"--start-from {recipe.start_from}: this needs --architecture {scheme.architecture}."
        )
    for name, size in recipe.sizes.items():
        may_grow = scheme.architecture == "fast" and name in ("hidden", "width", "features")
        if size != scheme.sizes.get(name, size) and not (may_grow and size > scheme.sizes[name]):
            raise UsageError(
                f"--size {name}={size}: {recipe.start_from} has {scheme.sizes[name]}. "
                "With --start-from, only a fast model's hidden, width and features can grow."
            )
    return replace(scheme, sizes=scheme.sizes | recipe.sizes)


def _network(
    recipe: Recipe, scheme: Scheme, examples: Examples, start: Path | None
) -> tuple[Scheme, Network]:
    """Return the scheme with its vocabulary and names, and the network to train."""
    if recipe.architecture == "accurate":
        if recipe.names_from:
            other = Scheme.load(model_folder(recipe.names_from))
            words = [feature for feature in other.features if feature[0] == WORD]
            scheme = replace(scheme, features=words, names=other.names)
        if start:
            base, trained = read_model(start, recipe.base_model)
            return scheme, Roberta(scheme, base, recipe.dropout).start_from(trained)
        base = Base.load(recipe.base_model, scheme.sizes["hidden"], recipe.sizes.get("layers"))
        found = {"hidden": base.embeddings.shape[1], "layers": base.n_layers}
        scheme = replace(scheme, sizes=scheme.sizes | found)
        return scheme, Roberta(scheme, base, recipe.dropout)
    lender = Base.load(recipe.base_model) if recipe.lessons else None
    scheme = _with_vocabulary(scheme, examples, lender)
    borrowed = word_vectors(lender, scheme.features) if lender else None
    student = Student(scheme, recipe.dropout, borrowed)
    if start:
        reopen(start, student)
    return scheme, student


def _with_vocabulary(scheme: Scheme, examples: Examples, base: Base | None) -> Scheme:
    limit = scheme.sizes["features"]
    words = base.pieces.whole_words() if base else []
    wanted = [*scheme.features, *common_features(examples.form, limit)]
    wanted += next(features(words))
    scheme = replace(scheme, features=list(dict.fromkeys(wanted))[:limit])
    return replace(scheme, names=learn_names(examples, scheme, words))


def _lifted(parse: Parse) -> Parse:
    head, deprel = lift(parse.head, parse.deprel, parse.sent_bounds)
    return replace(parse, head=head, deprel=deprel)
