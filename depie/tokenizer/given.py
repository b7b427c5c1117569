"""Find the offsets of words that came with their document."""

from collections.abc import Sequence
from typing import NamedTuple


class Placed(NamedTuple):
    text: str
    forms: list[str]
    starts: list[int]


def place_tokens(text: str, tokens: Sequence[str]) -> Placed:
    """Find the tokens in the text, in order. The text may hold more than they do.

    Tokens that are not the text's own characters (lower-cased, say) have no offsets in it, so
    they become the text, with a space between them. Blank tokens are dropped.
    """
    forms = [form for token in tokens if (form := token.strip())]
    starts, at = [], 0
    for form in forms:
        start = text.find(form, at)
        if start < 0:
            return place_tokens(" ".join(forms), forms)
        starts.append(start)
        at = start + len(form)
    return Placed(text, forms, starts)
