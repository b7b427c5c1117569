"""Names inside handles and hashtags: `@SenOkafor` is one, and `#FireOkafor` says something."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple
from unicodedata import normalize

from depie.core.english import word_list
from depie.core.segment import segment
from depie.core.vocabulary import Kind, kind_of, vocabulary
from depie.mentions.lexicon import BEFORE_NAME, GENERATIONS
from depie.mentions.personal import Name, Person, name_in_tag
from depie.mentions.spelling import Spelling, is_common, squeezed, unaccented

MAX_TAG = 100  # characters
MAX_CACHED = 200_000
_ENDINGS = word_list("names", "name_ending")
_CAMPAIGN_PREFIXES = word_list("names", "campaign_prefix")
_DIGIT_WORDS = {"4": "for", "2": "to"}


class Saying(NamedTuple):
    """A hashtag as a little text."""

    text: str
    starts: tuple[int, ...]  # for each character of `text`, the start of its word in the hashtag
    ends: tuple[int, ...]
    targets: frozenset[int]  # whose names it may hold


class TagMeaning(NamedTuple):
    built: tuple[Spelling, ...] = ()  # the names that the whole tag is
    saying: Saying | None = None


class Substrings:
    """Finds which of many strings a short text holds, in time that does not grow with them."""

    def __init__(self, strings: Collection[str]) -> None:
        self._sizes: dict[str, set[int]] = {}  # by the first two characters
        self._strings = frozenset(strings)
        for string in strings:
            self._sizes.setdefault(string[:2], set()).add(len(string))

    def in_tag(self, tag: str) -> list[str]:
        """Return the strings that are among a tag's letters, however the tag is cut."""
        sizes, text = self._sizes, squeezed(tag)
        parts = (
            text[at : at + size]
            for at in range(len(text) - 1)
            for size in sizes.get(text[at : at + 2], ())
        )
        return sorted(self._strings.intersection(parts))


class TagReader:
    """Reads each distinct tag once.

    `spelt` has the names and exclusions by their letters, and `people` each target's surnames.
    """

    def __init__(
        self, spelt: Mapping[str, Sequence[Spelling]], people: Sequence[Mapping[str, Person]]
    ) -> None:
        self._spelt = spelt
        self._bearers: dict[str, list[tuple[int, Person]]] = {}
        for target, own in enumerate(people):
            for person in own.values():
                self._bearers.setdefault(squeezed(person.surname), []).append((target, person))
        self._names = Substrings({*spelt, *self._bearers})
        self._readings: dict[str, TagMeaning] = {}

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_readings": {}}

    def holds_name(self, tag: str) -> bool:
        return any(self.read(tag))

    def read(self, tag: str) -> TagMeaning:
        if (reading := self._readings.get(tag)) is None:
            if len(self._readings) >= MAX_CACHED:
                self._readings.clear()
            names = self._names.in_tag(tag) if len(tag) <= MAX_TAG else []
            reading = self._readings[tag] = self._read(tag, names) if names else TagMeaning()
        return reading

    def _read(self, tag: str, names: Sequence[str]) -> TagMeaning:
        spellings = [spelling for name in names for spelling in self._spelt.get(name, ())]
        bearers = [bearer for name in names for bearer in self._bearers.get(name, ())]
        written = [word for it in spellings if not it.lemma for word in it.written.split()]
        written += [word for _, person in bearers for word in person.surname.split()]
        respelt = {squeezed(word): word for word in reversed(written)}
        given = {word for _, person in bearers for word in person.first | person.middle}
        pieces = tag_pieces(tag, {*respelt, *given})
        whole = [
            spelling
            for name in names
            if any(around(name, pieces))
            for spelling in self._spelt.get(name, ())
        ]
        barred = {spelling.target for spelling in whole if spelling.excluded}
        built = {
            target: Spelling(target, name, False)
            for target, person in bearers
            if target not in barred and (name := _built_on(person, tag, given | respelt.keys()))
        }
        named = {spelling.target for spelling in whole if not spelling.excluded} - built.keys()
        if not named or tag[0] != "#" or sum(map(str.isalnum, pieces)) < 2:
            return TagMeaning(tuple(built.values()))
        return TagMeaning(tuple(built.values()), _saying(pieces, respelt, frozenset(named)))


