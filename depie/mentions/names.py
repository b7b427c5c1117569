"""Find where the targets' names are spelt out. Time does not grow with the number of targets."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_letters
from typing import NamedTuple

from depie.core.inflections import plurals, singulars
from depie.mentions.definition import Target
from depie.mentions.homonyms import is_homonym
from depie.mentions.personal import Person, people_of
from depie.mentions.spelling import (
    SIGILS,
    NamePieces,
    Spelling,
    fold,
    is_common,
    is_telling,
    pieces_of,
    squeezed,
    tag_body,
)
from depie.mentions.tags import Saying, TagReader
from depie.mentions.view import View

_INITIAL = re.compile(r"[A-Z]\.")
_LETTER_BEFORE = re.compile(r"(?<=[a-z])[a-z]", re.IGNORECASE | re.ASCII)
_LETTER_AFTER = re.compile(r"(?!https?://)(?<=[a-z])(?!s(?![a-z]))[a-z]", re.IGNORECASE | re.ASCII)


class Hit(NamedTuple):
    spelling: Spelling
    first: int
    stop: int


class NameIndex:
    def __init__(self, targets: Sequence[Target]) -> None:
        self._names: dict[NamePieces, list[Spelling]] = {}
        self._prefixes: set[NamePieces] = set()
        self._tags: dict[str, list[Spelling]] = {}
        self.anchors: set[NamePieces] = set()  # a text with a mention holds all of one of these
        self._by_letters: dict[str, list[Spelling]] = {}
        self.people = list(map(people_of, targets))
        for number, target in enumerate(targets):
            for name in target.names:
                self._add(Spelling(number, name, False))
            for name, first, last in target.periods:
                self._add(Spelling(number, name, False, days=(first, last)))
            for name in target.exclude:
                self._add(Spelling(number, name, True))
        initials = {pieces[0][0] for pieces in self._prefixes}
        self._no_initials = {letter for letter in ascii_letters if letter.lower() not in initials}
        self.bearers: dict[str, dict[int, Person]] = {}  # by `surname_key`, and then by target
        for number, own in enumerate(self.people):
            for key, person in own.items():
                self.bearers.setdefault(key, {})[number] = person
        self.tag_reader = TagReader(self._by_letters, self.people)

    def _add(self, spelling: Spelling) -> None:
        if _is_tag(spelling.written):
            self._add_tag(tag_body(spelling.written), spelling)
            return
        *rest, last = pieces = pieces_of(spelling.written)
        self._add_name(pieces, spelling)
        for plural in plurals(last):
            self._add_name((*rest, plural), spelling._replace(lemma=last))
        for singular in singulars(last) if is_common(spelling.written) else ():
            self._add_name((*rest, singular), spelling._replace(lemma=singular))

    def _add_name(self, pieces: NamePieces, spelling: Spelling) -> None:
        self._names.setdefault(pieces, []).append(spelling)
        self._prefixes.update(pieces[:size] for size in range(1, len(pieces) + 1))
        telling = tuple(filter(is_telling, pieces))
        if not spelling.excluded:
            self.anchors.add(telling)
        # "C++" is not "#C", but "O'Neil" is "#ONeil" and "AT&T" is "#ATT".
        if len(telling) > 1 or telling == pieces:
            self._by_letters.setdefault(squeezed("".join(telling)), []).append(spelling)
        if len(telling) > 1:
            self._add_tag("".join(telling), spelling)

    def _add_tag(self, body: str, spelling: Spelling) -> None:
        self._tags.setdefault(body, []).append(spelling)
        if not spelling.excluded:
            self.anchors.add((body,))

    def may_start(self, form: str) -> bool:
        if form[:1] in self._no_initials:
            return False
        return pieces_of(form) in self._prefixes or bool(
            not form[:1].isalpha() and self._of_tag(form)
        )

    def spellings_of(self, text: str) -> list[Spelling]:
        """Return the names and exclusions that the whole of a text spells."""
        return [*self._names.get(pieces_of(text), ()), *self._of_tag(text)]

    def _of_tag(self, form: str) -> list[Spelling]:
        if not (body := tag_body(form)):
            return []
        listed = [
            spelling
            for spelling in self._tags.get(body, ())
            if not _is_tag(spelling.written) or fold(spelling.written)[0] == fold(form)[0]
        ]
        taken = {spelling.target for spelling in listed}
        return listed + [it for it in self.tag_reader.read(form).built if it.target not in taken]

    def saying(self, form: str) -> Saying | None:
        """Return what a hashtag says of the targets for which it is no name or exclusion."""
        if form[:1] != "#" or not (saying := self.tag_reader.read(form).saying):
            return None
        targets = saying.targets - {spelling.target for spelling in self.spellings_of(form)}
        return saying._replace(targets=targets) if targets else None

    def hits_at(self, view: View, first: int) -> list[Hit]:
        """Return the names and exclusions that start at a word."""
        form = view.form[first]
        whole = () if form[0].isalpha() or _is_cut_from_word(view, first) else self._of_tag(form)
        hits = [*(Hit(spelling, first, first + 1) for spelling in whole), *self._walk(view, first)]
        return [hit for hit in hits if not is_homonym(view, *hit)]

    def _walk(self, view: View, first: int) -> Iterator[Hit]:
        so_far: NamePieces = ()
        loose = ""  # hyphens and dots passed over that have a space beside them
        for word in range(first, view.sentence(first).stop):
            form = view.form[word]
            pieces = pieces_of(form)
            if not pieces and so_far and pieces_of(view.form[word - 1]):
                tight = view.beside(word, 1) and view.touches_previous(word + 1)
                loose += "" if tight and view.touches_previous(word) and form != "." else fold(form)
            elif pieces and so_far + pieces in self._prefixes:
                if _is_cut_from_word(view, word):
                    return
                so_far += pieces
                for spelling in self._names.get(so_far, ()):
                    if all(mark in fold(spelling.written) for mark in loose):
                        yield Hit(spelling, first, word + 1)
            elif not (
                word == first + 1 and _INITIAL.fullmatch(form) and view.form[first].istitle()
            ):
                return


def _is_tag(name: str) -> bool:
    return name.startswith(SIGILS) and " " not in name


def _is_cut_from_word(view: View, word: int) -> bool:
    """Whether this is only part of a written word, as "na" is of "gonna"."""
    text = view.texts[view.doc[word]]
    return bool(
        _LETTER_BEFORE.match(text, view.start[word]) or _LETTER_AFTER.match(text, view.end[word])
    )
