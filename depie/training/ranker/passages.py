"""More labelled documents, made by cutting, joining and filling in those that there are."""

import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from depie.mentions.lexicon import PRONOUNS
from depie.training.ranker.corpora import Annotated, Mention

ABSENT = "absent"  # the chain of someone whom a passage is about, and never speaks of

_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?]) +(?=[A-Z])")
_SIZES = (60, 150, 400)  # the least characters in a passage


def passages(document: Annotated, rng: Random, share: float) -> Iterator[Annotated]:
    """Yield a share of a text's passages, each about the bearer of one of its pronouns.

    Where all the pronouns' bearers are introduced in the passage, it may be about someone else.
    """
    for passage in _pieces(document, rng):
        pronouns = _pronouns(passage)
        if pronouns and rng.random() < share:
            chain = rng.choice(pronouns).chain
            is_closed = not any(_first(passage, pronoun.chain) == pronoun for pronoun in pronouns)
            about = ABSENT if is_closed and rng.random() < 0.5 else chain
            yield replace(
                passage, source="about", about=about, pronouns={about: passage.pronouns[chain]}
            )


def changes_of_topic(document: Annotated, rng: Random) -> Iterator[Annotated]:
    """Yield passages that introduce someone, each after one that ends on another "he" or "she".

    Biographies and novels keep to one person so long that they alone teach never to let go.
    """
    pieces = [(piece, _pronouns(piece)) for piece in _pieces(document, rng)]
    for second, pronouns in pieces:
        chain = pronouns[0].chain if pronouns else ""
        if document.pronouns.get(chain) not in ("he", "she") or not _first(second, chain).is_name:
            continue
        openings = [
            piece
            for piece, theirs in pieces
            if len(theirs) > 1
            and document.pronouns[theirs[-1].chain] == document.pronouns[chain]
            and all(mention.chain != chain for mention in piece.mentions)
        ]
        for first in rng.sample(openings, min(len(openings), 2)):
            mentions = first.mentions + _shifted(second.mentions, len(first.text) + 1)
            yield replace(
                first, source="joined", text=f"{first.text} {second.text}", mentions=mentions
            )


def without_handle(post: Annotated) -> Iterator[Annotated]:
    """Yield a reply without the handle that opens it, as one that is about that account."""
    name = post.mentions[0]
    if name.start == 0 and post.text.startswith("@"):
        yield replace(_cut(post, name.end + 1, len(post.text)), source="about", about=name.chain)


def with_every_name(document: Annotated) -> Annotated:
    """Return a text that marks each name once, with its repeats and its bare surname marked too.

    A search would find them all, and unmarked they would be taught as other people.
    """
    names = {m.chain: document.text[m.start : m.end] for m in document.mentions if m.is_name}
    mentions = list(document.mentions)
    for chain, name in names.items():
        others = " ".join(other for key, other in names.items() if key != chain).split()
        if (surname := name.split()[-1]) not in others:
            for found in re.finditer(rf"\b{re.escape(surname)}\b", document.text):
                if not any(m.start <= found.start() < m.end for m in mentions):
                    mentions.append(Mention(*found.span(), chain, True))
    return replace(document, mentions=mentions)


def _pieces(document: Annotated, rng: Random) -> Iterator[Annotated]:
    start, size = 0, rng.choice(_SIZES)
    for gap in _SENTENCE_END.finditer(document.text):
        if gap.start() - start >= size:
            yield _cut(document, start, gap.start())
            start, size = gap.end(), rng.choice(_SIZES)


def _pronouns(passage: Annotated) -> list[Mention]:
    """Return the third-person pronouns, in order."""
    return sorted(
        mention
        for mention in passage.mentions
        if PRONOUNS.get(passage.text[mention.start : mention.end].lower(), "")
        == passage.pronouns.get(mention.chain)
    )


def _first(passage: Annotated, chain: str) -> Mention:
    """Return a chain's first mention, or the name in it."""
    own = [mention for mention in passage.mentions if mention.chain == chain]
    return min(own, key=lambda mention: (mention.end, not mention.is_name))


def _cut(document: Annotated, start: int, end: int) -> Annotated:
    inside = [
        mention for mention in document.mentions if start <= mention.start and mention.end <= end
    ]
    return replace(document, text=document.text[start:end], mentions=_shifted(inside, -start))


def _shifted(mentions: list[Mention], by: int) -> list[Mention]:
    return [
        mention._replace(start=mention.start + by, end=mention.end + by) for mention in mentions
    ]
