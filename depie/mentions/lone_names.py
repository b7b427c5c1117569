"""A first name alone, in a document that names its bearer or is about them."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from depie.mentions.lexicon import BEFORE_NAME, SLOGAN_WORDS
from depie.mentions.personal import Person, bare
from depie.mentions.view import Span, View

About = Sequence[Sequence[int]]  # for each document, the targets that it is about


def lone_first_names(
    view: View, spans: Sequence[Span], people: Sequence[Mapping[str, Person]], about: About | None
) -> Iterator[Span]:
    """Yield each "Amara" with no surname, where the document has no Amara but the target."""
    present = {(view.doc[span.word], span.target) for span in spans}
    present |= {(doc, target) for doc, own in enumerate(about or ()) for target in own}
    bearers: dict[tuple[int, str], dict[int, str]] = {}  # by document and first name: surnames
    for doc, target in sorted(present):
        for surname, person in people[target].items():
            for first in person.first:
                bearers.setdefault((doc, first), {})[target] = surname
    if not bearers:
        return
    taken = {(span.target, word) for span in spans for word in range(span.first, span.stop)}
    uses: dict[tuple[int, str], list[int]] = {}
    for word in np.flatnonzero(view.lowered.where({it for _, it in bearers}.__contains__)).tolist():
        uses.setdefault((view.doc[word], view.lower[word]), []).append(word)
    for key, words in uses.items():
        own = bearers.get(key, {})
        for target in own if len(set(own.values())) == 1 else ():
            free = [word for word in words if (target, word) not in taken]
            if not any(_has_surname(view, word) for word in free):
                alone = (word for word in free if _is_alone(view, word))
                yield from (Span(target, it, it, it + 1, it, view.lower[it]) for it in alone)


def _has_surname(view: View, word: int) -> bool:
    if not view.beside(word, 1):
        return False
    return view.label[word + 1].startswith("flat") or view.ner[word + 1].startswith("I-")


def _is_alone(view: View, word: int) -> bool:
    """Whether a word is a person's whole name, unlike in "Saint Amara Road" or "the Bill"."""
    if view.upos[word] != "PROPN" or view.ner[word][2:] not in ("", "PER"):
        return False
    if view.label[word].startswith(("flat", "compound")) or view.has_dependent(word, "det"):
        return False
    before = bare(view.beside(word, -1))
    is_longer = bool(before) and view.head[word - 1] == word and view.label[word - 1] == "compound"
    return not is_longer or before in BEFORE_NAME or before in SLOGAN_WORDS
