"""Rule out words that are only spelt like a name: ordinary words, and parts of other names."""

from math import log

from depie.core.english import word_list
from depie.core.vocabulary import Kind, kind_of, vocabulary
from depie.mentions.lexicon import (
    ARTICLES,
    BEFORE_NAME,
    COLLECTIVES,
    FIRM_AFTER,
    FUNCTION_WORDS,
    INSTITUTIONS,
    POSSESSIVES,
    SLOGAN_WORDS,
    TITLED_SURNAMES,
    WORDLIKE_FIRST_NAMES,
)
from depie.mentions.people import is_person_noun
from depie.mentions.spelling import MEMBER, SIGILS, Spelling, is_common, pieces_of
from depie.mentions.view import View

# "Trumps" is rare beside "Trump", as a slip is. "Adams" is no slip for "Adam's".
_SLIP_COST = log(40)
_CALENDAR = word_list("names", "calendar")
_PREFIXES = word_list("names", "name_prefix")
_OTHER_NAMES = word_list("names", "other_name")
_IN_OTHER_NAMES = {word for name in _OTHER_NAMES for word in name.split()}


def is_homonym(view: View, spelling: Spelling, first: int, stop: int) -> bool:
    """Whether the words `first:stop` spell a name and mean something else."""
    word = stop - 1
    form, upos = view.form[word], view.upos[word]
    if form.startswith(SIGILS):
        return bool(spelling.lemma) and not is_common(spelling.written)
    if spelling.lemma:
        return not (
            lacks_apostrophe(view, spelling, word) or _is_other_number(view, spelling, word)
        )
    if stop - first > 1:  # "I hope Okafor wins" is not of Hope Okafor
        is_verb = view.form[first].islower() and view.upos[first] in ("VERB", "AUX")
        return is_verb and form.istitle() and view.lower[first] in WORDLIKE_FIRST_NAMES
    if view.lower[word] in _IN_OTHER_NAMES and _is_in_known_name(view, spelling, word):
        return True
    if view.ner[word] != "O" and _is_in_other_name(view, spelling, word):
        return True
    if form == spelling.written and not form.islower():
        return False
    if upos == "VERB" and view.has_dependent(word, "nsubj", "obj", "aux"):
        return True  # "facts trump fear"
    if upos in ("PRON", "AUX"):
        return view.lower[word] in FUNCTION_WORDS
    return form.islower() and _is_ordinary(view, spelling, word)


def is_prefixed(view: View, first: int) -> bool:
    """Whether a name is in a word like "anti-Okafor", though a space or a sign parts the two."""
    before, earlier = view.beside(first, -1), view.beside(first, -2)
    if before == "-":
        return earlier in _PREFIXES and view.touches_previous(first - 1)
    if before == "pro" and earlier:  # but not "golf pro Okafor" or "All-Pro Okafor"
        return earlier not in ("-", "all") and view.upos[first - 2] not in ("NOUN", "PROPN", "ADJ")
    return before in ("anti", "pro")


def lacks_apostrophe(view: View, spelling: Spelling, word: int) -> bool:
    """Whether a name with an "s" owns the noun that the tree has it modify: "Okafors plan"."""
    if view.lower[word] != f"{spelling.lemma}s" or is_common(spelling.written):
        return False
    head = view.head[word] if view.label[word].startswith("flat") else word
    if view.label[head] != "compound" or view.head[head] <= word or view.upos[word] != "PROPN":
        return False
    before = view.beside(head, -1)
    if before in ARTICLES or view.ner[word + 1] in ("I-ORG", "I-LOC"):
        return False  # "the Browns game", "Johns Hopkins"
    own, name = map(vocabulary().get, (view.lower[word], spelling.lemma))
    if own is None:
        return True
    follows_noun = before and before not in BEFORE_NAME and view.upos[head - 1] in ("NOUN", "PROPN")
    if own.kind == Kind.COMMON and follows_noun and head == word:
        return False  # "Love Trumps Hate"
    return name is not None and own.cost - name.cost > _SLIP_COST


