"""Tasks that cut the data folder's corpora into inputs, and the reading that both sides share."""

import csv
import gzip
import re
from pathlib import Path

SEED = 0
SENTENCE = "The mayor praised Ada Lindqvist, a careful engineer, on Monday."  # also to warm up
# Warms up the rules, tables and library that are loaded only when a text needs them.
TWEET = "@ada_l didn't unfriend us, and sheâ€™s retweeted 2 #gearheads!"


def read_texts(path: str) -> list[str]:
    csv.field_size_limit(1 << 30)
    with open(path, encoding="utf-8", newline="") as file:
        return [row["text"] for row in csv.DictReader(file)]


def about_biden(path: str) -> list[str]:
    """Return one text to warm up on, then the file's, each with a relation to find."""
    return [f"Biden said: {text}" for text in [SENTENCE, *read_texts(path)]]


def shuffle(corpus: str, path: str) -> None:
    """Keep each text once, so that no cache of repeats helps, and in an order fit for sampling."""
    import pandas as pd

    if ".jsonl" in corpus:
        frame = pd.read_json(corpus, lines=True, dtype=False).astype(str)
    else:
        frame = pd.read_csv(corpus, dtype=str, keep_default_na=False)
    frame = frame[frame["text"].str.strip() != ""].drop_duplicates("text")
    frame.sample(frac=1, random_state=SEED).to_parquet(path, index=False)


def head(shuffled: str, count: str, path: str) -> None:
    """Write the first records in the format that `path` names."""
    import pandas as pd

    from benchmarks.with_tables import PANDAS_WRITERS

    frame = pd.read_parquet(shuffled).head(int(count))
    if path.endswith(".txt"):
        lines = frame["text"].str.replace(r"[\r\n]+", " ", regex=True)
        Path(path).write_text("\n".join(lines) + "\n", encoding="utf-8")
    else:
        PANDAS_WRITERS[Path(path.removesuffix(".gz")).suffix](frame, path)


def book(speeches: str, share: str, path: str) -> None:
    text = "\n\n".join(read_texts(speeches))
    _write_texts([text[: round(len(text) * float(share))]], path)


def sentences(tweets: str, count: str, path: str) -> None:
    found = (re.match(r"\S.{19,119}?[.!?](?=\s|$)", text) for text in read_texts(tweets))
    _write_texts(list(dict.fromkeys(match[0] for match in found if match))[: int(count)], path)


def _write_texts(texts: list[str], path: str) -> None:
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(zip(["text", *texts]))


def stanza_models(treebank: str, folder: str) -> None:
    """Train Stanza at its default sizes: briefly, but enough to be timed fairly.

    A tokenizer that cuts badly or a parser that proposes many cycles would make extra work. These
    models have no word vectors, character language models or neural lemmatizer.
    """
    from benchmarks.stanza_models import train_models

    with gzip.open(treebank, "rt", encoding="utf-8") as file:
        blocks = file.read().split("\n\n")[:-1]
    steps = "--max_steps 50 --eval_interval 50 --optim adam --lr 0.003 --dropout 0 --word_dropout 0"
    options = {
        "tokenize": "--steps 150 --eval_steps 150 --lr0 0.01",
        "mwt": "",
        "pos": f"{steps} --batch_size 12",
        "lemma": "",
        "depparse": f"{steps} --batch_size 150",
        "ner": "--max_steps 2 --eval_interval 2",
    }
    train_models("".join(f"{block}\n\n" for block in blocks[::16]), Path(folder), options)
