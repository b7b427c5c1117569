"""spaCy's side: en_core_web_sm with tags, lemmas, entities and trees, and DependencyMatcher."""

import time
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import spacy
from spacy.matcher import DependencyMatcher
from spacy.tokens import Doc

from benchmarks.paths import TARGET_TAG, UD_PATHS, spacy_pattern
from benchmarks.samples import TWEET, read_texts
from benchmarks.task import Facts, Work

MODEL = "en_core_web_sm"


def load() -> Any:
    return spacy.load(MODEL, exclude=["senter"])  # the parser finds the sentences


def best_batch(path: str, *sizes: str) -> Work:
    nlp, texts = load(), read_texts(path)
    list(nlp.pipe(texts))  # so that the first size does not pay for the vocabulary

    def seconds(size: int) -> float:
        began = time.perf_counter()
        list(nlp.pipe(texts, batch_size=size))
        return time.perf_counter() - began

    return lambda: {"batch": min(map(int, sizes), key=seconds)}


def parse(path: str, output: str, batch: str) -> Work:
    nlp, texts = load(), read_texts(path)
    nlp(TWEET)

    def work() -> Facts:
        with open(output, "w", encoding="utf-8") as file:
            for number, doc in enumerate(nlp.pipe(texts, batch_size=int(batch)), 1):
                file.write(f"# newdoc id = {number}\n{''.join(_conllu(doc))}")
        return {}

    return work


def one_by_one(path: str) -> Work:
    nlp, texts = load(), read_texts(path)
    nlp(TWEET)
    return lambda: {"words": sum(len(nlp(text)) for text in texts)}


def one_text(text: str) -> None:
    print("".join(_conllu(load()(text))))


def _conllu(doc: Doc) -> Iterator[str]:
    for sentence in doc.sents:
        before = sentence.start - 1
        yield f"# text = {' '.join(sentence.text.split())}\n"
        for word in sentence:
            head, gap = word.head.i, "" if word.whitespace_ else "|SpaceAfter=No"
            yield (
                f"{word.i - before}\t{word.text.strip() or '_'}\t{word.lemma_.strip() or '_'}\t"
                f"{word.pos_}\t_\t_\t{0 if head == word.i else head - before}\t{word.dep_}\t_\t"
                f"NER={word.ent_iob_}-{word.ent_type_}{gap}\n"
            )
        yield "\n"


def dependency_matcher(vocab: Any, paths: dict[str, list[str]]) -> DependencyMatcher:
    matcher = DependencyMatcher(vocab)
    for relation, own in paths.items():
        matcher.add(relation, [spacy_pattern(path) for path in own])
    return matcher


def match(path: str, warm_up: str) -> Work:
    """Match depie's own trees and mentions, so that the patterns can be the same."""
    from benchmarks.with_depie import parsed_entities, warm_up_entities

    vocab = spacy.blank("en").vocab
    matcher = dependency_matcher(vocab, UD_PATHS)
    docs = list(as_docs(vocab, *parsed_entities(read_texts(path))))
    list(map(matcher, as_docs(vocab, *warm_up_entities(warm_up))))
    return lambda: {"rows": sum(len(matcher(doc)) for doc in docs)}


def as_docs(vocab: Any, trees: Any, mentions: Any) -> Iterator[Doc]:
    """Yield the documents that have a mention. No other can match."""
    tags = ["-"] * trees.n_words
    for word in mentions.word.tolist():
        tags[word] = TARGET_TAG
    names = {"words": "form", "lemmas": "lemma", "pos": "upos", "deps": "deprel"}
    columns = {key: getattr(trees, name).tolist() for key, name in names.items()} | {"tags": tags}
    heads = [word if head < 0 else head for word, head in enumerate(trees.head.tolist())]
    for first, stop in pairwise(trees.doc_bounds.tolist()):
        if TARGET_TAG in tags[first:stop]:
            own: dict[str, Any] = {key: column[first:stop] for key, column in columns.items()}
            yield Doc(vocab, heads=[head - first for head in heads[first:stop]], **own)