def tag_pieces(tag: str, names: Collection[str]) -> tuple[str, ...]:
    """Return the pieces of a handle or hashtag after its sign, given names that it may hold."""
    body = tag[1:].partition("@")[0].removesuffix(".bsky.social")
    names = set(map(unaccented, names))
    derived = frozenset(name + ending for name in names if len(name) > 3 for ending in _ENDINGS)
    letters = "".join(normalize("NFD", letter)[0] for letter in body)  # unaccented, in its case
    # Two short names together are sure, where each alone might be chance: "@sentedcruz".
    lower = letters.lower()
    held = [name for name in names if len(name) > 2 and name in lower]
    full = {a + b: (len(a), len(b)) for a in sorted(held) for b in held if a + b in lower}
    words = segment(letters, frozenset({*names, *full}), derived)
    sizes = (size for word in words for size in full.get(word.lower()) or [len(word)])
    pieces = [body[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]
    # "#TrumpsPlan" has a possessive, though "trumps" is a word.
    owners = {f"{name}s" for name in names if kind_of(name) & Kind.PROPER}.difference(names)
    cut = (
        (it[:-1], it[-1]) if it.lower() in owners or _is_title_and_initial(it.lower()) else (it,)
        for it in pieces[:-1]
    )
    return (*chain.from_iterable(cut), *pieces[-1:])


def _is_title_and_initial(lower: str) -> bool:
    """Whether a piece is no word, but like the start of "@senjokafor"."""
    return lower[:-1] in BEFORE_NAME and lower not in vocabulary()


def around(name: str, words: Sequence[str]) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
    """Yield the words before and after each run of words whose letters are `name`."""
    letters = list(map(squeezed, words))
    for first in range(len(words)):
        for size, joined in enumerate(accumulate(letters[first:]), 1):
            if joined == name:
                yield words[:first], words[first + size :]
            if joined == name or not name.startswith(joined):
                break


def names_in_tag(
    tag: str, surname: str, own: Collection[str], expected: Collection[str] = ()
) -> Iterator[tuple[Name, bool]]:
    """Yield each name that a whole tag can be, and whether it has a "Jr.".

    `surname` is its letters, `own` are known first names, and `expected` other words to look for.
    """
    is_handle = tag[0] == "@"
    if is_handle and squeezed(tag)[1:].endswith(surname + surname[-1]) and tag[-1].isalpha():
        tag = tag[:-1]  # as where "@aokafor" was taken
    words = [word for word in tag_pieces(tag, {surname, *own, *expected}) if word.isalpha()]
    if is_handle and len(words) > 1 and words[0].lower() in _CAMPAIGN_PREFIXES:
        del words[0]
    for before, after in around(surname, words):
        if (name := name_in_tag(before, after, own)) is not None:
            yield name, any(word.lower() in GENERATIONS for word in after)


def _built_on(person: Person, tag: str, expected: Collection[str]) -> str:
    """Return the name of a person's that a tag amounts to, or ""."""
    own = person.first | person.middle
    for name, junior in names_in_tag(tag, squeezed(person.surname), own, expected):
        if (person.first and junior > person.junior) or not person.may_be(name):
            continue
        if person.alone or name != Name():
            return person.full_name if person.full_name and name.spelt else person.surname
    return ""


def _saying(pieces: Sequence[str], respelt: Mapping[str, str], targets: frozenset[int]) -> Saying:
    """Write a hashtag's words as a sentence, with the capitals that a parser expects."""
    text, starts, ends = "", [], []
    previous, size = "", sum(map(len, pieces))
    for piece, end in zip(pieces, accumulate(map(len, pieces)), strict=True):
        if not piece.isalnum():
            continue
        name = respelt.get(squeezed(piece), "")
        if piece in ("s", "S") and previous:  # a possessive, or else a plural
            word = "'s" if end < size and not is_common(previous) else "s"
        else:
            inner = text and end < size
            word = (inner and _DIGIT_WORDS.get(piece)) or _as_written(piece, name)
            word = f" {word}" if text else word[0].upper() + word[1:]
        text += word
        starts += [end + 1 - len(piece)] * len(word)
        ends += [end + 1] * len(word)
        previous = name
    return Saying(text, tuple(starts), tuple(ends), targets)


def _as_written(piece: str, name: str) -> str:
    """Return a word as running text has it. `name` is how the user spells it, if it is a name."""
    lower = piece.lower()
    kind = kind_of(lower)
    if name and not (name.isupper() and kind & Kind.COMMON and not piece.isupper()):
        return name if kind == Kind.COMMON or not name.islower() else name.title()
    if lower == "i" or (kind and not kind & Kind.COMMON and len(piece) > 3):
        return piece.title()
    if piece.islower() and lower not in vocabulary():
        return "…"  # letters that nothing shows to be a word, and that must not become a term
    return lower if kind & Kind.COMMON or lower == "a" else piece
