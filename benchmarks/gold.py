"""Score the library's rows against the model-labelled posts of gold.tsv.

    python -m benchmarks.gold DATA [--split test] [--parser accurate] [--faults]

A post's `rows` are parted by `;`, and `-` is none. `A lie>voter` is AS_AGENT(lie) with the
argument `voter`. `/` parts wordings that are equally right. Readers may differ on a row with `?`:
it is right if found, and not missed otherwise. A post's rows are compared as a set, in any mood.
`dev` and `dev2` are two samples of one split, each extracted as a corpus of its own.
"""

import argparse
import gzip
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

import depie

GOLD = Path(__file__).with_name("gold.tsv")
FIVE = {"I": "IS_A", "H": "HAS_A", "A": "AS_AGENT", "P": "AS_PATIENT", "C": "AS_CONJUNCT"}
RELATIONS = FIVE | {"M": "MODIFIES", "T": "AS_TOPIC"}
CORPORA = {"congress": "congress-tweets", "airline": "airline-tweets", "debates": "debates-2016"}
SUBJECT_FORMS = {"me": "i", "us": "we", "him": "he", "her": "she", "them": "they", "u": "you"}
RESAMPLES = 2_000


@dataclass(frozen=True)
class Label:
    relation: str
    terms: list[str]
    arguments: list[str]
    required: bool

    @classmethod
    def of(cls, text: str) -> "Label":
        code, _, rest = text.lstrip("?").partition(" ")
        terms, _, arguments = rest.partition(">")
        parties = arguments.split("/") if arguments else []
        return cls(RELATIONS[code], terms.split("/"), parties, not text.startswith("?"))

    def fits(self, relation: str, term: str) -> bool:
        if relation != self.relation:
            return False
        return names(term, self.terms) if relation == "AS_CONJUNCT" else term in self.terms


def names(term: str, parties: list[str]) -> bool:
    """Say whether a term is one of these parties, or a fuller name or handle of one."""
    term = SUBJECT_FORMS.get(term, term)
    parties = [*parties, "person"] if "people" in parties else parties  # its lemma
    words = {term, term.lstrip("@#"), *re.split(r"[ @#]", term)}
    return not words.isdisjoint(parties)


def read_posts(data: Path, split: str) -> pd.DataFrame:
    """Return the labelled posts of one split, with their texts. A tweet's id is its line."""
    with gzip.open(data / "unlabelled" / "tweets.txt.gz", "rt", encoding="utf-8") as file:
        lines = file.read().split("\n")
    texts = {"tweets": {str(number): line for number, line in enumerate(lines, 1)}}
    for corpus, name in CORPORA.items():
        table = pd.read_csv(data / "corpora" / f"{name}.csv.gz", dtype=str, usecols=["id", "text"])
        texts[corpus] = dict(zip(table["id"], table["text"], strict=True))
    posts = pd.read_csv(GOLD, sep="\t", dtype=str)
    posts = posts[posts["split"].str.startswith(split)].reset_index(drop=True)
    keys = zip(posts["corpus"], posts["id"], strict=True)
    return posts.assign(text=[texts[corpus][key] for corpus, key in keys])


def extracted(posts: pd.DataFrame, parser: str) -> list[set[tuple[str, str, str]]]:
    """Return each post's relations, terms and arguments, given only a name and its pronouns."""
    found: list[set[tuple[str, str, str]]] = [set() for _ in range(len(posts))]
    for _, own in posts.groupby(["split", "corpus", "target"]):
        target, pronouns = own["target"].iloc[0], own["pronouns"].iloc[0]
        rows = depie.extract(list(own["text"]), target=target, pronouns=pronouns, parser=parser)
        for row in rows.to_dict("records"):
            fact = row["relation"], row["term"], row.get("argument", "")
            found[own.index[int(row["doc_id"]) - 1]].add(fact)
    return found


def judged(written: str, rows: set[tuple[str, str, str]]) -> Iterator[tuple[str, str, bool, str]]:
    """Yield a measure, a side (precision or recall), a verdict and its subject, for one post."""
    labels = [Label.of(text) for text in written.split(";") if text != "-"]
    for relation, term in sorted({row[:2] for row in rows}):
        right = any(label.fits(relation, term) for label in labels)
        yield relation, "precision", right, term
    for label in labels:
        arguments = {row[2] for row in rows if label.fits(*row[:2])}
        if label.required:
            yield label.relation, "recall", bool(arguments), label.terms[0]
        if arguments and label.arguments:
            found = any(names(argument, label.arguments) for argument in arguments)
            yield "argument", "recall", found, f"{label.terms[0]}>{label.arguments[0]}"
    for relation, term, argument in sorted(rows):
        fitting = [label for label in labels if label.fits(relation, term)]
        if argument and fitting:
            right = any(names(argument, label.arguments) for label in fitting)
            yield "argument", "precision", right, f"{term}>{argument}"


def share(hits: np.ndarray, totals: np.ndarray) -> str:
    """Return a percentage with its 95% interval, from resampling the posts."""
    if not totals.sum():
        return "none"
    draws = np.random.default_rng(0).integers(len(hits), size=(RESAMPLES, len(hits)))
    shares = 100 * hits[draws].sum(1) / np.maximum(totals[draws].sum(1), 1)
    low, high = np.percentile(shares, [2.5, 97.5])
    return f"{100 * hits.sum() / totals.sum():.1f} ({low:.0f} to {high:.0f}) of {totals.sum()}"


def print_scores(verdicts: list[list[tuple[str, str, bool, str]]]) -> None:
    groups = {name: [name] for name in FIVE.values()} | {"The five": list(FIVE.values())}
    groups |= {name: [name] for name in ("MODIFIES", "AS_TOPIC", "argument")}
    tallies = [Counter(verdict[:3] for verdict in post) for post in verdicts]
    print("| Rows | Precision % | Recall % |\n|---|---|---|")
    for title, measures in groups.items():
        cells = []
        for side in ("precision", "recall"):
            hits, misses = (
                np.array([sum(tally[it, side, verdict] for it in measures) for tally in tallies])
                for verdict in (True, False)
            )
            cells.append(share(hits, hits + misses))
        print(f"| {title} | {' | '.join(cells)} |")


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument("data", type=Path, help="the folder with corpora/ and unlabelled/")
    flags.add_argument("--split", choices=("dev", "test"), default="dev")
    flags.add_argument("--parser", default="fast")
    flags.add_argument("--faults", action="store_true", help="list wrong (+) and missed (-) rows")
    args = flags.parse_args()
    posts = read_posts(args.data, args.split)
    rows = extracted(posts, args.parser)
    verdicts = [list(judged(*pair)) for pair in zip(posts["rows"], rows, strict=True)]
    for text, post in zip(posts["text"], verdicts, strict=True) if args.faults else ():
        signs = {"precision": "+", "recall": "-"}
        if faults := [f"{signs[side]}{name}({it})" for name, side, ok, it in post if not ok]:
            print(*text.split(), "\n   ", *faults)
    print_scores(verdicts)


if __name__ == "__main__":
    main()
