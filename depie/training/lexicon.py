"""Learning the lemma lexicon and its suffix rules."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from os.path import commonprefix

import numpy as np

from depie.core.arrays import Indices
from depie.core.inflections import lemmas
from depie.core.parse import Parse
from depie.core.vocabulary import vocabulary
from depie.parser.lemmas import LONGEST_ENDING, Guesses, Lemmatizer, key
from depie.parser.spelling import plain

_INFLECTING = {"NOUN", "PROPN", "VERB", "ADJ", "ADV"}


def analyses(parse: Parse) -> tuple[list[tuple[str, str, str]], Indices]:
    """Return each distinct form, UPOS and lemma, and which of them each word has."""
    columns = parse.form, parse.upos, parse.lemma
    sizes = [len(column.values) for column in columns]
    keys = np.ravel_multi_index([column.codes for column in columns], sizes)
    _, first, codes = np.unique(keys, return_index=True, return_inverse=True)
    return list(zip(*(column.take(first).tolist() for column in columns), strict=True)), codes


def learn_lexicon(gold: Sequence[Parse], labelled: Sequence[Parse]) -> Lemmatizer:
    """Learn from `gold`. Model-labelled text only adds the words that it uses uninflected."""
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    known: Counter[str] = Counter()
    for form, upos, lemma, count in _counted(gold):
        seen[form, upos][lemma] += count
        known[key(lemma, upos)] += count * (upos in _INFLECTING and lemma.isalpha())
    bare: Counter[str] = Counter()
    for form, upos, lemma, count in _counted(labelled):
        bare[key(form, upos)] += count * (form == lemma and upos in ("NOUN", "VERB", "ADJ"))
    known.update({word: count // 3 for word, count in bare.items() if word[0].isalpha()})

    readings, settled = {}, {}
    for (form, upos), counts in seen.items():
        if others := [lemma for lemma, _ in counts.most_common() if lemma != form]:
            readings[key(form, upos)] = others[:2]
        # Each treebank is counted twice, so this is three sightings.
        if len(counts) == 1 and counts.total() >= 6:
            settled[key(form, upos)] = next(iter(counts))
    guesses = Guesses(_rules(readings), {w: min(n, 10) for w, n in (+known).items()})
    return Lemmatizer(readings, settled, guesses.to_json())


def without_slips(lexicon: Lemmatizer) -> Lemmatizer:
    """Drop the lemmas that come from a writer's or a labeller's slip: `learn` for "leaned"."""
    readings = {entry: _sound(entry, given) for entry, given in lexicon.readings.items()}
    slips = {
        key(lemma, entry.rpartition(" ")[2])
        for entry, given in lexicon.readings.items()
        for lemma in given
        if lemma not in readings[entry] and lemma not in vocabulary()
    }
    known = {entry: count for entry, count in lexicon.guesses.known.items() if entry not in slips}
    return Lemmatizer(
        readings={entry: kept for entry, kept in readings.items() if kept},
        settled={entry: it for entry, it in lexicon.settled.items() if _sound(entry, [it])},
        guesses_json=lexicon.guesses._replace(known=known).to_json(),
    )


def _sound(entry: str, given: list[str]) -> list[str]:
    """Return the lemmas that spelling allows, or else those that are words."""
    form, _, upos = entry.rpartition(" ")
    if upos not in ("NOUN", "VERB") or not all(map(str.isalpha, given)) or form in given:
        return given
    words = vocabulary()
    allowed = [lemma for lemma in lemmas(form, upos.lower()) if lemma in words]
    if not allowed:
        return given
    return [it for it in given if it in allowed] or [it for it in given if it in words]


def _counted(parses: Sequence[Parse]) -> Iterator[tuple[str, str, str, int]]:
    for parse in parses:
        distinct, codes = analyses(parse)
        for (form, upos, lemma), count in zip(distinct, np.bincount(codes).tolist(), strict=True):
            if lemma != "_":
                yield plain(form).lower(), upos, plain(lemma).lower(), count


def _rules(readings: dict[str, list[str]]) -> dict[str, list[tuple[int, str, float]]]:
    """File each change of ending that several words share under those words' endings."""
    changes = []
    for entry, (lemma, *_) in readings.items():
        form, _, upos = entry.rpartition(" ")
        stem = len(commonprefix([form, lemma]))  # noqa: RUF071
        if upos in _INFLECTING and 1 < stem < len(form) and form.isalpha():
            changes.append((form, upos, len(form) - stem, lemma[stem:]))
    # Typing errors and irregular words are changes that few other words have.
    shared = Counter((upos, form[-min(cut, 2) :], cut, added) for form, upos, cut, added in changes)
    rules: dict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
    for form, upos, cut, added in changes:
        if shared[upos, form[-min(cut, 2) :], cut, added] >= 4:
            doubled = form[-cut] == form[-cut - 1]  # "ring" is cut from "stirring", not "wavering"
            for size in range(cut + doubled, min(LONGEST_ENDING, len(form)) + 1):
                rules[key(form[-size:], upos)][cut, added] += 1
    return {
        ending: [(*rule, round(n / (counts.total() + 1), 3)) for rule, n in counts.items()]
        for ending, counts in rules.items()
    }
