"""Score pronoun resolution from raw text, on data that the ranker was not trained on.

    python benchmarks/pronouns.py DATA [gum] [gap] [posts] [--parser fast]

DATA is the folder that docs/pronouns.md describes, which also says what each score counts.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from depie.core.arrays import Coded
from depie.core.mentions import Mentions
from depie.core.parse import Parse
from depie.matcher import load_patterns
from depie.mentions import Targets
from depie.mentions.definition import Target
from depie.mentions.lexicon import PRONOUNS
from depie.training.ranker.corpora import Annotated, read_gap, read_gum, read_posts
from depie.training.ranker.train import parse_documents

POSTS = Path(__file__).with_name("pronouns_posts.csv")

Counts = Counter[str]  # right, found and wanted


def counts(found: set, wanted: set) -> Counts:
    return Counter(right=len(found & wanted), found=len(found), wanted=len(wanted))


def line(name: str, count: Counts) -> str:
    right, found, wanted = count["right"], count["found"], count["wanted"]
    scores = right / max(found, 1), right / max(wanted, 1), 2 * right / max(found + wanted, 1)
    return "{:24}{:7}{:11.1%}{:8.1%}{:8.1%}".format(name, wanted, *scores)


def parsed(documents: Sequence[Annotated], parser: str) -> Iterator[tuple[Annotated, Parse]]:
    parse = parse_documents(documents, parser)
    return ((document, parse.take(np.array([doc]))) for doc, document in enumerate(documents))


@cache
def only(target: Target) -> Targets:
    return Targets([target])


def target_of(document: Annotated, chain: str) -> Target | None:
    """Return a chain as a target with all its names, if it has any."""
    names = [m for m in document.mentions if m.chain == chain and m.is_name]
    spelt = list(dict.fromkeys(document.text[name.start : name.end] for name in names))
    return Target(spelt[0], tuple(spelt[1:]), (document.pronouns[chain],)) if spelt else None


def starts(parse: Parse, mentions: Mentions) -> set[int]:
    """Return the offsets of the pronouns."""
    return set(_offsets(parse, mentions)[mentions.is_pronoun].tolist())


def _offsets(parse: Parse, mentions: Mentions) -> np.ndarray:
    """The labels mark the "you" of "you guys", and the "guy" of "this guy"."""
    opens = parse.form.take(mentions.first).where(lambda form: form.lower() in PRONOUNS)
    return parse.start[np.where(opens, mentions.first, mentions.word)]


def gum(data: Path, parser: str) -> dict[str, Counts]:
    total: Counts = Counter()
    for document, parse in parsed(list(read_gum(data / "treebanks/gum-dev.conllu.gz")), parser):
        for chain, pronoun in document.pronouns.items():
            if pronoun in ("he", "she") and (target := target_of(document, chain)):
                own = [m for m in document.mentions if m.chain == chain]
                forms = {m.start: document.text[m.start : m.end].lower() for m in own}
                wanted = {at for at, form in forms.items() if PRONOUNS.get(form) == pronoun}
                fitting = parse.start[parse.form.where(_is_third)].tolist()
                total += counts(starts(parse, only(target).find(parse)) & set(fitting), wanted)
    return {"gum-dev": total}


def _is_third(form: str) -> bool:
    return PRONOUNS.get(form.lower()) in ("he", "she")


def gap(data: Path, parser: str) -> dict[str, Counts]:
    totals: dict[str, Counts] = {"he": Counter(), "she": Counter()}
    together: Counts = Counter()
    documents = list(read_gap(data / "coreference/gap-validation.tsv.gz"))
    for document, parse in parsed(documents, parser):
        pronoun = document.mentions[-1]
        for chain in "AB":
            found = starts(parse, only(target_of(document, chain)).find(parse)) & {pronoun.start}
            wanted = {pronoun.start} if pronoun.chain == chain else set()
            totals[document.pronouns[chain]] += counts(found, wanted)
        both = {target_of(document, chain): chain for chain in "AB"}
        mentions = Targets(list(both)).find(parse)
        taken = mentions.target.take(
            mentions.is_pronoun & (_offsets(parse, mentions) == pronoun.start)
        )
        wanted = {target.name for target, chain in both.items() if chain == pronoun.chain}
        together += counts(set(taken.tolist()), wanted)
    by_gender = {f"gap-validation, {pronoun}": total for pronoun, total in totals.items()}
    return {
        "gap-validation": totals["he"] + totals["she"],
        **by_gender,
        "gap-validation, both": together,
    }


def posts(data: Path, parser: str) -> dict[str, Counts]:
    """Score the pronouns, and their rows against those that the labelled ones give."""
    patterns, pronouns, relations = load_patterns(), Counter(), Counter()

    def rows(parse: Parse, mentions: Mentions) -> set[tuple]:
        found = patterns.match(parse, mentions)
        columns = [found[name].tolist() for name in ("via", "target_start", "relation", "term")]
        return {row for row in zip(*columns, strict=True) if row[0] == "pronoun"}

    for document, parse in parsed(list(read_posts(POSTS, data)), parser):
        ((name, pronoun),) = document.pronouns.items()
        mentions = only(Target(name, (), (pronoun,))).find(parse)
        yes = {m.start for m in document.mentions if m.chain == name and not m.is_name}
        pronouns += counts(starts(parse, mentions), yes)
        relations += counts(
            rows(parse, mentions), rows(parse, _labelled(parse, mentions, name, yes))
        )
    return {"posts, pronouns": pronouns, "posts, pronoun rows": relations}


def _labelled(parse: Parse, found: Mentions, name: str, yes: set[int]) -> Mentions:
    """Return the found names with the labelled pronouns, as far as depie's where it found them."""
    kept = ~found.is_pronoun | np.isin(_offsets(parse, found), list(yes))
    missed = np.flatnonzero(np.isin(parse.start, list(yes - starts(parse, found))))
    added = {"word": missed, "first": missed, "stop": missed + 1, "is_pronoun": missed >= 0}
    columns = {key: np.append(getattr(found, key)[kept], new) for key, new in added.items()}
    order = np.argsort(columns["word"])
    same = Coded.of([name] * len(order))
    return replace(found, target=same, name=same, **{key: c[order] for key, c in columns.items()})


def main() -> None:
    scorers = {scorer.__name__: scorer for scorer in (gum, gap, posts)}
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("sets", nargs="*", metavar="gum | gap | posts")
    arguments.add_argument("--parser", default="fast")
    args = arguments.parse_args()
    print(f"{'':24}{'wanted':>7}{'precision':>11}{'recall':>8}{'F1':>8}")
    for name in args.sets or scorers:
        for label, count in scorers[name](args.data, args.parser).items():
            print(line(label, count))


if __name__ == "__main__":
    main()
