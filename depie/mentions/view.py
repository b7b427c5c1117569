"""A parse as plain lists, for rules that look at a few words around each name."""

from dataclasses import dataclass
from functools import cached_property

from depie.core.arrays import Mask
from depie.core.parse import Parse
from depie.mentions.addressees import opening_handles

# No rule looks further than this for a dependent, which keeps time linear in a sentence's length.
REACH = 8


@dataclass(slots=True)
class Span:
    """Words `first:stop`, headed by `word`, which mention the target numbered `target`."""

    target: int
    word: int
    first: int
    stop: int
    matched: int = 0  # where the spelling that the user gave starts
    name: str = ""  # that spelling, as the mentions table gives it
    is_owner: bool = False  # as in `Mentions.owners`


class View:
    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.texts = parse.texts
        self.form = parse.form.tolist()
        self.lowered = parse.form.map(str.lower)
        self.lower = self.lowered.tolist()
        self.lemma = parse.lemma
        self.upos = parse.upos.tolist()
        self.ner = parse.ner.tolist()
        self.label = parse.deprel.tolist()
        self.head = parse.head.data  # a view that gives Python's own numbers, with no copy
        self.start, self.end = parse.start, parse.end
        self.sent = parse.sent_of_word().data
        self.doc = parse.doc_of_word().data
        self.sent_bounds: list[int] = parse.sent_bounds.tolist()
        self.doc_bounds: list[int] = parse.doc_bounds.tolist()

    @cached_property
    def is_addressed(self) -> Mask:
        return opening_handles(self.parse)

    def sentence(self, word: int) -> range:
        sent = self.sent[word]
        return range(self.sent_bounds[sent], self.sent_bounds[sent + 1])

    def beside(self, word: int, step: int) -> str:
        """Return the lower-case form `step` words on, or "" outside the sentence."""
        other, sent = word + step, self.sent
        return self.lower[other] if 0 <= other < len(sent) and sent[other] == sent[word] else ""

    def form_beside(self, word: int, step: int) -> str:
        """Return the form `step` words on as it is written, or "" outside the sentence."""
        return self.beside(word, step) and self.form[word + step]

    def dependents(self, word: int) -> list[int]:
        head = self.head
        near = range(max(word - REACH, 0), min(word + REACH + 1, len(head)))
        return [other for other in near if head[other] == word]

    def has_dependent(self, word: int, *labels: str) -> bool:
        return any(self.label[other] in labels for other in self.dependents(word))

    def touches_previous(self, word: int) -> bool:
        return bool(self.beside(word, -1)) and bool(self.end[word - 1] == self.start[word])

    def head_of(self, first: int, stop: int) -> int:
        """Return the word of `first:stop` that carries its edge to the rest of the sentence."""
        if stop - first == 1:
            return first
        outward = [word for word in range(first, stop) if not first <= self.head[word] < stop]
        return min(reversed(outward), key=lambda word: is_minor(self.label[word]))


def is_minor(label: str) -> bool:
    """Whether a label makes its word a mere part of a phrase."""
    return label in ("punct", "compound", "nmod:desc", "amod", "det", "case", "cc", "nummod")
