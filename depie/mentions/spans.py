"""Grow a matched name into the whole name, without growing into a title or another entity."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from depie.core.vocabulary import Kind, kind_of
from depie.mentions.homonyms import lacks_apostrophe
from depie.mentions.lexicon import (
    ARTICLES,
    FIRM_AFTER,
    FIRM_ENDINGS,
    FIRST_NAMES,
    HONORIFICS,
    INSTITUTIONS,
    NAME_SUFFIXES,
    PARTICLES,
    SLOGAN_WORDS,
    TITLES,
)
from depie.mentions.lone_names import About, lone_first_names
from depie.mentions.names import Hit
from depie.mentions.namesakes import Candidate, own_spans, surname_hits
from depie.mentions.people import PERSON, is_person_noun
from depie.mentions.personal import Person
from depie.mentions.replies import is_reply_handle
from depie.mentions.spelling import SIGILS, is_common
from depie.mentions.view import REACH, Span, View

_NAME_TAGS = ("PROPN", "X", "_")
_NO_FIRST_NAMES = TITLES | SLOGAN_WORDS


def name_spans(
    view: View, hits: Iterable[Hit], people: Sequence[Mapping[str, Person]], about: About | None
) -> list[Span]:
    """Return one span for each mention, however many of its target's aliases it holds."""
    names = []
    exclusions: dict[tuple[int, int], list[Hit]] = {}
    for hit in hits:
        if hit.spelling.excluded:
            for word in range(hit.first, hit.stop):
                exclusions.setdefault((hit.spelling.target, word), []).append(hit)
        else:
            names.append(hit)
    names += list(surname_hits(view, names))
    found = []
    taken: set[tuple[int, int]] = set()
    for hit in sorted(names, key=lambda hit: (hit.spelling.is_surname, hit.first - hit.stop)):
        target = hit.spelling.target
        if (target, hit.first) in taken:
            continue
        span = _grow(view, hit, people[target].values())
        if any((target, word) in taken for word in range(span.first, span.stop)):
            continue
        near = range(min(span.first, hit.first - 1), span.stop)
        others = [other for word in near for other in exclusions.get((target, word), ())]
        excluded = any(_excludes(view, other, hit, span) for other in others)
        found.append(Candidate(hit, span, excluded))
        if not excluded:
            taken.update((target, word) for word in range(span.first, span.stop))
    found.sort(key=lambda candidate: (candidate.span.word, candidate.span.target))
    spans = _joined(view, own_spans(view, found, people))
    lone = lone_first_names(view, spans, people, about)
    return spans + [span for span in lone if (span.target, span.word) not in exclusions]


def _joined(view: View, spans: Iterable[Span]) -> list[Span]:
    """Make one mention of a handle and the name after it: "@POTUS Biden"."""
    joined: list[Span] = []
    for span in spans:
        last = joined[-1] if joined else span
        beside = last.target == span.target and last.stop == span.first
        beside = beside and bool(view.beside(span.first, -1))
        if beside and view.form[last.word][0] == "@" and not is_reply_handle(view, last.word):
            joined.pop()
            span = replace(span, first=last.first, word=view.head_of(last.first, span.stop))
        joined.append(span)
    return joined


def _excludes(view: View, other: Hit, hit: Hit, span: Span) -> bool:
    """Whether an exclusion removes a name: from inside it, or as the one word before it."""
    if hit.first <= other.first and other.stop <= hit.stop:
        return other.stop - other.first == hit.stop - hit.first
    just_before = other.first == hit.first - 1 and bool(view.beside(hit.first, -1))
    return other.stop > span.first or just_before


def _grow(view: View, hit: Hit, people: Iterable[Person]) -> Span:
    first, stop = hit.first, hit.stop
    while stop - hit.stop < REACH and view.beside(stop - 1, 1) and _continues(view, stop, hit):
        stop += 1
    while stop > hit.stop and _only_joins(view, stop - 1):
        stop -= 1
    if stop > hit.stop and _is_other_entity(view, hit.first, hit.stop, stop):
        stop = hit.stop
    if not any(person.first or person.gender != PERSON for person in people):
        stop = max(stop, _end_of_firm(view, hit))
    while hit.first - first < REACH and view.beside(first, -1) and _precedes(view, first - 1, hit):
        first -= 1
    while first < hit.first and _only_joins(view, first):
        first += 1
    if view.head_of(first, stop) < hit.first and _is_part_of_thing(view, hit.first):
        first = hit.first  # "Bank of America" is not America
    first = _with_honorifics(view, first)
    word = view.head_of(first, stop)
    is_form = hit.spelling.is_surname or (
        view.form[hit.first][0] == "@" and hit.stop - hit.first == 1
    )
    name = view.lower[hit.first] if is_form else hit.spelling.written.lower()
    is_owner = view.label[word] == "compound" and lacks_apostrophe(view, hit.spelling, stop - 1)
    return Span(hit.spelling.target, word, first, stop, hit.first, name, is_owner)


