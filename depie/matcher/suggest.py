"""Write the pattern that joins a mention to a chosen word of its sentence."""

import json
import re
from collections.abc import Sequence
from itertools import pairwise

from depie.core.errors import UsageError
from depie.core.mentions import Mentions
from depie.core.parse import Parse
from depie.matcher.inventory import ENGLISH_SUBTYPES, RENAMED_LABELS, UNIVERSAL_LABELS
from depie.matcher.planner import TARGET

_NODE_NAMES = {"VERB": "verb", "NOUN": "noun", "PROPN": "name", "ADJ": "adjective", "ADV": "adverb"}
_BRACKETED = re.compile(r"([^\[\]]*)\[([^\[\]]*[^\[\]\s][^\[\]]*)\]([^\[\]]*)")


def unbracketed(text: str) -> tuple[str, range]:
    """Return a text without its one pair of brackets, and the characters that they held."""
    if not (parts := _BRACKETED.fullmatch(text)):
        raise UsageError(
            f"{text[:60]!r} is neither a file nor a sentence with one word in brackets. "
            'Write, for example, "Fauci blames the [delays]".'
        )
    return "".join(parts.groups()), range(len(parts[1]), len(parts[1]) + len(parts[2]))


def node_name(upos: str, taken: Sequence[str]) -> str:
    stem = _NODE_NAMES.get(upos, "word")
    names = (stem, *(f"{stem}{number}" for number in range(2, len(taken) + 3)))
    return next(name for name in names if name not in taken)


def arrow(label: str, downward: bool) -> str:
    """Spell an edge so that it loads, whichever tool's label it has."""
    label = RENAMED_LABELS.get(label, label)
    if label not in (*UNIVERSAL_LABELS, *ENGLISH_SUBTYPES):
        base = label.partition(":")[0]
        label = f"{base}:*" if base in UNIVERSAL_LABELS else "*"
    return f"-{label}->" if downward else f"<-{label}-"


def draft(parse: Parse, mentions: Mentions, chosen: range) -> str:
    """Return a pattern file, without examples, for the word at the `chosen` characters."""
    route = _shortest_route(parse, mentions, _head_of(parse, chosen))
    names = [TARGET]
    for word in route[1:]:
        names.append(node_name(parse.upos[word], names))
    chain = TARGET
    for (here, there), name in zip(pairwise(route), names[1:], strict=True):
        downward = bool(parse.head[there] == here)
        chain += f" {arrow(parse.deprel[there if downward else here], downward)} {name}"
    paths = [chain]
    between = dict(zip(names[1:-1], route[1:-1], strict=True))
    tests = {name: f"lemma: {yaml_scalar(_lemma(parse, word))}" for name, word in between.items()}
    tests |= {names[-1]: f"upos: {_tags(parse.upos[route[-1]])}"}
    for name, word in zip(names, route, strict=True):
        if (marker := _preposition(parse, word, route)) is not None:
            paths.append(f"{name} -case-> {name}_case")
            tests[f"{name}_case"] = f"form: {yaml_scalar(parse.form[marker].lower())}"
    verbs = [name for name, word in between.items() if parse.upos[word] == "VERB"]
    title = re.sub(r"\W", "", _lemma(parse, route[1])) if between else ""
    lines = [
        f"  - name: {title or 'suggested'}",
        f"    relation: {title.upper() or 'SUGGESTED'}",
        "    path:",
        *(f"      - {path}" for path in paths),
        "    where:",
        *(f"      {name}: {{{test}}}" for name, test in tests.items()),
        f'    term: "{{{names[-1]}}}"',
        *([f"    negation: [{', '.join([*verbs, names[-1]])}]"] if verbs else []),
    ]
    return "\n".join(["patterns:", *lines, ""])


def example_lines(fields: dict[str, str], expect: Sequence[str]) -> str:
    """Return the `examples` that end a draft."""
    pairs = [f"{key}: {yaml_scalar(value)}" for key, value in fields.items()]
    pairs.append(f"expect: [{', '.join(map(yaml_scalar, expect))}]")
    return "    examples:\n      - " + "\n        ".join(pairs) + "\n"


def yaml_scalar(text: str) -> str:
    if re.fullmatch(r"\w[\w ().'-]*(?<! )", text):
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in quoted)


def _tags(upos: str) -> str:
    return "[NOUN, PROPN]" if upos in ("NOUN", "PROPN") else upos


def _lemma(parse: Parse, word: int) -> str:
    return (parse.form[word] if parse.lemma[word] == "_" else parse.lemma[word]).lower()


def _head_of(parse: Parse, chosen: range) -> int:
    inside = ((parse.start < chosen.stop) & (parse.end > chosen.start)).nonzero()[0].tolist()
    if not inside:
        raise UsageError("The brackets hold no word. Put them around one.")
    return min(inside, key=lambda word: len(_ancestry(parse, word)))


def _ancestry(parse: Parse, word: int) -> list[int]:
    words = [word]
    while parse.head[words[-1]] >= 0:
        words.append(int(parse.head[words[-1]]))
    return words


def _shortest_route(parse: Parse, mentions: Mentions, goal: int) -> list[int]:
    down = _ancestry(parse, goal)
    routes = []
    for word, first, stop in zip(mentions.word, mentions.first, mentions.stop, strict=True):
        up = _ancestry(parse, int(word))
        if up[-1] == down[-1] and not first <= goal < stop:
            fork = next(each for each in up if each in down)
            routes.append(up[: up.index(fork)] + down[: down.index(fork) + 1][::-1])
    if not routes:
        raise UsageError(
            f"No path joins the target to {parse.form[goal]!r}. Bracket a word that is in the "
            "target's sentence, and outside its name."
        )
    return min(routes, key=len)


def _preposition(parse: Parse, word: int, route: list[int]) -> int | None:
    """Return the preposition on an edge of the route, which is half of that edge's meaning."""
    if parse.head[word] not in route:
        return None
    dependents = (parse.head == word).nonzero()[0].tolist()
    markers = (it for it in dependents if (parse.deprel[it], parse.upos[it]) == ("case", "ADP"))
    return next((marker for marker in markers if marker not in route), None)
