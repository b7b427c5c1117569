"""Tell a person from the others, and the places, that have the same surname."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from depie.core.english import word_list
from depie.core.vocabulary import Kind, kind_of
from depie.mentions.forenames import ends_double_surname, follows_first_name, opens_full_name
from depie.mentions.homonyms import ends_name_of_body, ends_name_of_thing, is_prefixed
from depie.mentions.lexicon import (
    FIRST_NAMES,
    HONORIFICS,
    INSTITUTIONS,
    PLACES_AFTER,
    PLACES_BEFORE,
    POSSESSIVES,
    TITLED_SURNAMES,
)
from depie.mentions.names import Hit
from depie.mentions.people import gender_of_name
from depie.mentions.personal import (
    MAX_GIVEN,
    Name,
    Person,
    bare,
    name_before,
    surname_key,
)
from depie.mentions.spelling import SIGILS, Spelling, is_common
from depie.mentions.view import Span, View

_PLACE_INSIDE = word_list("names", "place_inside")


class Candidate(NamedTuple):
    hit: Hit
    span: Span
    excluded: bool  # by the target's `exclude`


def surname_hits(view: View, hits: Sequence[Hit]) -> Iterator[Hit]:
    """Yield the last word of a person's full name wherever the same document repeats it."""
    full = [hit for hit in hits if hit.stop - hit.first > 1 and _is_person(view, hit)]
    for doc, group in groupby(full, lambda hit: view.doc[hit.first]):
        bearers: dict[str, set[Spelling]] = {}
        for spelling, _, stop in group:
            if " " in spelling.written and not spelling.lemma:
                surname = spelling._replace(is_surname=True, days=None)
                bearers.setdefault(view.lower[stop - 1], set()).add(surname)
        for word in range(*view.doc_bounds[doc : doc + 2]):
            if view.lower[word] in bearers and _may_be_proper(view, word):
                yield from (Hit(name, word, word + 1) for name in sorted(bearers[view.lower[word]]))


def own_spans(
    view: View, found: Iterable[Candidate], people: Sequence[Mapping[str, Person]]
) -> Iterator[Span]:
    """Yield the spans, given in word order, that are of their target and no namesake.

    A surname that is no alias counts after the full name, until the document names a namesake.
    One that is an alias counts from the start, and again once the person is named.
    """
    in_full: dict[tuple[int, int, str], Span | None] = {}
    namesakes: dict[tuple[int, int, str], Name | None] = {}
    for hit, span, excluded in found:
        if is_prefixed(view, hit.first) or is_prefixed(view, span.first):
            continue
        key = span.target, view.doc[span.word], surname_key(hit.spelling.written)
        person = people[span.target].get(key[2])
        if hit.spelling.is_surname:
            full = in_full.get(key)
            before = {bare(word) for word in view.form[span.first : hit.first]}
            if before - HONORIFICS or span.stop > hit.stop:
                in_full[key] = None
            elif full and not excluded and _genders_agree(view, span, hit, full):
                yield span
            continue
        if person and person.is_human and _is_no_one_person(view, hit):
            continue
        if person and person.first and person.alone and not hit.spelling.days:
            name = _name_at(view, hit, span, person)
            if _is_place(view, hit) or not _is_surname(view, hit, span, name):
                continue
            if person.also_place and not any(name) and _seems_place(view, hit):
                continue
            if name.given:
                namesakes[key] = None if person.may_be(name) and not excluded else name
            if not person.may_be(name) or _recalls(view, hit, name, namesakes.get(key)):
                continue
        elif hit.stop - hit.first == 1 and ends_name_of_body(view, hit.first):
            continue
        if not excluded:
            if hit.stop - hit.first > 1 and _is_person(view, hit):
                in_full[key] = span
            yield span


def is_place(before: str, after: str) -> bool:
    """Whether the words beside a name make it a place's: "Fort Okafor", "Okafor County"."""
    if after.lower() == "county" or (after[:1].isupper() and bare(after) in PLACES_AFTER):
        return True
    is_initials = len(before) == 2 and before.isupper()  # "MT Okafor"
    return before[:1].isupper() and bare(before) in PLACES_BEFORE and not is_initials


def is_forename(word: str, after: str) -> bool:
    """Whether a word that can be a surname here opens a name: "Warren Buffett", "King Paul"."""
    if not (after[:1].isupper() and after.isalpha()) or after.isupper():
        return False
    is_name = not kind_of(after.lower()) & Kind.COMMON
    may_open = kind_of(word.lower()) == Kind.GIVEN or word.lower() in TITLED_SURNAMES
    return is_name and may_open and bare(after) not in INSTITUTIONS