def _end_of_firm(view: View, hit: Hit) -> int:
    """Return where a name ends, counting any "Airlines" or "Inc." that the tree joins to it."""
    last = hit.stop - 1
    last += view.beside(last, 1) == "," and view.beside(last, 2) in ("inc", "inc.")
    while (after := view.beside(last, 1).rstrip(".")) in FIRM_ENDINGS:
        if after not in FIRM_AFTER and view.form[last + 1].islower():  # "United air travel"
            break
        last += 1
    if last < hit.stop or is_common(hit.spelling.written) or view.form[hit.first][0] == "@":
        return hit.stop
    n_outward = sum(not hit.first <= view.head[it] <= last for it in range(hit.first, last + 1))
    return last + 1 if n_outward == 1 or view.ner[last] == "I-ORG" else hit.stop


def _with_honorifics(view: View, first: int) -> int:
    """Return where a name starts, counting any "Dr." or "Mrs" before it."""
    for _ in range(2):
        size = 2 if view.beside(first, -1) == "." else 1
        before = view.beside(first, -size).rstrip(".")
        if before not in HONORIFICS or view.upos[first - size] == "VERB":  # "I miss Okafor"
            break
        first -= size
    return first


def _is_linked(view: View, word: int) -> bool:
    """Whether an entity span or a `flat` edge joins a word to the one before it."""
    if view.ner[word].startswith("I-"):
        return True
    if view.form[word] == "-" and view.beside(word, 1) and view.touches_previous(word):
        word += 1
    return view.label[word].startswith("flat") and 0 < word - view.head[word] <= REACH


def _only_joins(view: View, word: int) -> bool:
    return view.form[word] in PARTICLES or not view.form[word][0].isalnum()


def _may_be_in_name(view: View, word: int, hit: Hit) -> bool:
    form = view.form[word]
    if form == "-":
        return view.touches_previous(word)
    # A writer who gives one word of a name its capital gives one to the others.
    if form.islower() and form not in PARTICLES and not view.form[hit.first].islower():
        is_surname = view.ner[word] == "I-PER" and view.lower[word - 1] == view.lower[hit.first]
        is_surname &= view.upos[word] == "PROPN" and view.label[word].startswith("flat")
        return is_surname or (form in FIRST_NAMES and word < hit.first)
    in_entity = view.ner[word].startswith(("B-", "I-"))
    if view.upos[word] not in _NAME_TAGS and (view.upos[word] == "VERB" or not in_entity):
        return False
    return form[0].isalnum() and "/" not in form


def _continues(view: View, word: int, hit: Hit) -> bool:
    if view.lower[word].rstrip(".") in NAME_SUFFIXES and view.form[word][0].isupper():
        return True
    if not _is_linked(view, word) or view.form[word - 1].startswith(SIGILS):
        return False
    return view.lower[word] not in TITLES and _may_be_in_name(view, word, hit)


def _precedes(view: View, word: int, hit: Hit) -> bool:
    bare = view.lower[word].rstrip(".").removeprefix("ex-")
    if view.form[word + 1].startswith("@") or bare in _NO_FIRST_NAMES:
        return False
    if view.lower[word] in FIRST_NAMES and view.label[word] in ("compound", "nmod:desc"):
        return view.upos[word] == "PROPN"
    of_person = view.ner[hit.first] == "_" or view.ner[hit.first].endswith("PER")
    if of_person and kind_of(view.lower[word]) == Kind.COMMON and not _only_joins(view, word):
        return len(view.form[word]) == 1 and _is_linked(view, word + 1)  # "Traitor Okafor"
    if view.ner[word] == "_" and view.label[word] == "compound" and word == hit.first - 1:
        # Some tools join a name's words so. With no entity tags, only a known role is a title.
        is_name = view.upos[word] == view.upos[hit.first] == "PROPN" and view.form[word].istitle()
        return is_name and not is_person_noun(view.lower[word])
    if view.label[word] == "amod" and view.upos[word] != "PROPN":
        return False  # "Crooked Okafor"
    return _is_linked(view, word + 1) and _may_be_in_name(view, word, hit)


def _is_other_entity(view: View, first: int, name_stop: int, stop: int) -> bool:
    """Whether the words after a name make it the name of something else: "Trump Tower"."""
    added = range(name_stop, stop)
    return any(_names_thing(view, first, word) or _is_part_of_thing(view, word) for word in added)


def _names_thing(view: View, name: int, word: int) -> bool:
    """Whether a word is a thing called after a person: "Okafor Tower", "the Okafor Veto"."""
    if view.lower[word].rstrip(".") in NAME_SUFFIXES:
        return False
    has_article = view.beside(name, -1) in ARTICLES and view.ner[name].endswith("PER")
    return has_article or view.lower[word] in INSTITUTIONS


def _is_part_of_thing(view: View, word: int) -> bool:
    if view.lower[word].rstrip(".") in NAME_SUFFIXES:
        return False
    return view.ner[word][2:] not in ("", "PER") and not view.label[word].startswith("flat")


def heads_institution(view: View, span: Span) -> bool:
    """Whether the tree gives a name the edges of "Biden Administration", which are not its own."""
    word, stop = span.word, span.stop
    if view.label[word] == "compound":  # "the Okafor-Reyes plan": it only modifies
        return False
    for other in range(stop, min(stop + REACH, view.sentence(word).stop)):
        flat = view.head[other] == word and view.label[other].startswith("flat")
        if flat and _names_thing(view, span.first, other):
            return True
        if not (flat or view.form[other] in "-/"):
            break
    return False
