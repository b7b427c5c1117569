"""`depie train`: a parser from CoNLL-U treebanks."""

import argparse
from pathlib import Path
from typing import Any


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Write a file as FILE:N to have it read N times as often."
    add = parser.add_argument
    add("treebanks", nargs="+", metavar="TREEBANK", help="CoNLL-U files to learn from")
    add("-o", "--output", required=True, type=Path, metavar="DIR", help="the model's folder")
    add("--architecture", choices=["fast", "accurate"], help="the network (default: fast)")
    for flag, name, what in (
        ("--dev", "dev", "a CoNLL-U file to score the model on"),
        ("--entities", "entities", "a BIO file of named entities"),
        ("--text", "texts", "one text a line, for the teachers to label"),
    ):
        add(
            flag, dest=name, action="append", default=[], metavar="FILE", help=f"{what}; repeatable"
        )
    teacher = "`accurate`, or such a model's folder; several make an ensemble"
    add("--teacher", dest="teachers", action="append", metavar="MODEL", help=teacher)
    taught = "a text that this model labels, in the teachers' place; repeatable"
    add(
        "--text-by", dest="taught", action="append", nargs=2, metavar=("MODEL", "FILE"), help=taught
    )
    add("--names-from", metavar="MODEL", help="hide this model's names from accurate's syntax")
    add("--start-from", metavar="MODEL", help="a built-in parser or a folder, to train further")
    add("--steps", type=int, metavar="N", help="batches to train on (default: 3000)")
    add("--batch-words", type=int, metavar="N", help="words in a batch (default: 1500)")
    add("--learning-rate", type=float, metavar="RATE", help="the highest rate")
    add("--dropout", type=float, metavar="SHARE", help="inside the network (default: 0.2)")
    size = "hidden, layers, width; embedding, features (fast); rank (accurate)"
    add("--size", action="append", type=_size, default=[], metavar="NAME=N", help=size)
    add("--seed", type=int, metavar="N", help="(default: 0)")
    add("--base-model", metavar="DIR", help="a folder that holds roberta-base")
    add("--work", type=Path, metavar="DIR", help="for checkpoints (default: the model's, + .work)")


def _size(argument: str) -> tuple[str, int]:
    name, _, number = argument.partition("=")
    if not number.isdecimal():
        raise argparse.ArgumentTypeError(f"{argument!r} is not of the form hidden=128")
    return name, int(number)


def run(args: argparse.Namespace) -> int:
    from dataclasses import fields

    from depie.parser.accurate import require_extra
    from depie.training.recipe import Recipe, Weighted

    given: dict[str, Any] = vars(args) | {"sizes": dict(args.size)}
    for name in ("treebanks", "entities", "texts", "dev"):
        given[name] = [Weighted.named(argument) for argument in given[name]]
    given["taught"] = [(model, Weighted.named(file)) for model, file in args.taught or ()]
    recipe = Recipe(**{f.name: given[f.name] for f in fields(Recipe) if given[f.name] is not None})
    require_extra("train", "torch", "onnx", "safetensors", "huggingface_hub")

    from depie.training.train import train

    work = args.work or Path(f"{args.output.resolve()}.work")
    for (name, form), scores in train(recipe, args.output, work).items():
        figures = [f"{key} {scores[key]:.2f}" for key in ("UPOS", "Lemmas", "LAS") if key in scores]
        print(f"{name}, {form}: {', '.join(figures)}")
    print(f"Use the model with --parser {args.output}. You may delete {work}.")
    return 0
