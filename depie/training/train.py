"""From a recipe to a model folder."""

import hashlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from depie.core.arrays import Indices
from depie.core.errors import InputError, OutputError, UsageError
from depie.core.files import output_errors
from depie.core.parse import Parse
from depie.parser import load_parser, model_folder
from depie.parser.accurate import trained, untrained
from depie.parser.builtin import TransitionParser
from depie.parser.crossing import lift
from depie.parser.network import Network, TorchEncoder
from depie.parser.scheme import Scheme
from depie.readers import read_treebank
from depie.training.borrowing import whole_words, word_vectors
from depie.training.entities import TAGS, load_entities
from depie.training.examples import Examples, entity_examples, label_inventory, tree_examples
from depie.training.export import MODEL_FILES, export
from depie.training.feed import Feed
from depie.training.labelling import Teachers
from depie.training.lexicon import learn_lexicon
from depie.training.loop import fit
from depie.training.recipe import Recipe
from depie.training.scoring import one_root, score
from depie.training.student import Student, common_features
from depie.training.treebanks import load_treebanks

Scores = dict[tuple[str, str], dict[str, float]]


def train(recipe: Recipe, folder: Path, work: Path) -> Scores:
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
    teachers = Teachers(recipe.teachers, recipe.base_model, work)
    start = model_folder(recipe.start_from) if recipe.start_from else None
    scheme, examples, weights = _prepare(recipe, teachers, start)

    torch.manual_seed(recipe.seed)
    network: Network
    if recipe.architecture == "fast":
        names, borrowed = common_features(examples.form, scheme.sizes["features"]), None
        if base := teachers.base():
            names = list(dict.fromkeys(names + whole_words(base)))[: scheme.sizes["features"]]
            borrowed = word_vectors(base, names)
        scheme = replace(scheme, features=names)
        network = Student(scheme, recipe.dropout, borrowed)
    elif start:
        network = trained(start, recipe.base_model, recipe.dropout)
    else:
        network = untrained(scheme, recipe.base_model, recipe.dropout)
    sources = [source.digest() for source in recipe.treebanks + recipe.entities + recipe.texts]
    origin = repr(
        (replace(recipe, dev=[]), scheme.sizes, sources, teachers.identity, scheme.identity)
    )
    checkpoint = work / f"checkpoint-{hashlib.sha256(origin.encode()).hexdigest()[:16]}.pt"
    fit(network, Feed(examples, weights, scheme, network, recipe), scheme, recipe, checkpoint)
    export(network, scheme, folder)

    threads = torch.get_num_threads()
    parsers = {
        "PyTorch": TransitionParser(scheme, TorchEncoder([network])),
        "exported": load_parser(folder, threads=threads, base_model=recipe.base_model),
    }
    return {
        (name, form): score(one_root(gold), one_root(parser.parse(gold)))
        for name, gold in dev.items()
        for form, parser in parsers.items()
    }


def _prepare(
    recipe: Recipe, teachers: Teachers, start: Path | None
) -> tuple[Scheme, Examples, Indices]:
    """Return the scheme, the examples, and how often each passage is read in a pass."""
    gold = [_lifted(parse) for parse in load_treebanks([s.path for s in recipe.treebanks])]
    entities = [load_entities(source.path) for source in recipe.entities]
    deprel, sides = label_inventory(gold)
    if not all(map(any, sides)):
        raise InputError(
            f"{recipe.treebanks[0].path}: too few arcs to learn from. Give more trees."
        )
    labelled = [_lifted(teachers.label(source)) for source in recipe.texts]
    if start:  # its outputs keep their meaning, and it keeps its lexicon
        scheme = Scheme.load(start)
        if scheme.architecture != "accurate":
            raise UsageError(f"--start-from {recipe.start_from}: give an accurate model.")
    else:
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
    parts = [tree_examples(parse, scheme) for parse in gold + labelled]
    parts += [entity_examples(*columns, scheme) for columns in entities]
    weights = [source.weight for source in recipe.treebanks + recipe.texts + recipe.entities]
    return scheme, Examples.concat(parts), np.repeat(weights, [len(p.lengths) for p in parts])


def _lifted(parse: Parse) -> Parse:
    head, deprel = lift(parse.head, parse.deprel, parse.sent_bounds)
    return replace(parse, head=head, deprel=deprel)
