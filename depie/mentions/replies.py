"""Tell an opening handle that says whom a post is to or from, from one that it speaks of."""

from depie.core.english import word_list
from depie.mentions.lexicon import FINITE_AUXILIARIES, POSSESSIVES
from depie.mentions.view import REACH, Span, View

_OUTSIDE_CLAUSE = ("vocative", "discourse", "dep", "list", "parataxis")
_SUBJECT_DROPPED = word_list("pronouns", "subject_dropped")
_SUBJECTS = word_list("pronouns", "subject_word")


def is_reply_handle(view: View, word: int) -> bool:
    """Whether a word is an opening handle, other than one that the text goes on to speak of."""
    if view.form[word][0] != "@" or not view.is_addressed[word]:
        return False
    is_followed = word + 1 < view.doc_bounds[view.doc[word] + 1] and view.is_addressed[word + 1]
    return bool(is_followed) or not _opens_clause(view, word)


def is_misattached(view: View, span: Span) -> bool:
    """Whether the tree makes a reply handle part of a clause, where it would give false rows."""
    if not is_reply_handle(view, span.word):
        return False
    if any(view.label[d] not in (*_OUTSIDE_CLAUSE, "punct") for d in view.dependents(span.word)):
        return True
    return view.label[span.word] not in (*_OUTSIDE_CLAUSE, "root")


def _opens_clause(view: View, handle: int) -> bool:
    """Whether the next words need a subject or owner: "is a hero", "'s plan", "and I agree"."""
    following = view.beside(handle, 1)
    if following in POSSESSIVES:
        return True
    if following in ("and", "&", ","):
        parts = [d for d in view.dependents(handle) if view.label[d] in ("conj", "appos")]
        return bool(parts) and view.label[handle].startswith("nsubj")
    for word in range(handle + 1, min(handle + REACH, view.sentence(handle).stop)):
        if view.upos[word] != "ADV":
            return _lacks_subject(view, word, handle)
    return False


def _lacks_subject(view: View, verb: int, handle: int) -> bool:
    lower = view.lower[verb]
    predicate = view.head[verb] if view.label[verb].startswith(("aux", "cop")) else verb
    if any(d != handle and "subj" in view.label[d] for d in view.dependents(predicate)):
        return False
    if _starts_afresh(view, handle):
        return False
    if lower in FINITE_AUXILIARIES:
        after = view.beside(verb, 2 if view.beside(verb, 1) in ("n't", "n’t", "nt") else 1)
        return after not in _SUBJECTS or view.upos[verb] == "VERB"
    if view.upos[verb] not in ("VERB", "_") or lower in _SUBJECT_DROPPED or lower.endswith("ing"):
        return False
    lemma = view.lemma[verb].lower()
    return lower.endswith(("s", "ed")) if lemma == "_" else lower != lemma


def _starts_afresh(view: View, handle: int) -> bool:
    """Whether a capital opens a sentence after the handle: "@Okafor Waited two hours"."""
    first, *rest = view.form[handle + 1 : min(handle + REACH, view.sentence(handle).stop)]
    return first.istitle() and not all(word[0].isupper() for word in rest if len(word) > 3)
