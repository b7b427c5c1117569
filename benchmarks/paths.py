"""The paper's relations as paths, and their translation for each matcher.

A path is written as in depie's patterns. A node's name gives its parts of speech.
"""

import json
import re
from typing import Any

UPOS = {
    "noun": ["NOUN"],
    "adj": ["ADJ"],
    "verb": ["VERB"],
    "nominal": ["NOUN", "PROPN", "PRON"],
    "copula": ["AUX"],
    "preposition": ["ADP"],
}
TARGET_TAG = "TARGET"  # marks the heads of mentions in spaCy's `tag` attribute

UD_PATHS = {
    "IS_A": [
        "target <-nsubj- noun",
        "target -nsubj-> noun",
        "target <-nsubj- adj",
        "target <-appos- noun",
        "target -appos-> noun",
        "target -compound|nmod:desc-> noun",
        "target -amod-> adj",
        "target <-nsubj- noun -amod-> adj",
        "target -nsubj-> noun -amod-> adj",
        "target <-appos- noun -amod-> adj",
        "target -appos-> noun -amod-> adj",
    ],
    "HAS_A": ["target <-nmod:poss- noun"],
    "AS_AGENT": ["target <-nsubj- verb", "target <-obl:agent- verb"],
    "AS_PATIENT": ["target <-obj|nsubj:pass- verb", "target <-obl- verb"],
    "AS_CONJUNCT": ["target -conj-> nominal", "target <-conj- nominal"],
}

# The same relations in the trees of en_core_web_sm, where copulas and prepositions are heads.
SPACY_PATHS = {
    "IS_A": [
        "target <-nsubj- copula -attr-> noun",
        "target <-attr- copula -nsubj-> noun",
        "target <-nsubj- copula -acomp-> adj",
        "target <-appos- noun",
        "target -appos-> noun",
        "target -compound-> nominal",
        "target -amod-> adj",
        "target <-nsubj- copula -attr-> noun -amod-> adj",
        "target <-appos- noun -amod-> adj",
        "target -appos-> noun -amod-> adj",
    ],
    "HAS_A": ["target <-poss- noun"],
    "AS_AGENT": ["target <-nsubj- verb", "target <-pobj- preposition <-agent- verb"],
    "AS_PATIENT": ["target <-dobj|nsubjpass- verb", "target <-pobj- preposition <-prep- verb"],
    "AS_CONJUNCT": ["target -conj-> nominal", "target <-conj- nominal"],
}


def depie_patterns(paths: dict[str, list[str]]) -> str:
    """Return a pattern file. JSON is YAML."""
    patterns = [
        {
            "name": f"{relation.lower()}_{number}",
            "relation": relation,
            "path": [path],
            "distribute": False,  # DependencyMatcher does not share relations among conjuncts
            "where": {node: {"upos": UPOS[node]} for node in path.split()[2::2]},
        }
        for relation, own in paths.items()
        for number, path in enumerate(own)
    ]
    return json.dumps({"patterns": patterns}, indent=1)


def spacy_pattern(path: str) -> list[dict[str, Any]]:
    """Return a pattern for `DependencyMatcher`, whose last node is the term."""
    parts = path.split()
    nodes: list[dict[str, Any]] = [{"RIGHT_ID": "target", "RIGHT_ATTRS": {"TAG": TARGET_TAG}}]
    for edge, name in zip(parts[1::2], parts[2::2], strict=True):
        last, upward = nodes[-1], edge.startswith("<")
        node = {
            "LEFT_ID": last["RIGHT_ID"],
            "REL_OP": "<" if upward else ">",
            "RIGHT_ID": name,
            "RIGHT_ATTRS": {"POS": _one_of(UPOS[name])},
        }
        child = last if upward else node
        child["RIGHT_ATTRS"]["DEP"] = _one_of(re.findall(r"[\w:]+", edge))
        nodes.append(node)
    return nodes


def _one_of(values: list[str]) -> object:
    """spaCy tests a plain value in C, and a list in Python."""
    return values[0] if len(values) == 1 else {"IN": values}
