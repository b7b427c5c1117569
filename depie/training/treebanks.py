"""Treebanks brought to one annotation scheme, that of UD English 2.16, and cut into passages."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from depie.core.arrays import Coded, Mask
from depie.core.errors import InputError
from depie.core.parse import Parse
from depie.parser.passages import USUAL
from depie.parser.spelling import LINK, canonical
from depie.readers import read_treebank

_RENAMED = {
    "obl:tmod": "obl:unmarked",
    "obl:npmod": "obl:unmarked",
    "nmod:tmod": "nmod:unmarked",
    "nmod:npmod": "nmod:unmarked",
    "flat:foreign": "flat",
    "flat:name": "flat",
}
_RELATIVE_ADVERBS = {"when", "whenever", "where", "wherever", "how", "why"}
_MASK_LEMMAS = {"NUMBER", "@USER", "URL"}  # a sign that a tagger, not a person, wrote the lemmas


def load_treebanks(paths: Sequence[Path]) -> list[Parse]:
    """Return each treebank twice over, with a passage as a document: in blocks and in paragraphs.

    The first teaches the network to leave a sentence whole, the second to tell sentences apart.
    """
    parses = [_in_passages(path) for path in paths]
    titles = Counter(
        form.lower()
        for parse in parses
        for form in parse.form.take(_is(parse.deprel, "nmod:desc")).tolist()
    )
    common = {title for title, count in titles.items() if count >= 6}
    return [harmonise(parse, common) for parse in parses]


def harmonise(parse: Parse, titles: set[str]) -> Parse:
    """Rewrite the conventions of older UD and of Tweebank. `titles` are in lower case."""
    word = parse.form.map(str.lower)
    deprel = parse.deprel.map(lambda label: _RENAMED.get(label, label))
    head = parse.head.copy()

    def has(child: Mask) -> Mask:
        return np.isin(np.arange(parse.n_words), head[child])

    passive = has(deprel.where(lambda label: label.endswith(":pass"))) | deprel.where("acl".__eq__)
    by = has(_is(word, "by") & _is(deprel, "case"))
    if not _is(deprel, "obl:agent").any():
        deprel = _set(deprel, _is(deprel, "obl") & by & passive[head], "obl:agent")

    adverb = word.where(_RELATIVE_ADVERBS.__contains__) & _is(deprel, "mark")
    deprel = _set(deprel, adverb, "advmod")
    upos = _set(_set(parse.upos, adverb, "ADV"), _is(parse.form.map(canonical), LINK), "X")

    # "President Obama": the name heads its title.
    name_follows = np.roll(_is(upos, "PROPN"), -1)
    title = word.where(titles.__contains__) & name_follows & ~_is(deprel, "nmod:desc")
    labels, here = deprel.tolist(), np.arange(parse.n_words)
    if not _is(deprel, "nmod:desc").any():
        for at in np.flatnonzero(title & np.roll(_is(deprel, "flat") & (head == here - 1), -1)):
            head[(head == at) & ((here > at) | ~_is(deprel, "compound"))] = at + 1
            head[at + 1], labels[at + 1] = head[at], labels[at]
            head[at], labels[at] = at + 1, "nmod:desc"
        for at in np.flatnonzero(title & _is(deprel, "compound") & (head == here + 1)):
            labels[at] = "nmod:desc"

    automatic = _MASK_LEMMAS.issubset(parse.lemma.values)
    # The first part of a word that was typed in two has the lemma of the whole.
    lemma = _set(parse.lemma, automatic | has(_is(deprel, "goeswith")), "_").distinct()
    return replace(parse, head=head, deprel=Coded.of(labels), upos=upos, lemma=lemma)


def _in_passages(path: Path) -> Parse:
    blocks = read_treebank(path, by="block")
    if not blocks.n_words:
        raise InputError(f"{path}: there are no trees in this file. Give a CoNLL-U treebank.")
    paragraphs = set(read_treebank(path, by="paragraph").doc_bounds.tolist())
    cuts = [0]
    for first, stop in pairwise(blocks.doc_bounds.tolist()):
        if first in paragraphs or stop - cuts[-1] > USUAL:
            cuts.append(first)
    bounds = np.unique([*cuts, blocks.n_words])
    n = len(bounds) - 1
    joined = replace(blocks, doc_bounds=bounds, texts=[""] * n, given=np.ones(n, bool))
    return Parse.concat([blocks, joined])


def _is(column: Coded, value: str) -> Mask:
    return column.where(value.__eq__)


def _set(column: Coded, rows: Mask, value: str) -> Coded:
    return Coded(np.where(rows, len(column.values), column.codes), [*column.values, value])
