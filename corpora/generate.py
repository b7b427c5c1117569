"""Write posts.csv, the synthetic sample corpus: `python corpora/generate.py`."""

import csv
import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import yaml

HERE = Path(__file__).parent
COLUMNS = ["id", "author", "created_at", "group", "county", "vote_margin", "text"]
N_AUTHORS = 1400
MOST_POSTS = 90
START = datetime(2024, 1, 1)
COUNTIES = [
    stem + ending
    for stem in ("Ash", "Bram", "Cold", "Dun", "Elm", "Fen", "Gar", "Holl", "Ives", "Kes")
    for ending in ("mere", "wick", "holt", "combe", "stow", "bury")
]
HANDLE_STEMS = "river maple quiet north lucky rusty sunny pine copper misty".split()  # noqa: SIM905
HANDLE_ENDS = "otter mom dad runner baker fan owl gardener reader fox".split()  # noqa: SIM905


@dataclass(frozen=True)
class Author:
    handle: str
    group: str
    county: str
    margin: float
    warmth: float  # the chance that an opinion of theirs is a warm one
    lower_case: bool


class Writer:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.grammar = yaml.safe_load((HERE / "grammar.yaml").read_text(encoding="utf-8"))

    def post(self, author: Author) -> str:
        """Return a post. Plain posts are as likely in one group as in the other."""
        chance = self.rng.random
        stance = "plain" if chance() < 0.36 else "warm" if chance() < author.warmth else "cold"
        if stance == "cold" and chance() < 0.035:
            return f"{self.grammar['campaign']} {self.link()}"
        if stance == "plain" and chance() < 0.3:
            parts = ["{elsewhere}"]
        else:
            parts = ["{about_her}"] + ["{follow_up}"] * self.rng.choice([0, 0, 1, 1, 1, 2])
        slots = self.grammar["shared"] | self.grammar[stance] | {"county": [author.county]}
        sentences = dict.fromkeys(self.fill(part, slots) for part in parts)
        text = " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)
        if stance != "plain" and chance() < 0.2:
            text = re.sub(r"\.$", self.rng.choice(["!", "!!", "...", ""]), text)
        text = "{handle} " * (chance() < 0.12) + text
        text = self.fill(text + " {emoji}" * (chance() < 0.2) + " {tag}" * (chance() < 0.2), slots)
        text = text.lower() if author.lower_case else text
        return f"{text} {self.link()}" if chance() < 0.1 else text

    def fill(self, template: str, slots: dict[str, list[str]]) -> str:
        def choose(slot: re.Match[str]) -> str:
            choices = slots[slot[1]]
            weights = [1 / (rank + 4) for rank in range(len(choices))]
            return self.fill(self.rng.choices(choices, weights)[0], slots)

        return re.sub(r"\{(\w+)\}", choose, template)

    def link(self) -> str:
        return f"https://example.org/{self.rng.getrandbits(24):06x}"


def make_authors(rng: Random) -> list[Author]:
    margins = {county: round(rng.uniform(-60, 60), 1) for county in COUNTIES}
    homes = rng.choices(COUNTIES, [rng.lognormvariate(0, 0.6) for _ in COUNTIES], k=N_AUTHORS)
    authors = []
    for number, county in enumerate(homes):
        harbor = rng.random() < 0.5 + margins[county] / 200
        handle = f"{rng.choice(HANDLE_STEMS)}_{rng.choice(HANDLE_ENDS)}{number}"
        # One author in eight sides with the other group, and nobody is wholly consistent.
        warmth = 0.97 if harbor == (rng.random() < 0.875) else 0.03
        group = "Harbor" if harbor else "Prairie"
        authors.append(Author(handle, group, county, margins[county], warmth, rng.random() < 0.12))
    return authors


def make_posts(seed: int = 7) -> list[list[object]]:
    rng = Random(seed)
    writer = Writer(rng)
    turns = [
        (START + timedelta(seconds=int(rng.triangular(0, 365, 120) * 86400)), author)
        for author in make_authors(rng)
        for _ in range(min(int(rng.paretovariate(1.25)), MOST_POSTS))
    ]
    rows: list[list[object]] = []
    originals: dict[str, list[str]] = {"Harbor": [], "Prairie": []}
    for number, (time, author) in enumerate(sorted(turns, key=lambda turn: turn[0])):
        seen = originals[author.group]
        if seen and rng.random() < 0.08:
            text = rng.choice(seen[-15:])
        else:
            text = writer.post(author)
            seen.append(f"RT @{author.handle}: {text}")
        place = [author.group, author.county, author.margin]
        rows.append([100001 + number, author.handle, f"{time:%Y-%m-%dT%H:%M:%SZ}", *place, text])
    return rows


if __name__ == "__main__":
    with (HERE / "posts.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([COLUMNS, *make_posts()])