def ends_name_of_thing(view: View, word: int) -> bool:
    """Whether a surname that is also a noun ends the name of a thing: "Burger King"."""
    if not (
        kind_of(view.lower[word]) & Kind.COMMON and (before := view.beside(word, -1)).isalpha()
    ):
        return False
    if before in BEFORE_NAME or before in SLOGAN_WORDS or is_person_noun(before):
        return False
    if view.upos[word - 1] not in ("NOUN", "PROPN") or kind_of(before) != Kind.COMMON:
        return False
    is_inside = view.ner[word].startswith("I-")
    if view.lower[word] in TITLED_SURNAMES:
        return is_inside or view.label[word - 1] == "compound"
    return is_inside and not view.ner[word].endswith("PER")


def ends_name_of_body(view: View, word: int) -> bool:
    """Whether a name ends that of another organisation, as in "Leeds United"."""
    is_inside = view.ner[word] == "I-ORG" and may_end_other_names(view.lower[word])
    return is_inside and may_open_other_name(view.form_beside(word, -1))


def may_end_other_names(lower: str) -> bool:
    """Whether a name is also a word, as "United" is, and no group's, as "Democrats" is."""
    is_word = kind_of(lower) == Kind.COMMON | Kind.PROPER
    return is_word and not is_common(lower.title()) and lower not in COLLECTIVES


def may_open_other_name(word: str) -> bool:
    """Whether a word is a proper name, and no date or adjective such as "Monday" or "Irish"."""
    lower = word.lower()
    if len(lower) < 2 or kind_of(lower) != Kind.PROPER or lower in _CALENDAR:
        return False
    return not (is_common(word) or lower.endswith(("ese", "ish")))


def _is_other_number(view: View, spelling: Spelling, word: int) -> bool:
    """Whether a word is the name's own plural or singular, unlike "the Bidens"."""
    upos, lemma = view.upos[word], view.lemma[word]
    if view.label[word] == "nmod:poss" and view.beside(word, 1) not in POSSESSIVES:
        return upos in ("NOUN", "PROPN")  # "Okafors plan" has lost its apostrophe
    if lemma != "_" and pieces_of(lemma)[-1:] != (spelling.lemma,):
        return False
    if upos == "PROPN":
        return bool(MEMBER.search(spelling.lemma)) and not view.ner[word].endswith("PER")
    return upos == "NOUN" or (upos == "_" and is_common(spelling.written))


def _is_in_known_name(view: View, spelling: Spelling, word: int) -> bool:
    """Whether a word is in one of the listed names that hold another's: "West Virginia"."""
    before, lower, after = (view.beside(word, step) for step in (-1, 0, 1))
    is_listed = not _OTHER_NAMES.isdisjoint((f"{before} {lower}", f"{lower} {after}"))
    return is_listed and not is_common(spelling.written)


def _is_in_other_name(view: View, spelling: Spelling, word: int) -> bool:
    """Whether a word is part of another place or body: "New Mexico", "United Nations".

    "United Airlines" and "United Club" may be the target's own, and are not ruled out.
    """
    if view.ner[word] == "I-LOC" and view.beside(word, -1) == "new":
        return True
    after = view.beside(word, 1)
    if view.label[word] != "amod" or not after or after in FIRM_AFTER or after in INSTITUTIONS:
        return False
    if is_common(spelling.written) or not kind_of(view.lower[word]) & Kind.COMMON:
        return False
    tag = view.ner[word + 1]
    return tag == "I-LOC" or (tag == "I-ORG" and after.endswith("s") and not after.endswith("ss"))


def _is_ordinary(view: View, spelling: Spelling, word: int) -> bool:
    """Whether a name that has lost its capital is used as a word: "an apple", "stand united"."""
    if is_common(spelling.written) or kind_of(view.lower[word]) != Kind.COMMON | Kind.PROPER:
        return False
    if view.upos[word] in ("ADJ", "VERB"):
        is_paired = view.label[word] == "conj" and view.upos[view.head[word]] == "ADJ"
        return view.label[word] == "xcomp" or is_paired
    return view.upos[word] == "NOUN" and any(
        view.label[other] == "nummod" or view.lower[other] in ("a", "an")
        for other in view.dependents(word)
    )
