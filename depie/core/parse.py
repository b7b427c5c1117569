"""Many documents' words and trees, as one column per attribute."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from depie.core.arrays import Coded, Indices, Mask, bounds_of, owners, ranges

ANNOTATIONS = ("lemma", "upos", "ner", "deprel")
STRINGS = ("form", *ANNOTATIONS)  # the `Coded` columns of a parse


def texts_between(texts: Sequence[str], docs: Indices, start: Indices, end: Indices) -> Coded:
    """Return `texts[doc][start:end]` for each row."""
    spans = zip(docs.tolist(), start.tolist(), end.tolist(), strict=True)
    return Coded(np.arange(len(docs)), [texts[doc][first:stop] for doc, first, stop in spans])


@dataclass(frozen=True, slots=True, eq=False)
class Words:
    """Documents cut into words. A document may have none."""

    texts: Sequence[str]  # (n_docs,) as given
    given: Mask  # (n_docs,) the words came with the document, and must be kept
    doc_bounds: Indices  # (n_docs + 1,) document d is words doc_bounds[d]:doc_bounds[d + 1]
    form: Coded  # (n_words,) text[start:end], except inside CoNLL-U's multiword tokens
    start: Indices  # (n_words,) code points into the document's text
    end: Indices

    @property
    def n_docs(self) -> int:
        return len(self.texts)

    @property
    def n_words(self) -> int:
        return len(self.form)

    def doc_of_word(self) -> Indices:
        return owners(self.doc_bounds)

    def docs_of(self, words: Indices) -> Indices:
        """Return the document that each of these words is in."""
        return self.doc_bounds.searchsorted(words, "right") - 1


@dataclass(frozen=True, slots=True, eq=False)
class Parse(Words):
    """Words with their tags and trees. Each sentence is one tree with one root."""

    sent_bounds: Indices  # (n_sents + 1,) in words; no sentence is empty or crosses documents
    head: Indices  # (n_words,) index into these same columns; a root's is -1
    deprel: Coded  # UD label with its subtype; a root's is "root"
    lemma: Coded  # "_" where another tool's CoNLL-U has none, and so too `upos`
    upos: Coded
    ner: Coded  # "O", or "B-" or "I-" and one of PER, ORG, LOC, MISC; "_" when not tagged at all

    def sent_of_word(self) -> Indices:
        return owners(self.sent_bounds)

    def take(self, docs: Indices) -> "Parse":
        """Return these documents in this order; one may be taken many times."""
        sizes = np.diff(self.doc_bounds)[docs]
        words = ranges(self.doc_bounds[docs], sizes)
        opens = np.zeros(self.n_words + 1, bool)
        opens[self.sent_bounds] = True
        head = self.head[words]
        return Parse(
            texts=[self.texts[doc] for doc in docs.tolist()],
            given=self.given[docs],
            doc_bounds=bounds_of(sizes),
            start=self.start[words],
            end=self.end[words],
            sent_bounds=np.append(np.flatnonzero(opens[words]), len(words)),
            head=np.where(head < 0, -1, head - words + np.arange(len(words))),
            **{name: getattr(self, name).take(words) for name in STRINGS},
        )

    @classmethod
    def concat(cls, parts: Sequence["Parse"]) -> "Parse":
        """Return the documents of one or more parses, end to end."""
        shifts = bounds_of([part.n_words for part in parts])
        heads = [np.where(p.head < 0, -1, p.head + s) for p, s in zip(parts, shifts, strict=False)]
        return cls(
            texts=[text for part in parts for text in part.texts],
            given=np.concatenate([part.given for part in parts]),
            doc_bounds=bounds_of(np.concatenate([np.diff(part.doc_bounds) for part in parts])),
            start=np.concatenate([part.start for part in parts]),
            end=np.concatenate([part.end for part in parts]),
            sent_bounds=bounds_of(np.concatenate([np.diff(part.sent_bounds) for part in parts])),
            head=np.concatenate(heads),
            **{name: Coded.concat([getattr(part, name) for part in parts]) for name in STRINGS},
        )
