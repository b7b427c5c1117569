"""The phrases of a text that a pronoun could stand for, the other pronouns among them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace

import numpy as np

from depie.core.arrays import Indices, Mask
from depie.core.english import word_list
from depie.mentions.pronouns.phrases import NameWords, find_names
from depie.mentions.pronouns.sameness import first_alike, full_names, shared_traits
from depie.mentions.pronouns.syntax import Syntax, at
from depie.mentions.pronouns.words import (
    BEFORE_SURNAME,
    BY_FIRST_NAME,
    CERTAIN,
    GROUP,
    MAYBE_PERSON,
    PLACE,
    SOMEONE,
    THING,
    UNKNOWN,
    Bit,
    pronoun_bit,
    traits,
)

PROPER_NAME, AT_NAME, HASHTAG, NOUN, PLURAL, INDEFINITE, PRONOUN = range(7)  # a referent's kind

_ALSO_OTHER_WORDS = ("it", "u", "ur", "em", "ya")
_DEFINITE = ("the", "this", "that", "our")


@dataclass(frozen=True, slots=True, eq=False)
class TargetNames:
    """The names of targets in a parse, as the fields of their `Span`s."""

    word: Indices
    first: Indices
    matched: Indices
    target: Indices
    allowed: Indices  # the pronouns that the target may take, as bits
    is_stated: Mask  # they are known to be its own, which those of an entity are not

    @property
    def stated(self) -> Indices:
        return self.allowed * self.is_stated

    def take(self, rows: Mask) -> "TargetNames":
        return TargetNames(*(getattr(self, field.name)[rows] for field in fields(self)))

    def shifted(self, by: Indices) -> "TargetNames":
        return replace(self, word=self.word + by, first=self.first + by, matched=self.matched + by)


@dataclass(frozen=True, slots=True, eq=False)
class Referents:
    """One row for each phrase, in word order."""

    word: Indices  # its head
    first: Indices  # a name is words first:stop; any other phrase is only its head
    stop: Indices
    seat: Indices  # the word with its role in the clause: "mayor" in "the mayor, Okafor, spoke"
    kind: Indices
    nature: Indices  # THING to SOMEONE
    gender: Indices
    fits: Indices  # the pronouns that could stand for it, as bits
    wants: Indices  # the pronouns that its own antecedent must fit; 0 if it needs none
    entity: Indices  # the first referent of the document that is plainly the same
    full_name: Indices  # for "Amara" or "the mayor", an earlier "Mayor Amara Okafor"; or -1
    is_stand_in: Mask  # "this guy"
    is_called: Mask  # a name or handle that seems spoken to: "Mayor Okafor, one more question."
    of_named: Indices  # (len(named),) the referent of each name of a target


def pronouns_in(text: Syntax) -> Indices:
    """Return each word's pronoun, but 0 in "it rains", "Bo herself" and "you know,"."""
    bit = np.array([pronoun_bit(lower) for lower in text.lower.values], np.int64)[text.lower.codes]
    is_argument = text.is_labelled("obj", "iobj", "nsubj", "conj") | (text.preposition >= 0)
    stresses = text.is_reflexive & ~is_argument
    is_other_word = text.is_word(_ALSO_OTHER_WORDS) & ~text.is_tagged("PRON", "DET", "_")
    knows = text.is_word(("know",)) & at(text.is_word((",", "—")), text.next, False)
    is_filler = (bit == Bit.YOU) & at(knows, text.next, False)
    return bit * ~(is_filler | stresses | is_other_word | text.is_labelled("expl"))


