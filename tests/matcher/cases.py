"""Labelled sentences, and scoring the whole road from their raw text.

`python -m tests.matcher.cases [FILE]` lists the failures in a file like sentences.txt, or in
JSON Lines with the fields of `Case`.
"""

import json
import sys
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np

from depie.matcher import load_patterns
from depie.matcher.explain import facts
from depie.mentions import make_targets
from depie.parser import load_parser
from depie.tokenizer import tokenize

SENTENCES = Path(__file__).with_name("sentences.txt")


@dataclass
class Case:
    text: str
    target: str
    pronouns: str
    expect: list
    reject: list

    def faults(self, found):
        missing = [f"-{fact}" for fact in self.expect if fact not in found]
        return missing + [
            f"+{it}" for it in found if any(fnmatchcase(it, no) for no in self.reject)
        ]


def read_cases(path):
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("# ")]
    if path.suffix == ".jsonl":
        return [Case(*map(json.loads(line).get, Case.__annotations__)) for line in lines]
    cases = []
    for line in lines:
        text, who, *lists = (part.strip() for part in line.split("|"))
        cases.append(Case(text, *who.split(), *(it.split("; ") if it else [] for it in lists)))
    return cases


def failures(cases):
    """Return each failed case with its faults and its parse."""
    parses = load_parser().parse(tokenize([case.text for case in cases]))
    failed = []
    for doc, case in enumerate(cases):
        parse = parses.take(np.array([doc]))
        mentions = make_targets([case.target], case.pronouns).find(parse)
        if faults := case.faults(facts(load_patterns().match(parse, mentions))):
            failed.append((case.text, faults, parse))
    return failed


if __name__ == "__main__":
    cases = read_cases(Path(sys.argv[1]) if sys.argv[1:] else SENTENCES)
    failed = failures(cases)
    for text, faults, _ in failed:
        print(text, *faults)
    print(f"{len(cases) - len(failed)} of {len(cases)} passed.")
