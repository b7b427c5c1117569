"""The CoNLL 2018 scores of a parse against gold trees, and the F1 of its entities."""

from dataclasses import replace

import numpy as np

from depie.core.arrays import Coded, Indices, Mask
from depie.core.parse import Parse, Words
from depie.training.alignment import Letters, align, check_same_text, lay_out

# The labels that CLAS counts: all of UD's but `punct` and those of function words.
CONTENT_LABELS = frozenset(
    """acl advcl advmod amod appos ccomp compound conj csubj dep discourse dislocated expl fixed
    flat goeswith iobj list nmod nsubj nummod obj obl orphan parataxis reparandum root vocative
    xcomp""".split()  # noqa: SIM905
)


def score(
    gold: Parse,
    system: Parse,
    gold_tokens: Indices | None = None,
    system_tokens: Indices | None = None,
) -> dict[str, float]:
    """Return F1 percentages for two parses of one text, however each cuts it.

    `gold_tokens` and `system_tokens` are the bounds, in words, of the tokens of a file with
    multiword-token lines. Label subtypes are ignored. Lemmas and Entities are left out where gold
    has none.
    """
    ours, theirs = lay_out(gold, gold_tokens), lay_out(system, system_tokens)
    partner = align(ours, theirs)
    s = np.flatnonzero(partner >= 0)
    g = partner[s]
    gold_label, system_label = (side.deprel.map(_universal) for side in (gold, system))
    head = system.head[s]
    attached = np.where(
        head < 0, gold.head[g] < 0, (partner[head] == gold.head[g]) & (partner[head] >= 0)
    )
    labelled = attached & _same(gold_label.take(g), system_label.take(s))
    no_lemma = gold.lemma.where("_".__eq__)
    right = {
        "Words": np.ones(len(s), bool),
        "UPOS": _same(gold.upos.take(g), system.upos.take(s)),
        "Lemmas": no_lemma[g] | _same(gold.lemma.take(g), system.lemma.take(s)),
        "UAS": attached,
        "LAS": labelled,
    }
    if no_lemma.all():
        del right["Lemmas"]
    content = [label.where(CONTENT_LABELS.__contains__) for label in (gold_label, system_label)]
    scores = {
        "Tokens": set_f1(_spans(ours, ours.token_bounds), _spans(theirs, theirs.token_bounds)),
        "Sentences": set_f1(_spans(ours, gold.sent_bounds), _spans(theirs, system.sent_bounds)),
        **{name: f1(hits.sum(), gold.n_words, system.n_words) for name, hits in right.items()},
        "CLAS": f1((labelled & content[0][g]).sum(), content[0].sum(), content[1].sum()),
    }
    if not gold.ner.where("_".__eq__).all():
        scores["Entities"] = entity_f1(gold, gold.ner, system)
    return scores


def entity_f1(gold: Words, tags: Coded, system: Parse) -> float:
    """Return the F1 of a parse's entities against those that `tags` mark on the gold words."""
    return tagged_span_f1(gold, tags, system, system.ner)


def tagged_span_f1(gold: Words, gold_tags: Coded, system: Words, system_tags: Coded) -> float:
    """Return the F1 of entities with the right type and span. MISC counts only if gold has any."""
    ours, theirs = lay_out(gold), lay_out(system)
    check_same_text(ours, theirs)
    wanted = _entities(ours, gold.doc_bounds, gold_tags)
    found = _entities(theirs, system.doc_bounds, system_tags)
    if not any(kind == "MISC" for *_, kind in wanted):
        found = {entity for entity in found if entity[2] != "MISC"}
    return set_f1(wanted, found)


def one_root(parse: Parse) -> Parse:
    """Make each document one sentence: its later roots hang from its first, as `parataxis`."""
    roots = np.flatnonzero(parse.head < 0)
    first = roots[roots.searchsorted(parse.doc_bounds[parse.doc_of_word()[roots]])]
    later = roots != first
    head, labels = parse.head.copy(), parse.deprel.codes.astype(np.int32)
    head[roots[later]] = first[later]
    labels[roots[later]] = len(parse.deprel.values)
    deprel = Coded(labels, [*parse.deprel.values, "parataxis"])
    return replace(parse, head=head, deprel=deprel, sent_bounds=np.unique(parse.doc_bounds))


def f1(n_right: int, n_gold: int, n_system: int) -> float:
    """Return F1 as a percentage; 0 when there is nothing on either side."""
    return 200 * int(n_right) / max(int(n_gold + n_system), 1)


def set_f1(gold: set, system: set) -> float:
    return f1(len(gold & system), len(gold), len(system))


def _universal(label: str) -> str:
    return label.partition(":")[0]


def _same(a: Coded, b: Coded) -> Mask:
    codes = Coded.concat([a, b]).codes
    return codes[: len(a)] == codes[len(a) :]


def _spans(layout: Letters, bounds: Indices) -> set[tuple[int, int]]:
    start, end = layout.start[bounds[:-1]], layout.end[bounds[1:] - 1]
    return set(zip(start.tolist(), end.tolist(), strict=True))


def _entities(layout: Letters, doc_bounds: Indices, tags: Coded) -> set[tuple[int, int, str]]:
    """Return each entity's start, end and type. An I- tag that continues nothing starts one."""
    kind = tags.map(lambda tag: tag[2:]).distinct()
    inside = kind.where(bool)
    continues = np.zeros(len(tags) + 1, bool)
    continues[1:-1] = tags.where(lambda tag: tag[0] == "I")[1:] & (np.diff(kind.codes) == 0)
    continues[doc_bounds] = False
    first, last = inside & ~continues[:-1], inside & ~continues[1:]
    columns = layout.start[first], layout.end[last], kind.take(first)
    return set(zip(*(column.tolist() for column in columns), strict=True))
