"""The Biden study as a careful spaCy user would write it, on two cores.

It has depie's keyword filter, parses each text once, and calls depie's statistics. It writes the
three tables, but no report.
"""

import multiprocessing
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv
from spacy.tokens import Doc, Token

import depie
from benchmarks.paths import SPACY_PATHS, TARGET_TAG
from benchmarks.samples import about_biden
from benchmarks.task import Work
from benchmarks.with_spacy import dependency_matcher, load

TARGET = "Biden"
PRONOUNS = ("he", "him", "his", "himself")
NEGATORS = ("not", "n't", "n’t", "never", "no")
KINDS = {"ADJ": "adj", "VERB": "verb"}
COLUMNS = ["relation", "kind", "term", "negated", "via", "sentence", "target_start", "term_start"]
CORES = 2

Row = tuple[Any, ...]


def study(corpus: str, members: str, min_authors: str, output: str, batch: str) -> Work:
    return lambda: {"rows": _study(corpus, members, int(min_authors), output, int(batch))}


def _study(corpus: str, members: str, min_authors: int, output: str, size: int) -> int:
    posts = _posts_with_keyword(corpus)
    texts = list(posts["text"].unique())
    _tools()  # loaded once, before the fork
    with multiprocessing.get_context("fork").Pool(CORES) as pool:
        shards = pool.imap(_extract, (texts[at : at + size] for at in range(0, len(texts), size)))
        found = {text: rows for shard in shards for text, rows in shard.items()}
    documents = posts[posts["text"].isin(list(found))].assign(target=TARGET)
    documents = documents.merge(pd.read_csv(members), on="author", how="left")
    rows = [(text, *row) for text, own in found.items() for row in own]
    relations = documents.merge(pd.DataFrame(rows, columns=["text", *COLUMNS]), on="text")
    stats = depie.compare(relations, documents, by="biden_margin", min_authors=min_authors)
    Path(output).mkdir(exist_ok=True)
    for name, table in {"relations": relations, "documents": documents, "stats": stats}.items():
        table.drop(columns="text", errors="ignore").to_csv(f"{output}/{name}.csv", index=False)
    return len(relations)


def one_by_one(path: str) -> Work:
    """Give a data frame of relations for each text, as `depie.extract` does."""

    def frame(text: str) -> pd.DataFrame:
        return pd.DataFrame(_extract([text]).get(text, []), columns=COLUMNS)

    first, *texts = about_biden(path)
    frame(first)
    return lambda: {"rows": sum(len(frame(text)) for text in texts)}


def _posts_with_keyword(corpus: str) -> pd.DataFrame:
    table = csv.read_csv(
        corpus,
        parse_options=csv.ParseOptions(newlines_in_values=True),
        convert_options=csv.ConvertOptions(column_types={"id": pa.string()}),
    )
    table = table.filter(pc.match_substring_regex(table["text"], rf"(?i)\b{TARGET}\b"))
    return table.to_pandas().rename(columns={"id": "doc_id"})


@cache
def _tools() -> tuple[Any, Any]:
    nlp = load()
    return nlp, dependency_matcher(nlp.vocab, SPACY_PATHS)


def _extract(texts: list[str]) -> dict[str, list[Row]]:
    """Return the rows of each text that mentions the target."""
    nlp, matcher = _tools()
    found = {}
    for text, doc in zip(texts, nlp.pipe(texts, batch_size=len(texts)), strict=True):
        if mentions := list(_mentions(doc)):
            for word in mentions:
                word.tag_ = TARGET_TAG
            found[text] = [
                row
                for key, words in matcher(doc)
                for row in _rows(nlp.vocab.strings[key], doc[words[0]], doc[words[-1]])
            ]
    return found


def _mentions(doc: Doc) -> Iterator[Token]:
    """Yield the name, and the pronouns that follow it until another person is named."""
    people = {word.i: entity for entity in doc.ents if entity.label_ == "PERSON" for word in entity}
    is_last_person = False
    for word in doc:
        if word.lower_.lstrip("#@") == TARGET.lower():
            is_last_person = True
            yield people[word.i].root if word.i in people else word
        elif word.i in people:
            is_last_person = TARGET.lower() in people[word.i].text.lower()
        elif is_last_person and word.lower_ in PRONOUNS:
            yield word


def _rows(relation: str, target: Token, found: Token) -> Iterator[Row]:
    """Yield a row for the term, and one for each predicate conjoined with it."""
    shared = [
        word
        for word in found.conjuncts
        if word.i > found.i and not any(child.dep_.startswith("nsubj") for child in word.children)
    ]
    via = "pronoun" if target.lower_ in PRONOUNS else "name"
    for term in [found, *(shared if relation in ("IS_A", "AS_AGENT") else ())]:
        clause = term.head if term.dep_ in ("attr", "acomp") else term
        negated = any(child.lower_ in NEGATORS for child in clause.children)
        tail = [child.lower_ for child in term.children if child.dep_ == "prt"]
        tail += [target.head.lower_] if target.dep_ == "pobj" and relation == "AS_PATIENT" else []
        wording = " ".join([f"{'not_' * negated}{term.lemma_.lower()}", *tail])
        kind = KINDS.get(term.pos_, "noun")
        yield relation, kind, wording, negated, via, term.sent.text, target.idx, term.idx
