"""Find the pronouns that stand for the targets, passing over those that are in doubt."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np

from depie.core.arrays import Indices, ranges
from depie.core.english import word_list
from depie.mentions.lone_names import About
from depie.mentions.people import gender_of_word
from depie.mentions.pronouns.puzzle import Puzzle, all_bits
from depie.mentions.pronouns.ranker import Ranker, bundled_ranker
from depie.mentions.pronouns.referents import PRONOUN, TargetNames
from depie.mentions.pronouns.syntax import Syntax
from depie.mentions.pronouns.words import Bit, bits_of, pronoun_bit
from depie.mentions.view import Span, View

# A target takes a pronoun that is at least this likely to be its own. Training prints the held-out
# scores at each threshold.
THRESHOLD = 0.5

_STAND_INS = word_list("pronouns", "stand_in")
_AFTER_YOU = word_list("pronouns", "after_you")


class Resolver:
    """Finds the targets' pronouns.

    `pronouns` are each target's, and `others` has other people's spellings.
    Targets with higher numbers are entities, which take those of `entity_pronouns` that fit.
    """

    def __init__(
        self,
        pronouns: Sequence[Collection[str]],
        entity_pronouns: Collection[str],
        others: Mapping[str, Sequence[str]],
    ) -> None:
        self._bits = np.array([*map(bits_of, pronouns), bits_of(entity_pronouns)])
        self._unfitting = {
            spelling.lower(): Bit.PERSON & ~bits_of(gender_of_word(name.lower().split()[0]))
            for name, spellings in others.items()
            for spelling in spellings
            if " " in name.strip()
        }

    def spans(self, view: View, names: Sequence[Span], about: About | None) -> list[Span]:
        """Return the pronouns that stand for the names, or for whom a document is about."""
        if not self._bits.any():
            return []
        parse, bits, n_stated = view.parse, self._bits.tolist(), len(self._bits) - 1
        rows = [(span.word, span.first, span.matched, span.target) for span in names]
        word, first, matched, target = np.array(rows, np.int64).reshape(-1, 4).T
        allowed = self._bits[target.clip(max=n_stated)]
        named = TargetNames(word, first, matched, target, allowed, target < n_stated).take(
            allowed > 0
        )
        claims = [[(number, bits[number]) for number in doc] for doc in about or ()]
        claims = claims or [[]] * parse.n_docs

        doc_of_name = parse.docs_of(named.word)
        wanted = np.array([all_bits(doc) for doc in claims], np.int64)
        np.bitwise_or.at(wanted, doc_of_name, named.allowed | Bit.YOU)
        docs = _worth_reading(view, wanted)
        if not len(docs):
            return []
        words = ranges(parse.doc_bounds[docs], np.diff(parse.doc_bounds)[docs])
        named = named.take(np.isin(doc_of_name, docs))
        named = named.shifted(words.searchsorted(named.word) - named.word)
        puzzle = Puzzle.of(
            parse.take(docs), named, [claims[doc] for doc in docs], wanted[docs], self._unfitting
        )
        return [
            Span(
                span.target,
                int(words[span.word]),
                int(words[span.first]),
                int(words[span.stop - 1]) + 1,
            )
            for span in _sure_spans(puzzle, bundled_ranker())
        ]


def _worth_reading(view: View, wanted: Indices) -> Indices:
    """Return the documents that hold a pronoun that they want."""
    lower = view.lowered
    bits = [pronoun_bit(word) or Bit.PERSON * (word in _STAND_INS) for word in lower.values]
    doc = view.parse.doc_of_word()
    return np.unique(doc[np.array(bits, np.int64)[lower.codes] & wanted[doc] > 0])


def _sure_spans(puzzle: Puzzle, ranker: Ranker) -> Iterator[Span]:
    text, referents = puzzle.text, puzzle.referents
    for anaphor, belief in puzzle.solve(ranker).items():
        for target in [target for target, chance in belief.items() if chance >= THRESHOLD]:
            word = int(referents.word[anaphor])
            if referents.is_stand_in[anaphor]:
                yield Span(target, word, word - int(text.determiner[word] == word - 1), word + 1)
            elif referents.kind[anaphor] == PRONOUN and not _only_thanks(puzzle, anaphor, target):
                yield _with_plural(text, target, word)


def _only_thanks(puzzle: Puzzle, anaphor: int, target: int) -> bool:
    """Whether this is the "you" of "Thank you, Okafor" or "@Okafor thank you".

    It would only repeat the row that the name gives.
    """
    text, words = puzzle.text, puzzle.referents.word
    you = words[anaphor]
    if text.previous[you] < 0 or text.lower[you - 1] != "thank":
        return False
    return any(
        text.sent[words[other]] == text.sent[you]
        and (other > anaphor or (words[other] == you - 2 and text.is_addressed[you - 2]))
        for other in (anaphor - 1, anaphor + 1, anaphor + 2)
        if target in dict(puzzle.named.get(other, ()))
    )


def _with_plural(text: Syntax, target: int, word: int) -> Span:
    """Return a pronoun's span, which takes in the noun of "you guys"."""
    after = int(text.next[word])
    if not text.is_plural_you[word] or text.lower[after] not in _AFTER_YOU:
        return Span(target, word, word, word + 1)
    if text.head[word] == after:
        return Span(target, after, word, after + 1)
    return Span(target, word, word, word + 1 + int(text.head[after] == word))
