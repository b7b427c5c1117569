"""The built-in parser: everything between a network's scores and a `Parse`."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from operator import getitem
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from depie.core.arrays import Coded, Indices, bounds_of, ranges
from depie.core.memo import Memo
from depie.core.parse import Parse, Words
from depie.parser.crossing import lower, unmarked
from depie.parser.entities import entity_tags
from depie.parser.lemmas import N_INFLECTIONS
from depie.parser.passages import passage_bounds
from depie.parser.scheme import Scheme
from depie.parser.transitions import State, decode


class Scores(Protocol):
    """What a network makes of some passages. Nodes are numbered as in `transitions`.

    Scores are log-probabilities, but for a constant in each row.
    """

    def tags(self) -> NDArray[np.float32]:
        """Return (n_words, sum(tag_sizes))."""

    def moves(self, state: State) -> NDArray[np.float32]: ...

    def labels(self, head: Indices, side: Indices) -> NDArray[np.float32]:
        """Return (n_words, n_labels). `side` is 1 for a word after its head, else 0."""


class Encoder(Protocol):
    decode_words: int  # how many words to decode in lockstep
    on_gpu: bool

    def look_up(self, forms: Sequence[str]) -> Any:
        """Return what the network needs to know of each distinct word."""

    def encode(self, looked_up: Any, codes: Indices, lengths: Indices) -> Scores: ...


# Is shown a batch's rows in the words, its passages' lengths, its scores, heads and labels.
Watcher = Callable[[Indices, Indices, Scores, Indices, Indices], None]


class TransitionParser:
    def __init__(self, scheme: Scheme, encoder: Encoder) -> None:
        self.scheme = scheme
        self.identity = scheme.identity
        self.encoder, self.on_gpu = encoder, encoder.on_gpu
        self._label_penalty = np.concatenate(scheme.label_penalty())  # by side, then UPOS
        self._labels = [unmarked(label) for label in scheme.deprel]
        self._tag_slices = [slice(*pair) for pair in pairwise(bounds_of(scheme.tag_sizes).tolist())]
        self._lemmas_by_analysis = [
            Memo(scheme.lexicon.lemma, upos, inflection)
            for upos in scheme.upos
            for inflection in range(N_INFLECTIONS)
        ]

    def parse(self, words: Words, watch: Watcher | None = None) -> Parse:
        (head, label, upos, inflection), ner = self._predict(words, watch)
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
            ner=Coded(entity_tags(ner, sent_bounds), self.scheme.ner),
        )

    def _predict(self, words: Words, watch: Watcher | None) -> tuple[Indices, NDArray[np.float32]]:
        """Return rows of heads, labels, UPOS and inflections, and the scores of entity tags."""
        out = np.empty((4, words.n_words), np.int64)
        entities = np.empty((words.n_words, len(self.scheme.ner)), np.float32)
        bounds = passage_bounds(words)
        lengths = bounds[1:] - bounds[:-1]
        longest_first = (-lengths).argsort(kind="stable")
        first, lengths = bounds[longest_first], lengths[longest_first]
        looked_up = self.encoder.look_up(words.form.values)
        for batch in batches(lengths, self.encoder.decode_words):
            rows = ranges(first[batch], lengths[batch])
            scores = self.encoder.encode(looked_up, words.form.codes[rows], lengths[batch])
            head = decode(lengths[batch], scores.moves)
            tags = scores.tags()
            upos, entities[rows], inflection = (tags[:, part] for part in self._tag_slices)
            upos = upos.argmax(1)
            label = self._best_labels(scores, head, upos)
            arcs = np.where(head < 0, -1, rows[head]), np.where(head < 0, 0, label)
            out[:, rows] = *arcs, upos, inflection.argmax(1)
            if watch:
                watch(rows, lengths[batch], scores, head, label)
            del scores  # so that the next batch reuses its memory
        return out, entities

    def _best_labels(self, scores: Scores, head: Indices, upos: Indices) -> Indices:
        side = (head < np.arange(len(head))).astype(np.int64)
        fits = scores.labels(np.maximum(head, 0), side)
        best, kind = fits.argmax(1), side * len(self.scheme.upos) + upos
        (barred,) = self._label_penalty[kind, best].nonzero()
        if len(barred):
            best[barred] = (fits[barred] + self._label_penalty[kind[barred]]).argmax(1)
        return best

    def _lemmas(self, form: Coded, analysis: Indices) -> Coded:
        """Return the lemmas, working once on each distinct pair of a form and an analysis."""
        n_analyses = len(self._lemmas_by_analysis)
        keys = form.codes.astype(np.int64) * n_analyses + analysis
        distinct, codes = np.unique(keys, return_inverse=True)
        forms, analyses = np.divmod(distinct, n_analyses)
        memos = map(self._lemmas_by_analysis.__getitem__, analyses.tolist())
        return Coded(codes, list(map(getitem, memos, Coded(forms, form.values).tolist())))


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
    return (bounds_of(opened - closed) == 0).nonzero()[0]
