"""The other people and things in a text that a pronoun could stand for."""

from depie.mentions.lexicon import HONORIFICS, TITLES
from depie.mentions.people import FEMALE_NAMES, FEMALE_NOUNS, MALE_NAMES, MALE_NOUNS, is_person_noun
from depie.mentions.replies import is_handle
from depie.mentions.view import View

Fits = frozenset[str]  # of he, she, they, it

NOTHING: Fits = frozenset()
HE, SHE, THEY, IT = (frozenset([pronoun]) for pronoun in ("he", "she", "they", "it"))
PERSON = HE | SHE

_PART_OF_NAME = ("flat", "flat:name", "compound", "nmod:desc", "amod", "goeswith", "fixed")
_BEFORE_NAME = TITLES | HONORIFICS
_OF_PLACE = ("in", "at", "near", "into", "across", "throughout", "on", "during")


def fits(view: View, word: int) -> Fits:
    """Return the pronouns that could stand for the phrase that a word heads."""
    upos, form = view.upos[word], view.form[word]
    if view.label[word] in _PART_OF_NAME:
        return NOTHING
    if is_handle(form):
        return PERSON | THEY | IT
    if upos == "PROPN" or (upos == "_" and form.istitle() and view.beside(word, -1)):
        return _fits_name(view, word)
    if upos not in ("NOUN", "_") or _describes_another(view, word):
        return NOTHING
    return _fits_noun(view, word) - (IT if upos == "_" else NOTHING)


def gender_of_name(view: View, first: int, stop: int) -> Fits:
    """Return what the opening words of a name, and a title before them, say of its bearer."""
    titled = view.beside(first, -1).rstrip(".") in _BEFORE_NAME
    for word in range(first - titled, stop):
        bare = view.lower[word].rstrip(".")
        if bare in MALE_NOUNS or bare in MALE_NAMES:
            return HE
        if bare in FEMALE_NOUNS or bare in FEMALE_NAMES:
            return SHE
    return PERSON


def _fits_name(view: View, word: int) -> Fits:
    dependents = view.dependents(word)
    parts = [word, *(d for d in dependents if view.label[d] in _PART_OF_NAME)]
    # A last word is a surname, unless it stands alone: "Ade John" may be a "she".
    gender = gender_of_name(view, min(parts), max(parts) + (len(parts) == 1))
    kind = view.ner[max(parts)][2:]
    if kind == "PER":
        return gender
    if view.lower[word] in TITLES:
        return NOTHING if _describes_another(view, word) else gender
    thing = IT if kind == "LOC" else IT | THEY
    if kind or view.form[word].startswith("#"):
        return thing
    if any(view.label[d] == "det" or view.lower[d] in _OF_PLACE for d in dependents):
        return thing
    if gender != PERSON:
        return gender
    acts = view.label[word].startswith(("nsubj", "obj", "iobj", "nmod:poss", "obl:agent"))
    return PERSON | thing if acts or len(parts) > 1 else thing


def _fits_noun(view: View, word: int) -> Fits:
    lower, lemma = view.lower[word], view.lemma[word].lower()
    if lemma == "_":
        lemma = lower if lower.endswith(("ss", "us", "is")) else lower.removesuffix("s")
    if lower != lemma or lower in ("people", "police", "men", "women", "children"):
        return THEY
    if lower in MALE_NOUNS:
        return HE
    if lower in FEMALE_NOUNS:
        return SHE
    return PERSON if is_person_noun(lower) else IT


def _describes_another(view: View, word: int) -> bool:
    """Whether a noun only says what someone else is: "is a doctor", "Okafor, a doctor"."""
    if view.label[word] == "conj":
        word = view.head[word]
    if view.label[word] in ("appos", "xcomp"):
        return True
    return any(
        view.label[d] == "cop"
        or (view.label[d] in ("case", "mark") and view.lower[d] == "as")
        or (view.label[d] in ("appos", "flat") and view.upos[d] == "PROPN")
        for d in view.dependents(word)
    )