def _may_be_proper(view: View, word: int) -> bool:
    return view.upos[word] == "PROPN" or (view.upos[word] == "_" and view.form[word][0].isupper())


def _is_person(view: View, hit: Hit) -> bool:
    tag = view.ner[hit.stop - 1]
    if tag == "_":
        return view.lower[hit.first] in FIRST_NAMES or view.label[hit.stop - 1].startswith("flat")
    return tag.endswith("PER")


def _genders_agree(view: View, span: Span, hit: Hit, full: Span) -> bool:
    own = gender_of_name(view, full.first, full.stop - 1)
    return bool(gender_of_name(view, span.first, hit.first) & own)


def _name_at(view: View, hit: Hit, span: Span, person: Person) -> Name:
    """Return the title and first names of the surname that a hit ends in."""
    if " " in hit.spelling.written.removesuffix(person.surname):
        return Name(given=(min(person.first),))
    if view.form[hit.first].startswith("@"):
        return Name()
    start = max(hit.first - MAX_GIVEN - 1, view.sentence(hit.first).start)
    name = name_before(view.form[start : hit.first], person.first)
    if not name.given and follows_first_name(view, hit.first):
        before = view.form[start : hit.first]
        if len(before[-1]) == 2 and before[-1].isalpha() and before[-1].isupper():
            before[-1:] = [f"{letter}." for letter in before[-1]]
        initials = [word.lower() for word in before if word[1:] == "."]
        return name_before(before, {before[-1].lower(), *initials})
    # The tree has the last word on whether "Lmaooo" is a first name.
    unheard_of = name.given and not kind_of(name.given[0].lower())
    if unheard_of and view.upos[hit.first] != "_" and span.first > hit.first - len(name.given):
        return name_before(name.given[1:], person.first)
    return name


def _is_place(view: View, hit: Hit) -> bool:
    """Whether a surname is in a place's name, which may be long: "Okafor Air Force Base"."""
    if view.form[hit.first].startswith(SIGILS):
        return False
    step = 1
    while view.beside(hit.stop - 1, step) in _PLACE_INSIDE and step < 4:
        step += 1
    return is_place(view.form_beside(hit.first, -1), view.form_beside(hit.stop - 1, step))


def _is_no_one_person(view: View, hit: Hit) -> bool:
    """Whether a name is a place's or a family's, whoever bears it: "the okafors"."""
    is_plural = hit.spelling.lemma and view.lower[hit.stop - 1].endswith("s")
    if is_plural and view.beside(hit.first, -1) == "the":
        return not is_common(hit.spelling.written)
    return _is_place(view, hit)


def _seems_place(view: View, hit: Hit) -> bool:
    """Whether a surname follows "in", or is tagged or listed as a place, and does not act."""
    after = view.beside(hit.stop - 1, 1)
    is_actor = view.label[hit.first].startswith(("nsubj", "obj", "vocative"))
    if is_actor or after in POSSESSIVES or after in INSTITUTIONS:
        return False
    listed = view.head[hit.first] if view.label[hit.first] == "conj" else hit.first
    is_tagged = any(view.ner[word].endswith("LOC") for word in (hit.first, listed))
    return is_tagged or view.beside(hit.first, -1) in ("in", "near")


def _is_surname(view: View, hit: Hit, span: Span, name: Name) -> bool:
    """Whether a word is a surname here, and neither a first name nor an ordinary word."""
    word = hit.stop - 1
    if name.given:
        return True
    if ends_name_of_thing(view, word) or ends_double_surname(view, word):
        return False
    if not name.title and opens_full_name(view, word):
        return False
    tagged = view.ner[word] != "_"
    if is_forename(view.form[word], view.form_beside(word, 1)):
        return tagged and span.stop == hit.stop
    kind = kind_of(view.lower[word])
    may_be_noun = kind & Kind.COMMON and view.form[word].islower()
    is_noun = may_be_noun and view.has_dependent(word, "det", "nummod")  # "the baker"
    if name.title or (kind != Kind.COMMON and not is_noun):
        return True
    return view.ner[word].endswith("PER") if tagged else view.form[word][0].isupper()


def _recalls(view: View, hit: Hit, name: Name, namesake: Name | None) -> bool:
    """Whether a surname is that of the namesake whom its document named last."""
    if namesake is None or name.given:
        return bool(namesake)
    if view.form[hit.first].startswith(SIGILS) or view.beside(hit.stop - 1, 1) in INSTITUTIONS:
        return False
    title = bare(name.title)
    return not title or title in HONORIFICS or title[:3] == bare(namesake.title)[:3]
