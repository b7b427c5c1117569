"""Tell from a tree whether the word beside a surname is a first name, where spelling cannot."""

from depie.core.english import word_list
from depie.core.first_names import census_names
from depie.core.vocabulary import Kind, kind_of, vocabulary
from depie.mentions.lexicon import (
    BEFORE_NAME,
    FINITE_AUXILIARIES,
    FUNCTION_WORDS,
    INSTITUTIONS,
    PLACE_EPITHETS,
    SLOGAN_WORDS,
    WORDLIKE_FIRST_NAMES,
)
from depie.mentions.people import is_person_noun
from depie.mentions.personal import bare, is_given, is_initials
from depie.mentions.spelling import SIGILS
from depie.mentions.view import View

RARE = 12.5  # the least cost of a name too rare to be an epithet, as "Beijing" in "Beijing Okafor"

_ABBREVIATIONS = word_list("names", "abbreviation") | BEFORE_NAME
_OPENING_VERBS = ("hope", "sue", "will", "may")
_OFFICES = word_list("names", "office")
_HOPED, _REPORTING = word_list("names", "hoped_past"), word_list("names", "reporting_present")


def follows_first_name(view: View, word: int) -> bool:
    """Whether the word before a surname is an initial, or a word used as a first name: "Hope"."""
    before = view.form_beside(word, -1)
    if not before[:1].isupper() or view.form[word].startswith(SIGILS):
        return False
    lower = before.lower()
    if lower in _OPENING_VERBS and not view.beside(word, -2).isalpha():
        if _opens_report(view, word):
            return True
        if lower in FUNCTION_WORDS:
            return False  # "Will Okafor's plan work?", whatever its tags
    letters = lower.replace(".", "")
    if letters in _ABBREVIATIONS or lower in SLOGAN_WORDS or lower in PLACE_EPITHETS:
        return False
    if view.upos[word - 1] not in ("PROPN", "_"):
        return False
    is_linked = view.ner[word].startswith("I-") or view.label[word].startswith("flat")
    is_person = view.ner[word - 1].endswith("PER")
    if is_initials(before):  # "M." and "M.J." are initials, but "I" needs the tree's word for it
        is_dotted = "." in before and len(letters) < 3
        return is_dotted or (is_linked and (is_person or len(before) == 1))
    kind = kind_of(lower)
    if not (lower in WORDLIKE_FIRST_NAMES or kind == Kind.GIVEN | Kind.COMMON):
        is_short = len(before) == 2 and before.isupper() and not kind & Kind.COMMON  # "RJ"
        return is_linked and is_person and (is_short or _is_minor_name(before))
    if view.upos[word - 1] == "_":
        return before.istitle() and bool(view.beside(word, -2))
    return is_linked or is_person or view.label[word - 1] == "compound"


def _is_minor_name(form: str) -> bool:
    """Whether a proper name may be a first name, as "Coleman" may and "Moscow" may not."""
    entry = vocabulary().get(form.lower())
    if not (entry and entry.kind == Kind.PROPER and form.istitle()):
        return False
    return entry.cost >= RARE or form.lower() in census_names()


def _opens_report(view: View, word: int) -> bool:
    """Whether "Hope Okafor" or "Will Okafor" opens a statement, and no wish, question or slogan."""
    opener, verb = view.lower[word - 1], view.beside(word, 1)
    if view.lower[view.sentence(word)[-1]].startswith("?") or not verb:
        return False
    is_inflected = view.upos[word + 1] == "VERB" and verb != view.lemma[word + 1].lower()
    is_inflected &= not verb.endswith("ing")
    if opener != "hope":
        return is_inflected or verb in FINITE_AUXILIARIES
    # One hopes for what is to come, and seldom for what happened or for who someone is.
    if is_inflected:
        return verb in _REPORTING if verb.endswith("s") else verb not in _HOPED
    predicate = view.head[word + 1]
    if verb == "was" and view.label[word + 1] == "aux:pass":
        return True
    is_role = view.label[word + 1] == "cop" and is_person_noun(view.lower[predicate])
    is_known = view.lower[predicate] not in _OFFICES and "next" not in view.lower[word:predicate]
    return is_role and is_known and view.beside(word, 2) in ("a", "an", "my", "our")


def ends_double_surname(view: View, word: int) -> bool:
    """Whether a surname ends another person's, as in "Ana Reyes-Okafor"."""
    if view.beside(word, -1) != "-" or not view.touches_previous(word):
        return False
    first, other = view.form_beside(word, -3), view.form_beside(word, -2)
    is_pair = view.label[word] == "compound" or view.beside(word, 1) in INSTITUTIONS
    return first.istitle() and other.istitle() and is_given(first) and not is_pair


def opens_full_name(view: View, word: int) -> bool:
    """Whether a surname that is seldom a first name is one here: "Lewis Payne"."""
    after = view.form_beside(word, 1)
    if not (after.istitle() and view.ner[word] == "B-PER" and view.ner[word + 1] == "I-PER"):
        return False
    is_name = not kind_of(after.lower()) & Kind.COMMON and bare(after) not in INSTITUTIONS
    return is_name and bool(census_names().get(view.lower[word])) and view.label[word] != "compound"
