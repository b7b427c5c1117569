"""Resolve pronouns to the targets, passing over any that could as well mean someone else."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from depie.mentions.lexicon import PRONOUNS
from depie.mentions.referents import NOTHING, PERSON, Fits, fits, gender_of_name
from depie.mentions.replies import is_handle, is_reply_handle, opening_handles
from depie.mentions.view import Span, View

# A pronoun looks back this far, in sentences before its own and in words.
MAX_SENTENCES = 3
MAX_WORDS = 100

_QUOTES = ('"', "“", "”", "&quot;")
_OBJECTS = ("obj", "iobj", "obl:agent")

PronounsOf = Callable[[Span], Fits]


@dataclass(slots=True)
class _Referent:
    word: int
    fits: Fits
    targets: tuple[int, ...] = ()  # none, for anyone or anything else


def pronoun_spans(view: View, names: Sequence[Span], pronouns_of: PronounsOf) -> Iterator[Span]:
    """Yield the pronouns that stand for the names, which come in word order."""
    for doc, group in groupby(names, lambda span: view.doc[span.word]):
        spans = list(group)
        wanted = NOTHING.union(*map(pronouns_of, spans))
        if not wanted:
            continue
        words = range(*view.doc_bounds[doc : doc + 2])
        pronouns = [
            (word, pronoun)
            for word in words
            if (pronoun := PRONOUNS.get(view.lower[word])) and _refers(view, word)
        ]
        third = [(word, pronoun) for word, pronoun in pronouns if pronoun in wanted]
        if third and third[-1][0] > spans[0].word:
            yield from _Resolver(view, spans, pronouns_of).resolve(third)
        if second := [word for word, pronoun in pronouns if pronoun == "you"]:
            yield from _addressed(view, [span for span in spans if pronouns_of(span)], second)


def _refers(view: View, word: int) -> bool:
    return view.upos[word] in ("PRON", "DET", "_") and view.label[word] != "expl"


def _is_near(view: View, earlier: int, word: int) -> bool:
    return word - earlier <= MAX_WORDS and view.sent[word] - view.sent[earlier] <= MAX_SENTENCES


class _Resolver:
    """Reads one document's "he", "she", "they" and "it" from left to right."""

    def __init__(self, view: View, spans: Sequence[Span], pronouns_of: PronounsOf) -> None:
        self.view = view
        self.known: dict[int, _Referent | None] = {}
        for span in spans:
            self.known.update(dict.fromkeys(range(span.first, span.stop)))
        for span in spans:
            stated = pronouns_of(span) or fits(view, span.word)
            stated -= (
                PERSON - gender_of_name(view, span.first, span.stop)
                if span.stop - span.first > 1
                else NOTHING
            )
            if _is_addressee(view, span) or view.label[span.word] == "compound":
                continue
            referent = self.known[span.word] = self.known[span.word] or _Referent(span.word, stated)
            referent.targets += (span.target,) if pronouns_of(span) else ()

    def resolve(self, pronouns: Sequence[tuple[int, str]]) -> Iterator[Span]:
        for word, pronoun in pronouns:
            if word in self.known:
                continue
            targets = self.antecedent(word, pronoun)
            self.known[word] = (
                _Referent(word, frozenset([pronoun]), targets or ())
                if targets is not None
                else None
            )
            yield from (Span(target, word, word, word + 1) for target in targets or ())

    def referent(self, word: int) -> _Referent | None:
        if word not in self.known:
            fitting = NOTHING if is_reply_handle(self.view, word) else fits(self.view, word)
            self.known[word] = _Referent(word, fitting) if fitting else None
        return self.known[word]

    def candidates(self, word: int, pronoun: str) -> list[_Referent]:
        """Return those that fit a pronoun, the nearest first."""
        view, found = self.view, []
        for earlier in range(word - 1, view.doc_bounds[view.doc[word]] - 1, -1):
            if not _is_near(view, earlier, word):
                break
            referent = self.referent(earlier)
            if referent and pronoun in referent.fits:
                found.append(referent)
        return found

    def antecedent(self, word: int, pronoun: str) -> tuple[int, ...] | None:
        found = self.candidates(word, pronoun)
        if not found:
            return ()
        if all(r.targets == found[0].targets for r in found):
            return found[0].targets
        return None


def _is_addressee(view: View, span: Span) -> bool:
    if view.label[span.word] == "vocative" or is_reply_handle(view, span.word):
        return True
    before = [view.beside(span.first, step) for step in (-3, -2, -1)]
    if before[1:] == ["thank", "you"] or before == ["thank", "you", ","]:
        return True
    after = [view.beside(span.stop - 1, step) for step in (1, 2)]
    return not before[2] and after[0] == "," and PRONOUNS.get(after[1]) == "you"


def _addressed(view: View, spans: Sequence[Span], yous: Sequence[int]) -> Iterator[Span]:
    """Yield each "you" whose nearest vocative is a target, with no quotation mark in between."""
    called: dict[int, list[int]] = {}
    for span in spans:
        if _is_addressee(view, span) and not _is_one_of_many(view, span):
            called.setdefault(span.word, []).append(span.target)
    for word in yous if called else ():
        if view.beside(word, 1) in ("guys", "all", "both", "two", "people"):
            continue
        for earlier in range(word - 1, view.doc_bounds[view.doc[word]] - 1, -1):
            if earlier in called and _is_near(view, earlier, word):
                yield from (Span(target, word, word, word + 1) for target in called[earlier])
            elif not (
                view.label[earlier] == "vocative"
                or view.form[earlier] in _QUOTES
                or word - earlier > MAX_WORDS
            ):
                continue
            break


def _is_one_of_many(view: View, span: Span) -> bool:
    """Whether others are addressed too, or this is only the author of a repost."""
    handles = opening_handles(view, view.doc[span.word])
    if span.word in handles:
        return len(handles) > 1 or handles.start > view.doc_bounds[view.doc[span.word]]
    beside = (view.beside(span.first, -1), view.beside(span.stop - 1, 1))
    in_list = any(view.label[d] == "conj" for d in view.dependents(span.word))
    return in_list or any(form and is_handle(form) for form in beside)
