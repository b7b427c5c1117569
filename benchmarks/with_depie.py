"""depie's side of the tasks that run from Python."""

import sys
import time
from pathlib import Path
from typing import Any

import depie
from benchmarks.samples import SENTENCE, TWEET, about_biden, read_texts
from benchmarks.task import Facts, Work


def parse(path: str, output: str) -> Work:
    texts, in_network = read_texts(path), _clock_the_network()
    # As many characters, so that it loads the modules that they need. It is parsed only once.
    depie.parse([SENTENCE] * (sum(map(len, texts)) // len(SENTENCE) + 1), jobs=1)
    depie.parse(TWEET).to_conllu()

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
    depie.parse(TWEET)
    return lambda: {
        "words": sum(depie.parse(text).columns.n_words for text in texts),
        "calls": len(texts),
    }


def extract_one_by_one(path: str) -> Work:
    first, *texts = about_biden(path)
    options = {"target": "Biden", "pronouns": "he"}
    depie.extract(first, **options)
    return lambda: {
        "rows": sum(len(depie.extract(text, **options)) for text in texts),
        "calls": len(texts),
    }


def one_text(text: str) -> None:
    print(depie.parse(text).to_conllu())


def study(corpus: str, members: str, min_authors: str, output: str) -> Work:
    options: dict[str, Any] = {"target": "Biden", "pronouns": "he", "by": "biden_margin", "jobs": 2}
    options |= {"metadata": members, "on": "author", "min_authors": int(min_authors)}
    return lambda: {"rows": len(depie.run(corpus, output=output, **options).relations)}


def parsed_entities(texts: list[str]) -> tuple[Any, Any]:
    """Return the trees and the mentions that both matchers are given."""
    from depie.mentions import make_targets

    trees = depie.parse(texts, jobs=1).columns
    mentions = make_targets(all_entities=True).find(trees)
    if not mentions:
        sys.exit("No entities were found, so there is nothing to match.")
    return trees, mentions


def warm_up_entities(path: str) -> tuple[Any, Any]:
    """Return trees to warm up on. A hashtag among the terms loads the vocabulary that cuts it."""
    return parsed_entities([*read_texts(path), "Ada Lindqvist is a #TeamPlayer."])


def match(path: str, warm_up: str, patterns: str) -> Work:
    from depie.matcher import load_patterns

    trees, mentions = parsed_entities(read_texts(path))
    matcher = load_patterns([patterns])
    matcher.match(*warm_up_entities(warm_up))
    return lambda: {"words": trees.n_words, "rows": len(matcher.match(trees, mentions)["doc"])}


def extract(store: str, patterns: str, target: str = "") -> Work:
    keywords: dict[str, Any] = {"target": target} if target else {"all_entities": True}
    depie.extract(f"{SENTENCE} {target}", patterns=patterns, **keywords)
    return lambda: {"rows": len(depie.extract(store, patterns=patterns, **keywords))}