def find_referents(text: Syntax, named: TargetNames, unfitting: Mapping[str, int]) -> Referents:
    """Return the names, nouns and pronouns, with what is known of each."""
    gender, nature = np.array([traits(form) for form in text.form.values]).T[:, text.form.codes]
    pronoun = pronouns_in(text)
    pronoun[named.word] = 0
    names = find_names(text, named.word, gender, nature, pronoun > 0)
    kind = _kinds(text, names, pronoun)
    nature = _natures(text, kind, nature)
    gender = np.where((kind == NOUN) & (abs(gender) == CERTAIN), gender, 0)
    gender[pronoun == Bit.HE], gender[pronoun == Bit.SHE] = -CERTAIN, CERTAIN
    is_name = kind <= HASHTAG
    gender[is_name], nature[is_name] = names.gender[is_name], names.nature[is_name]

    heads = names.head[named.word]
    stated = np.zeros(len(kind), np.int64)
    np.bitwise_or.at(stated, heads, _still_fitting(text, named))
    target = np.full(len(kind), -1)
    np.maximum.at(target, heads, np.where(named.stated > 0, named.target, -1))
    is_target = target >= 0
    gender[is_target] = BY_FIRST_NAME * np.array([0, -1, 1, 0])[stated[is_target] & Bit.PERSON]
    nature[is_target & (stated & Bit.PERSON > 0)] = SOMEONE
    is_body = is_target & is_name & (stated & (Bit.THEY | Bit.IT) > 0) & (stated & Bit.PERSON == 0)
    nature[is_body] = GROUP

    words = np.flatnonzero(kind <= PRONOUN)
    is_definite = (kind == NOUN) & (nature == SOMEONE) & ~is_target & _is_bare_definite(text)
    is_short = is_definite | (is_name & (names.stop - names.first == 1) & ~is_target)
    full_name = full_names(text, names, words, is_name[words], is_short[words])
    is_definite[words[full_name >= 0]] = False
    stop = np.where(is_name, names.stop, text.word + 1)[words]
    entity = first_alike(text, words, stop - 1, is_name[words], target[words], pronoun[words] > 0)
    entity = np.where(full_name >= 0, entity[full_name], entity)
    gender[words], nature[words] = shared_traits(
        entity, is_name[words] | (full_name >= 0), gender[words], nature[words]
    )
    barred = np.array([unfitting.get(lower, 0) for lower in text.lower.values], np.int64)
    barred = barred[text.lower.codes[names.stop - 1]] * is_name * (abs(gender) < BY_FIRST_NAME)
    fits = np.where(is_target, stated | Bit.YOU, _fits(text, kind, nature, gender) & ~barred)
    fits = np.where(kind == PRONOUN, pronoun, fits | Bit.THEY * text.has("conj"))
    is_stand_in = is_definite & text.is_word(word_list("pronouns", "stand_in"))
    is_stand_in &= at(text.is_word(("this",)), text.determiner, False)
    return Referents(
        word=words,
        first=np.where(is_name, names.first, text.word)[words],
        stop=stop,
        seat=np.where(is_name, names.seat, text.word)[words],
        kind=kind[words],
        nature=nature[words],
        gender=gender[words],
        fits=fits[words],
        wants=np.where(is_definite, fits & Bit.PERSON, pronoun)[words],
        entity=entity,
        full_name=full_name,
        is_stand_in=is_stand_in[words],
        is_called=((kind <= AT_NAME) & (nature >= UNKNOWN) & _is_set_off(text, names))[words],
        of_named=words.searchsorted(heads),
    )


def _kinds(text: Syntax, names: NameWords, pronoun: Indices) -> Indices:
    """Return each word's kind of referent, and a larger number if it is none."""
    describes = text.has("cop") | text.is_labelled("appos", "xcomp")
    describes |= text.is_labelled("conj") & at(describes, text.head, False)
    in_name = names.head != text.word
    in_name[names.seat[names.is_head]] = True
    is_part = text.is_labelled("compound", "flat", "nmod:desc", "amod", "fixed", "goeswith")
    is_untagged = text.is_tagged("_") & text.is_labelled("nsubj", "obj", "iobj", "obl", "nmod")
    is_noun = (text.is_tagged("NOUN") | is_untagged) & ~(describes | in_name | is_part)
    is_noun |= names.is_common
    sigil = text.form.map(lambda form: form[0])
    has_s = text.lower.where(
        lambda lower: lower.endswith("s") and lower[-2:] not in ("ss", "us", "is")
    )
    lemma_has_s = text.parse.lemma.take(is_noun).where(lambda lemma: lemma.endswith("s"))
    has_s[is_noun] &= ~lemma_has_s
    is_plural = has_s | text.is_word(word_list("pronouns", "several_people"))
    tests = {
        PRONOUN: pronoun > 0,
        PLURAL: is_noun & is_plural,
        NOUN: is_noun,
        AT_NAME: names.is_head & sigil.where("@".__eq__),
        HASHTAG: names.is_head & sigil.where("#".__eq__),
        PROPER_NAME: names.is_head,
        INDEFINITE: text.is_word(word_list("pronouns", "indefinite")) & ~describes,
    }
    return np.select(list(tests.values()), list(tests), PRONOUN + 1)


