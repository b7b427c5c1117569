"""GUM, LitBank, GAP and the model-labelled posts as raw texts with coreference in offsets."""

import csv
import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from depie.core.parse import Parse
from depie.mentions.lexicon import PRONOUNS
from depie.readers import read_treebank, treebank_column

NO_CHAIN = "other"  # the chain of a pronoun that is only known not to be in any other chain
POSTS = Path(__file__).with_name("posts.csv")
POST_FILES = {
    "tweets": "unlabelled/tweets.txt.gz",
    "congress": "corpora/congress-tweets.csv.gz",
    "airline": "corpora/airline-tweets.csv.gz",
}

_GUM_BRACKET = re.compile(r"\((?P<chain>\d+)-(?P<kind>\w+)[^()]*(?P<closed>\))?|(?P<ends>\d+)\)")
_CONLL_BRACKET = re.compile(r"(?P<opened>\()?(?P<chain>\d+)(?P<closed>\))?")
_CLINGS_LEFT = re.compile(r"[.,;:!?)”’]+|['’](?:s|d|m|ll|re|ve)|n['’]t|--|—", re.IGNORECASE)
_CLINGS_RIGHT = ("(", "“", "‘", "--", "—")
_NAME = re.compile(r"(?!The |My |His |Her |I$)(?:[A-Z][\w.'’-]+ ?)+")


class Mention(NamedTuple):
    start: int
    end: int
    chain: str
    is_name: bool = False


@dataclass(slots=True)
class Annotated:
    source: str
    text: str
    mentions: list[Mention]
    pronouns: dict[str, str]  # of the chains that could be targets: he, she, they, it or you
    is_complete: bool  # every mention of these chains is listed, so an unlisted one is not theirs
    about: str = ""  # a chain
    family: str = ""  # documents cut from one text share it, and are held out together


def read_gum(path: Path) -> Iterator[Annotated]:
    gold, misc = read_treebank(path), treebank_column(path, "misc")
    for doc, text in enumerate(gold.texts):
        mentions, kinds, opened = [], {}, defaultdict(list)
        for word in range(*gold.doc_bounds[doc : doc + 2]):
            entity = re.search(r"(?:^|\|)Entity=([^|]*)", misc[word])
            for bracket in _GUM_BRACKET.finditer(entity[1] if entity else ""):
                chain = bracket["chain"] or bracket["ends"]
                if bracket["chain"]:
                    opened[chain].append(word)
                    kinds[chain] = bracket["kind"]
                if (bracket["closed"] or bracket["ends"]) and opened[chain]:
                    words = range(opened[chain].pop(), word + 1)
                    mentions.append(Mention(int(gold.start[words[0]]), int(gold.end[word]), chain))
                    if name := _name_in(gold, words):
                        mentions.append(Mention(*name, chain, True))
        concrete = {c for c, kind in kinds.items() if kind not in ("abstract", "event", "time")}
        pronouns = {c: p for c, p in _pronouns_of(text, mentions).items() if c in concrete}
        pronouns = {
            c: p for c, p in pronouns.items() if kinds[c] == "person" or p in ("they", "it")
        }
        yield Annotated("gum", text, mentions, pronouns, True, family=f"gum {doc}")


def _name_in(gold: Parse, mention: range) -> tuple[int, int] | None:
    """Return the offsets of the proper name that heads a mention, if one does."""
    head = next(word for word in mention if int(gold.head[word]) not in mention)
    if gold.upos[head] != "PROPN":
        return None
    flat = [word for word in mention if gold.head[word] == head and gold.deprel[word] == "flat"]
    return int(gold.start[head]), int(gold.end[max([head, *flat])])


def _pronouns_of(text: str, mentions: list[Mention]) -> dict[str, str]:
    """Return the commonest third-person pronoun of each chain that has one."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for start, end, chain, _ in mentions:
        if (pronoun := PRONOUNS.get(text[start:end].lower(), "you")) != "you":
            counts[chain][pronoun] += 1
    return {chain: count.most_common(1)[0][0] for chain, count in counts.items()}


def read_litbank(path: Path) -> Iterator[Annotated]:
    """Yield the novels' openings, with their tokens joined again as they would be printed."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        books = file.read().split("#begin document")[1:]
    for number, book in enumerate(books):
        text, mentions, opened, clings, in_quotes = "", [], defaultdict(list), True, False
        for row in (line.split("\t") for line in book.split("\n") if "\t" in line):
            form = row[3]
            in_quotes ^= form == '"'
            if form != "_":
                closes = _CLINGS_LEFT.fullmatch(form) or (form == '"' and not in_quotes)
                text += ("" if clings or closes else " ") + form
                clings = form in _CLINGS_RIGHT or (form == '"' and in_quotes)
            for bracket in _CONLL_BRACKET.finditer(row[-1]):
                if bracket["opened"]:
                    opened[bracket["chain"]].append(len(text) - len(form))
                if bracket["closed"]:
                    start = opened[bracket["chain"]].pop()
                    is_name = _NAME.fullmatch(text, start) and text[start:].lower() not in PRONOUNS
                    mentions.append(Mention(start, len(text), bracket["chain"], bool(is_name)))
        pronouns = _pronouns_of(text, mentions)
        yield Annotated("litbank", text, mentions, pronouns, True, family=f"litbank {number}")


def read_gap(path: Path) -> Iterator[Annotated]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        answer = next((name for name in "AB" if row[f"{name}-coref"] == "TRUE"), NO_CHAIN)
        starts = {name: int(row[f"{name}-offset"]) for name in ("A", "B", "Pronoun")}
        mentions = [Mention(starts[n], starts[n] + len(row[n]), n, True) for n in "AB"]
        mentions.append(Mention(starts["Pronoun"], starts["Pronoun"] + len(row["Pronoun"]), answer))
        pronouns = dict.fromkeys("AB", PRONOUNS[row["Pronoun"].lower()])
        yield Annotated("gap", row["Text"], mentions, pronouns, False, family=row["ID"])


def read_posts(labels: Path, data: Path) -> Iterator[Annotated]:
    """Yield labelled posts, whose one chain is called as its target is. The texts are in `data`."""
    with labels.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    for source, name in POST_FILES.items():
        wanted = {row["id"]: row for row in rows if row["source"] == source}
        for number, text in _texts(data / name):
            if row := wanted.get(number):
                target = row["target"]
                spans = (span.split("-") for span in row["names"].split())
                mentions = [Mention(int(start), int(end), target, True) for start, end in spans]
                for column, chain in (("yes", target), ("no", NO_CHAIN)):
                    mentions += [Mention(int(at), int(at) + 1, chain) for at in row[column].split()]
                pronouns = {target: row["pronoun"]}
                yield Annotated(
                    source, text, mentions, pronouns, False, family=f"{source} {number}"
                )


def _texts(path: Path) -> Iterator[tuple[str, str]]:
    """Yield each text of a table with its id, or each line of a text file with its number."""
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as file:
        if path.name.endswith(".csv.gz"):
            yield from ((row["id"], row["text"]) for row in csv.DictReader(file))
        else:
            yield from ((str(number), line[:-1]) for number, line in enumerate(file, 1))
