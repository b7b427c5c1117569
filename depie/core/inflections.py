"""The forms of an English lemma, by which targets and codebooks match words as written."""

import re
from functools import cache

from depie.core.english import word_list

WORDS = "inflections"
_SHORT_END = re.compile(r"(?:^|[^aeiou]|qu)[aeiou][bdfgklmnprstvz]$")
_ONE_SYLLABLE = re.compile(r"(?:qu|[^aeiou])*[aeiou][^aeiou]")


def inflections(lemma: str, kind: str) -> list[str]:
    """Return the other forms of a noun, verb or adjective. Some may be no words, which is harmless.

    In a term of several words the first one inflects ("gave up"), or the last of a noun.
    """
    words = lemma.split(" ")
    places = {0, len(words) - 1} if kind == "noun" else {0}
    return [
        " ".join([*words[:at], form, *words[at + 1 :]])
        for at in sorted(places)
        for form in _forms(words[at], kind)
    ]


def plurals(noun: str) -> list[str]:
    """Return a noun's possible plurals. One that ends in an irregular noun may inflect as that."""
    irregular = [
        noun.removesuffix(lemma) + form
        for lemma, forms in _irregular("noun").items()
        if noun.endswith(lemma)
        for form in forms
    ]
    return list(dict.fromkeys([*_with_s(noun), *irregular]))


def lemmas(word: str, kind: str) -> list[str]:
    """Return all that a word could be one of the `inflections` of. Most are no words."""
    guesses = {word[:-cut] + end for cut in range(1, 5) for end in ("", "e", "y", "ie")}
    guesses.update(
        word[:at] + lemma for at in range(len(word)) if (lemma := irregular_lemma(word[at:], kind))
    )
    return [guess for guess in sorted(guesses) if len(guess) > 1 and word in _forms(guess, kind)]


def singulars(noun: str) -> list[str]:
    return [guess for guess in lemmas(noun, "noun") if len(guess) > 2]


def irregular_lemma(word: str, kind: str) -> str | None:
    return _by_form(kind).get(word)


def regularised(word: str) -> list[str]:
    """Return the irregular verbs to which a word adds -ed all the same: "slayed", "casted"."""
    stems = {word[:-cut] + end for cut in (2, 3) for end in ("", "e", "y")}
    return [it for it in sorted(stems) if it in _irregular("verb") and word in _suffixed(it, "ed")]


def _forms(word: str, kind: str) -> list[str]:
    irregular = _irregular(kind).get(word)
    if kind == "verb":
        past = [*_suffixed(word, "ed"), *_prefixed(word)] if irregular is None else irregular
        return [*_with_s(word), *_suffixed(word, "ing"), *past]
    if kind == "noun":
        return plurals(word)
    if kind == "adj":
        return irregular or [*_suffixed(word, "er"), *_suffixed(word, "est")]
    return []


def _with_s(word: str) -> list[str]:
    """Return the spellings with -s, which may be two: "monarchs" or "churches", "Kennedys"."""
    forms = [f"{word}s"] if re.search("[a-rt-z]$", word) else []
    if re.search("[^aeiou]y$", word):
        return [f"{word[:-1]}ies", *forms]
    return [*forms, f"{word}es"] if word.endswith(("s", "x", "z", "ch", "sh", "o")) else forms


def _suffixed(word: str, suffix: str) -> list[str]:
    """Return the spellings of a word with a suffix that starts with a vowel."""
    if suffix == "ing" and word.endswith("ie"):
        return [f"{word[:-2]}ying"]
    if word.endswith("e"):
        keeps_e = suffix == "ing" and word.endswith(("ee", "oe", "ye"))
        return [(word if keeps_e else word[:-1]) + suffix]
    if suffix != "ing" and re.search(r"[^aeiou]y$", word):
        return [f"{word[:-1]}i{suffix}"]
    if word.endswith("ic"):
        return [f"{word}k{suffix}"]
    if not _SHORT_END.search(word):
        return [word + suffix]
    # One syllable always doubles, so that "scared" is no form of `scar`. More depend on the stress.
    doubled = word + word[-1] + suffix
    return [doubled] if _ONE_SYLLABLE.fullmatch(word) else [doubled, word + suffix]


def _prefixed(verb: str) -> list[str]:
    return [
        prefix + form
        for prefix in word_list(WORDS, "verb_prefix")
        if verb.startswith(prefix)
        for form in _irregular("verb").get(verb.removeprefix(prefix), ())
    ]


@cache
def _irregular(kind: str) -> dict[str, list[str]]:
    items = word_list(WORDS, kind) if kind in ("noun", "verb", "adj") else ()
    return {lemma: forms for lemma, *forms in map(str.split, items)}


@cache
def _by_form(kind: str) -> dict[str, str]:
    return {form: lemma for lemma, forms in _irregular(kind).items() for form in forms}
