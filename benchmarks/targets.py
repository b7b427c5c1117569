"""Score the mentions of ten politicians in the Congress tweets, given only their surnames.

python benchmarks/targets.py DATA [--sample 100]

DATA holds corpora/, with the tweets and their authors. The sample is printed, to be judged.
"""

import argparse
import re
from pathlib import Path

import pandas as pd

import depie

# Each one's personal and official accounts. Those of an office, such as @POTUS, are no one's own.
HANDLES = {
    "Biden": ["JoeBiden", "PresElectBiden"],
    "Trump": ["realDonaldTrump"],
    "Harris": ["KamalaHarris", "SenKamalaHarris"],
    "Pence": ["Mike_Pence"],
    "Pelosi": ["SpeakerPelosi"],
    "Schumer": ["SenSchumer", "chuckschumer"],
    "McConnell": ["LeaderMcConnell"],
    "Warren": ["SenWarren", "ewarren"],
    "Cuomo": ["NYGovCuomo", "andrewcuomo"],
    "DeSantis": ["GovRonDeSantis", "RonDeSantisFL"],
}


def handle_recall(tweets: pd.DataFrame, mentions: pd.DataFrame) -> pd.DataFrame:
    """Return, by side, how many of the tweets with each one's handles are counted for them."""
    rows = []
    for name, handles in HANDLES.items():
        holds = tweets.text.str.contains(rf"@(?:{'|'.join(handles)})\b", flags=re.IGNORECASE)
        found = tweets.doc_id.isin(mentions.doc_id[mentions.target == name])
        for party in ("D", "R"):
            own = holds & (tweets.party == party)
            rows.append((name, party, (found & own).sum(), own.sum()))
    return pd.DataFrame(rows, columns=["target", "party", "found", "tweets"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sample", type=int, default=100)
    given = parser.parse_args()
    corpus = given.data / "corpora" / "congress-tweets.csv.gz"
    mentions = depie.extract(
        corpus, target=[*HANDLES, "Joe Biden"], table="mentions", progress=False, jobs=1
    )
    tweets = pd.read_csv(corpus, dtype=str).rename(columns={"id": "doc_id"})
    tweets = tweets.merge(pd.read_csv(corpus.with_name("congress-members.csv")), on="author")
    print(handle_recall(tweets, mentions).to_string(index=False))
    short, full = (set(mentions.doc_id[mentions.target == it]) for it in ("Biden", "Joe Biden"))
    print(f"Biden and Joe Biden share {len(short & full):,} of {len(short | full):,} documents.")
    relatives = mentions.mention[mentions.target.str.endswith("Biden")].str.contains(
        "(?i)hunter|jill"
    )
    print(f"Their mentions with Hunter or Jill: {relatives.sum()}")
    for name in HANDLES:
        own = mentions[mentions.target == name].sample(given.sample // len(HANDLES), random_state=1)
        for mention, sentence in zip(own.mention, own.sentence, strict=True):
            at = sentence.find(mention)
            around = sentence[max(at - 45, 0) : at + len(mention) + 35]
            print(f"{name} [{mention}] {' '.join(around.split())}")


if __name__ == "__main__":
    main()
