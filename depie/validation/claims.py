"""What a coder reads: a text with its words marked, and a claim about it in plain words."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from depie.core.tables import MOODS
from depie.validation.populations import DOCUMENTS, EXTRACTIONS

BRACKETS = {"target": ("[[", "]]"), "term": ("{{", "}}")}
BEFORE, AFTER = 1_000, 300  # characters shown of a long text; a pronoun's name comes before it

# relation: the claim, and the claim when the term is negated. A target may be plural.
CLAIMS = {
    "IS_A": ('This describes {target}: "{term}".', 'This describes {target}: NOT "{term}".'),
    "HAS_A": ('This belongs to {target}: "{term}".', 'This does NOT belong to {target}: "{term}".'),
    "AS_AGENT": ('This is done by {target}: "{term}".', 'This is NOT done by {target}: "{term}".'),
    "AS_PATIENT": (
        'This is done to {target}: "{term}".',
        'This is NOT done to {target}: "{term}".',
    ),
    "AS_CONJUNCT": ('This is listed together with {target}: "{term}".',) * 2,
    "MODIFIES": ('The name of {target} describes "{term}", as in "the {target} {term}".',) * 2,
    "AS_TOPIC": ('The text speaks of "{term}" {target}.', 'The text denies "{term}" {target}.'),
}
OTHER_CLAIMS = (
    'For {target}, "{term}" is a case of {relation}.',
    'For {target}, NOT "{term}" is a case of {relation}.',
)
NOT_ASSERTED = (
    " (Not as a fact: it is asked, wished, foreseen, supposed or put in another's mouth.)"
)
WORD_FRAMES = {"AS_AGENT": "to {}", "AS_PATIENT": "others {} {}"}
MOST_WORDS_SHOWN = 10

INSTRUCTIONS = {
    EXTRACTIONS: (
        "Each item is a text and a claim about it. In the text, [[ ]] marks who is meant and "
        "{{ }} marks the word that the claim is about.",
        "Write right if the marked words say what the claim says: the right person, in the right "
        "role, with the right negation, and as a fact unless the claim says otherwise.",
        "Write wrong if any of that fails, and unsure only if you cannot tell.",
    ),
    DOCUMENTS: (
        "Each item is a whole text and a claim about it. A text may come several times, with a "
        "claim for each category.",
        "Write right if the text says something of that kind about that person, in any words. "
        "The words in the claim are only examples.",
        "Write wrong if it does not, or denies it, and unsure only if you cannot tell.",
    ),
}
ALWAYS = (
    "Judge what the text says, not whether it is true. Work alone, in your own copy of this file.",
    "Fill in the verdict column, and the note column if you like. You may sort whole rows.",
)


def marked_text(text: str, row: Mapping[Any, Any]) -> str:
    """Return a text, or the part of a long one, with the row's mention and term marked."""
    spans = {
        name: (int(start), int(end))
        for name in BRACKETS
        for start, end in [(row.get(f"{name}_start", -1), row.get(f"{name}_end", -1))]
        if pd.notna(start) and pd.notna(end) and 0 <= start < end <= len(text)
    }
    # At one offset, marks close before they open, and the shorter span lies inside the longer.
    marks = sorted(
        mark
        for order, (name, (start, end)) in enumerate(spans.items())
        for mark in [
            (start, 1, -end, order, BRACKETS[name][0]),
            (end, 0, -start, -order, BRACKETS[name][1]),
        ]
    )
    first = max(marks[0][0] - BEFORE, 0) if marks else 0
    last = marks[-1][0] + AFTER if marks else len(text)
    pieces, done = ["... " * (first > 0)], first
    for offset, *_, mark in marks:
        pieces += [text[done:offset], mark]
        done = offset
    return "".join([*pieces, text[done:last], " ..." * (last < len(text))])


def extraction_claim(row: Mapping[Any, Any]) -> str:
    term, relation = str(row["term"]), str(row["relation"])
    claim = CLAIMS.get(relation, OTHER_CLAIMS)[term.startswith("not_")].format(
        target=row["target"] if pd.notna(row["target"]) and row["target"] else "this text",
        relation=relation,
        term=term.removeprefix("not_"),
    )
    return claim + NOT_ASSERTED * (row.get("mood") in MOODS[1:])


def category_claim(
    target: str, category: str, examples: Iterable[tuple[str, str]], as_fact: bool
) -> str:
    """Return the claim that a text is in a category, whose `examples` are (relation, word)."""
    words = (WORD_FRAMES.get(relation, "{}").format(word, target) for relation, word in examples)
    listed = ", ".join(list(dict.fromkeys(words))[:MOST_WORDS_SHOWN])
    says = "states as a fact" if as_fact else "states, asks, wishes or reports"
    about = f" about {target}" if target else ""
    return f'The text {says} something of this kind{about}: "{category}" (such as: {listed}).'