def _natures(text: Syntax, kind: Indices, nature: Indices) -> Indices:
    """Return what the nouns and pronouns name. A plural names what its singular does."""
    plurals = np.flatnonzero(kind == PLURAL)
    singulars = text.parse.lemma.take(plurals).distinct()
    nature = np.where(nature == UNKNOWN, THING, nature)
    nature[plurals] = np.array([traits(lemma)[1] for lemma in singulars.values])[singulars.codes]
    is_someone = (kind == INDEFINITE) | at(text.is_word(("who", "whom")), text.next, False)
    is_someone |= text.is_word(word_list("pronouns", "several_people"))
    return np.where(kind == PRONOUN, UNKNOWN, np.where(is_someone, SOMEONE, nature))


def _still_fitting(text: Syntax, named: TargetNames) -> Indices:
    """Return the stated pronouns of each name: "Jill Biden" is no "he", though "Biden" is."""
    before = text.form.take(named.first).distinct()
    gender = np.array([traits(form)[0] for form in before.values], np.int64)[before.codes]
    is_known = (abs(gender) >= BY_FIRST_NAME) & (named.first < named.matched)
    return named.stated & ~(np.where(gender > 0, Bit.HE, Bit.SHE) * is_known)


def _fits(text: Syntax, kind: Indices, nature: Indices, gender: Indices) -> Indices:
    """Return the pronouns that are not ruled out. The ranker judges how likely each is."""
    person = np.select(
        [gender >= BY_FIRST_NAME, gender <= -BY_FIRST_NAME], [Bit.SHE, Bit.HE], Bit.PERSON
    )
    is_name = kind <= HASHTAG
    is_plain = (kind == PROPER_NAME) & (text.determiner < 0)
    fits = person * ((nature >= UNKNOWN) | is_plain) * (kind != PLURAL)
    fits |= Bit.IT * (nature != SOMEONE) * (kind != PLURAL)
    fits |= Bit.THEY * ((kind == PLURAL) | (nature == GROUP) | (is_name & (nature != SOMEONE)))
    fits |= Bit.THEY * (~is_name & (nature == SOMEONE) & (gender == 0))
    is_called = text.is_labelled("vocative") | (nature >= MAYBE_PERSON) & (text.determiner < 0)
    return fits | Bit.YOU * ((is_name & (nature > PLACE)) | is_called)


def _is_set_off(text: Syntax, names: NameWords) -> Mask:
    """Return where a name is a vocative, or stands outside any clause between two marks.

    Parsers often make such a name the root, or an apposition of the noun before it. A title alone
    may be anyone's, and the handles that open a reply have rules of their own.
    """
    before, after = text.previous[names.first], text.next[names.stop - 1]
    opens = at(text.is_word(word_list("pronouns", "before_call")), before, True)
    is_mark = text.is_word(word_list("pronouns", "after_call"))
    is_loose = text.is_labelled("root", "parataxis", "discourse", "dep") & ~text.has("conj")
    is_last = ~at(text.is_word((",",)), after, False)
    is_loose |= text.is_labelled("appos") & (names.seat == text.word) & is_last
    is_set_off = text.is_labelled("vocative") | (is_loose & opens & at(is_mark, after, True))
    is_set_off |= (before < 0) & at(text.is_word(("you",)), after, False)
    return is_set_off & ~text.is_word(BEFORE_SURNAME)[names.stop - 1] & ~text.is_addressed


def _is_bare_definite(text: Syntax) -> Mask:
    """Return where a noun is as "the senator", someone known, and not "the senator who"."""
    is_narrowed = text.dependent(text.label.where("nmod".__eq__)) >= 0
    is_narrowed |= text.has("acl", "appos")
    return at(text.is_word(_DEFINITE), text.determiner, False) & ~is_narrowed
