"""The built-in parser: everything between a network's scores and a `Parse`."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from depie.core.arrays import Coded, Indices, bounds_of, ranges
from depie.core.parse import Parse, Words
from depie.parser.crossing import lower, unmarked
from depie.parser.lemmas import N_INFLECTIONS
from depie.parser.passages import passage_bounds
from depie.parser.scheme import Scheme
from depie.parser.transitions import State, decode

CACHED_WORDS = 1 << 17


class Scores(Protocol):
    """What a network makes of some passages. Nodes are numbered as in `transitions`."""

    def tags(self) -> NDArray[Any]:
        """Return (n_words, sum(tag_sizes))."""

    def moves(self, state: State) -> NDArray[np.float32]: ...

    def labels(self, head: Indices, side: Indices) -> NDArray[np.float32]:
        """Return (n_words, n_labels). `side` is 1 for a word after its head, else 0."""


class Encoder(Protocol):
    decode_words: int  # how many words to decode in lockstep

    def look_up(self, forms: Sequence[str]) -> Any:
        """Return what the network needs to know of each distinct word."""

    def encode(self, looked_up: Any, codes: Indices, lengths: Indices) -> Scores: ...


class TransitionParser:
    def __init__(self, scheme: Scheme, encoder: Encoder) -> None:
        self.scheme = scheme
        self.identity = scheme.identity
        self.encoder = encoder
        self._label_penalty = scheme.label_penalty()
        self._labels = [unmarked(label) for label in scheme.deprel]
        self._tag_slices = [slice(*pair) for pair in pairwise(bounds_of(scheme.tag_sizes).tolist())]
        self._lemma = lru_cache(CACHED_WORDS)(self._lemma_of)
        kinds = [tag[2:] for tag in scheme.ner]
        self._ner_inside = np.array([tag.startswith("I-") for tag in scheme.ner])
        self._ner_as = np.array(
            [[scheme.ner.index(f"{bi}-{k}") if k else 0 for k in kinds] for bi in "BI"]
        )

    def parse(self, words: Words) -> Parse:
        head, label, upos, ner, inflection = self._predict(words)
        sent_bounds = _sentence_bounds(head)
        lower(head, Coded(label, self.scheme.deprel), sent_bounds)
        return Parse(
            texts=words.texts,
            given=words.given,
            doc_bounds=words.doc_bounds,
            form=words.form,
            start=words.start,
            end=words.end,
            sent_bounds=sent_bounds,
            head=head,
            deprel=Coded(label, self._labels),
            lemma=self._lemmas(words.form, upos * N_INFLECTIONS + inflection),
            upos=Coded(upos, self.scheme.upos),
            ner=Coded(self._whole_entities(ner, sent_bounds), self.scheme.ner),
        )

    def _predict(self, words: Words) -> Indices:
        """Return rows of heads, labels and the three tags."""
        out = np.empty((5, words.n_words), np.int64)
        bounds = passage_bounds(words)
        lengths = bounds[1:] - bounds[:-1]
        longest_first = np.argsort(-lengths, kind="stable")
        first, lengths = bounds[longest_first], lengths[longest_first]
        looked_up = self.encoder.look_up(words.form.values)
        for batch in batches(lengths, self.encoder.decode_words):
            rows = ranges(first[batch], lengths[batch])
            scores = self.encoder.encode(looked_up, words.form.codes[rows], lengths[batch])
            head = decode(lengths[batch], scores.moves)
            is_root, side = head < 0, (head < np.arange(len(head))).astype(np.int64)
            tags = scores.tags()
            for column, part in zip(out[2:], self._tag_slices, strict=True):
                column[rows] = tags[:, part].argmax(1)
            penalty = self._label_penalty[side, out[2, rows]]
            label = (scores.labels(head.clip(0), side) + penalty).argmax(1)
            out[0, rows] = np.where(is_root, -1, rows[head])
            out[1, rows] = np.where(is_root, 0, label)
        return out

    def _lemmas(self, form: Coded, analysis: Indices) -> Coded:
        n_analyses = len(self.scheme.upos) * N_INFLECTIONS
        keys = form.codes.astype(np.int64) * n_analyses + analysis
        distinct, codes = np.unique(keys, return_inverse=True)
        forms, analyses = np.divmod(distinct, n_analyses)
        lemmas = map(self._lemma, Coded(forms, form.values).tolist(), analyses.tolist())
        return Coded(codes, list(lemmas))

    def _lemma_of(self, form: str, analysis: int) -> str:
        upos, inflection = divmod(analysis, N_INFLECTIONS)
        return self.scheme.lexicon.lemma(form, self.scheme.upos[upos], inflection)

    def _whole_entities(self, ner: Indices, sent_bounds: Indices) -> Indices:
        """Make the tags well formed: a span opens with B-, and has its first word's type."""
        inside = self._ner_inside[ner]
        inside[1:] &= ner[:-1] != 0
        inside[sent_bounds[:-1]] = False
        opener = np.maximum.accumulate(np.where(inside, 0, np.arange(len(ner))))
        return self._ner_as[inside.view(np.int8), ner[opener]]


def batches(lengths: Indices, n_words: int) -> Iterator[slice]:
    """Divide passages, in order, into batches of even size, of at most about `n_words` words."""
    ends = lengths.cumsum()
    total = int(ends[-1]) if len(ends) else 0
    n_batches = -(-total // n_words)
    cuts = [int(ends.searchsorted(total * i // n_batches, "right")) for i in range(1, n_batches)]
    return (slice(a, b) for a, b in pairwise([0, *cuts, len(ends)]) if a < b)


def _sentence_bounds(head: Indices) -> Indices:
    """Return the places that no arc spans, which in projective trees part the sentences."""
    word = np.arange(len(head))
    parent = np.where(head < 0, word, head)
    opened = np.bincount(np.minimum(word, parent), minlength=len(head))
    closed = np.bincount(np.maximum(word, parent), minlength=len(head))
    return np.append(0, np.flatnonzero((opened - closed).cumsum() == 0) + 1)
