"""depie's side of the tasks that run from Python."""

import sys
import time
from pathlib import Path
from typing import Any

import depie
from benchmarks.samples import WARM_UP, read_texts
from benchmarks.task import Facts, Work

MANY = [WARM_UP] * 5_000  # enough to load all the modules that a large input needs


def parse(path: str, output: str) -> Work:
    texts, in_network = read_texts(path), _clock_the_network()
    depie.parse(MANY, jobs=1).to_conllu()

    def work() -> Facts:
        in_network.clear()
        parsed = depie.parse(texts, jobs=1)
        Path(output).write_text(parsed.to_conllu(), encoding="utf-8")
        return {"words": parsed.columns.n_words, "network": sum(in_network)}

    return work


def _clock_the_network() -> list[float]:
    """Return a list that gains the seconds of each call into onnxruntime."""
    from onnxruntime import InferenceSession

    seconds, run = [], InferenceSession.run

    def timed(*arguments: Any) -> Any:
        began = time.perf_counter()
        result = run(*arguments)
        seconds.append(time.perf_counter() - began)
        return result

    InferenceSession.run = timed
    return seconds


def one_by_one(path: str) -> Work:
    texts = read_texts(path)
    depie.parse(WARM_UP)
    return lambda: {"words": sum(depie.parse(text).columns.n_words for text in texts)}


def one_text(text: str) -> None:
    print(depie.parse(text).to_conllu())


def study(corpus: str, members: str, min_authors: str, output: str) -> None:
    depie.run(
        corpus,
        target="Biden",
        pronouns="he",
        metadata=members,
        on="author",
        by="biden_margin",
        min_authors=int(min_authors),
        output=output,
        jobs=2,
    )


def parsed_entities(path: str) -> tuple[Any, Any]:
    """Return the trees and the mentions that both matchers are given."""
    from depie.mentions import make_targets

    trees = depie.parse(read_texts(path), jobs=1).columns
    mentions = make_targets(all_entities=True).find(trees)
    if not mentions:
        sys.exit(f"{path}: no entities were found, so there is nothing to match.")
    return trees, mentions


def match(path: str, patterns: str) -> Work:
    from depie.matcher import load_patterns

    trees, mentions = parsed_entities(path)
    matcher = load_patterns([patterns])
    return lambda: {"words": trees.n_words, "rows": len(matcher.match(trees, mentions)["doc"])}


def extract(store: str, patterns: str, target: str = "") -> Work:
    keywords: dict[str, Any] = {"target": target} if target else {"all_entities": True}
    depie.extract(MANY, patterns=patterns, **keywords)
    return lambda: {"rows": len(depie.extract(store, patterns=patterns, **keywords))}
