"""The posts of `written.txt`, each with several names."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from depie.core.english import word_list
from depie.training.ranker.corpora import NO_CHAIN, Annotated, Mention

N_VERSIONS = 3

_PIECE = re.compile(r"([@#]?(?:NAME|RIVAL)|\[[\w']+\]|<[\w']+>)")
_FEMALE = {
    "he": "she",
    "him": "her",
    "his": "her",
    "himself": "herself",
    "guy": "woman",
    "man": "lady",
}
_SURNAMES = ("Okafor", "Reyes", "Rivera", "Lindqvist", "Novak", "Tanaka", "Haddad", "Baker")
_NAMES = {
    "he": _SURNAMES,
    "they": ("teachers", "farmers", "doctors", "drivers", "immigrants", "firefighters"),
    "it": ("Acme", "Globex", "Initech", "Zenith"),
}


def read_written(rng: Random) -> Iterator[Annotated]:
    pronoun = ""
    for line in Path(__file__).with_name("written.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("= "):
            pronoun = line[2:]
        elif line and not line.startswith("# "):
            yield from (_version(line, pronoun, rng) for _ in range(N_VERSIONS))


def _version(line: str, pronoun: str, rng: Random) -> Annotated:
    name, surname = rng.sample(_NAMES[pronoun], 2)
    is_female = pronoun == "he" and rng.random() < 0.5
    given = rng.choice(sorted(word_list("names", "female_name" if is_female else "male_name")))
    rival = rng.choice([f"{given.title()} {surname}"] * 2 + [surname])
    text, mentions = "", []
    for piece in _PIECE.split(line):
        chain = {"[": name, "<": NO_CHAIN}.get(piece[:1])
        if chain:
            lower = piece[1:-1].lower()
            word = _FEMALE.get(lower, lower) if is_female else lower
            word = word.capitalize() if piece[1].isupper() else word
        else:
            word = piece.replace("RIVAL", rival if piece == "RIVAL" else rival.replace(" ", ""))
            word = word.replace("NAME", name)
            word = word[:1].upper() + word[1:] if not text else word
        if chain or piece.endswith("NAME"):
            mentions.append(Mention(len(text), len(text) + len(word), chain or name, not chain))
        text += word
    pronouns = {name: "she" if is_female else pronoun}
    return Annotated("written", text, mentions, pronouns, False, family=line)
