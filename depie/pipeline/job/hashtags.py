"""Hashtags that say something of a target, parsed and matched as little documents."""

from dataclasses import dataclass

import numpy as np

from depie.core.arrays import Coded, Indices, Mask
from depie.core.mentions import Mentions
from depie.core.parse import Parse, texts_between
from depie.mentions import Saying, Targets
from depie.pipeline.job.search_rows import Columns, sentences_of, taken
from depie.pipeline.runner.models import Model

_STARTS = ("start", "target_start", "term_start", "argument_start")


@dataclass(frozen=True, slots=True)
class Hashtags:
    """The hashtags of a batch that hold a name among other words, such as #FireOkafor."""

    word: Indices  # (n_hashtags,) in the batch's parse
    sayings: list[Saying]
    parse: Parse  # a document for each hashtag
    every: Mentions  # in `parse`
    sound: Mentions
    hinted: list[tuple[int, int]]  # each hashtag's word, with each target that it names

    @classmethod
    def of(cls, parse: Parse, targets: Targets, days: np.ndarray | None) -> "Hashtags | None":
        """Return those in a parse, if any. `fast` parses them, so that a store needs no parser."""
        by_form = [form[:1] == "#" and targets.index.saying(form) for form in parse.form.values]
        words = np.flatnonzero(np.array(list(map(bool, by_form)), bool)[parse.form.codes])
        sayings = [it for code in parse.form.codes[words].tolist() if (it := by_form[code])]
        if not sayings:
            return None
        texts = Coded.of(saying.text for saying in sayings)
        little = Model().parse(texts.values).take(texts.codes)
        docs = parse.docs_of(words)
        found = targets.finder.names(little, None if days is None else days[docs])
        meant = [{targets.names[target] for target in saying.targets} for saying in sayings]
        hashtag_of = little.doc_of_word()

        def own(mentions: Mentions) -> Mentions:
            pairs = zip(mentions.target.tolist(), hashtag_of[mentions.word].tolist(), strict=True)
            return _kept(mentions, np.array([name in meant[at] for name, at in pairs], bool))

        every, numbers = own(found.every), {name: at for at, name in enumerate(targets.names)}
        hosts = words[hashtag_of[every.word]].tolist()
        hinted = sorted(
            set(zip(hosts, map(numbers.__getitem__, every.target.tolist()), strict=True))
        )
        return cls(words, sayings, little, every, own(found.sound), hinted)

    def in_place(self, batch: Parse, rows: Columns) -> Columns:
        """Return the little documents' rows that have a target as rows of the batch's documents."""
        rows = taken(rows, np.flatnonzero(rows["target"].where(bool)))
        hashtag = rows["doc"]
        words = self.word[hashtag]
        rows |= {"doc": batch.docs_of(words), "sentence": sentences_of(batch, words)}
        for first in [name for name in rows if name in _STARTS]:
            last = first.replace("start", "end")
            places = zip(hashtag.tolist(), rows[first].tolist(), rows[last].tolist(), strict=True)
            inside = [
                (self.sayings[at].starts[a], self.sayings[at].ends[b - 1]) for at, a, b in places
            ]
            moved = np.array(inside, np.int64).reshape(-1, 2).T + batch.start[words]
            rows[first], rows[last] = np.where(rows[first] < 0, -1, moved)
        start, end = ("start", "end") if "start" in rows else ("target_start", "target_end")
        return rows | {"mention": texts_between(batch.texts, rows["doc"], rows[start], rows[end])}


def _kept(mentions: Mentions, kept: Mask) -> Mentions:
    return Mentions(
        target=mentions.target.take(kept),
        name=mentions.name.take(kept),
        **{name: getattr(mentions, name)[kept] for name in ("word", "first", "stop", "is_pronoun")},
    )
