"""Crossing arcs, by pseudo-projective lifting (Nivre and Nilsson 2005, their Head scheme).

The transitions build no crossing arc. In training, such a word hangs from an ancestor instead, and
its label names its real head's: `acl^obj`. After parsing, it goes back down to such a word.
"""

import numpy as np

from depie.core.arrays import Coded, Indices

LIFTED = "^"


def lift(head: Indices, deprel: Coded, sent_bounds: Indices) -> tuple[Indices, Coded]:
    """Return trees with no crossing arc, and their marked labels."""
    lifted, codes, labels = head.copy(), deprel.codes.astype(np.int32), list(deprel.values)
    for sentence in np.unique(sent_bounds.searchsorted(_gapped(head), "right") - 1).tolist():
        first, stop = sent_bounds[sentence : sentence + 2]
        local = _projective(np.maximum(head[first:stop] - first, -1).tolist())
        lifted[first:stop] = [-1 if parent < 0 else parent + first for parent in local]
    for word in np.flatnonzero(lifted != head).tolist():
        codes[word] = len(labels)
        labels.append(f"{deprel[word]}{LIFTED}{_universal(deprel[head[word]])}")
    return lifted, Coded(codes, labels).distinct()


def lower(head: Indices, deprel: Coded, sent_bounds: Indices) -> None:
    """Hang each marked word from the nearest word below its head that has the label named."""
    for word in deprel.where(lambda label: LIFTED in label).nonzero()[0].tolist():
        sentence = sent_bounds.searchsorted(word, "right")
        first, stop = sent_bounds[sentence - 1 : sentence + 1].tolist()
        wanted = deprel[word].partition(LIFTED)[2]
        children: dict[int, list[int]] = {}
        for child, parent in enumerate(head[first:stop].tolist(), first):
            if child != word:
                children.setdefault(parent, []).append(child)
        level = children.get(int(head[word]), [])
        while level:
            # Staying on one side keeps labels such as conj pointing the way that UD requires.
            found = [
                other
                for other in level
                if _universal(deprel[other]) == wanted and (other < word) == (head[word] < word)
            ]
            if found:
                head[word] = min((abs(other - word), other) for other in found)[1]
                break
            level = [child for parent in level for child in children.get(parent, [])]


def unmarked(label: str) -> str:
    return label.partition(LIFTED)[0]


def _universal(label: str) -> str:
    return unmarked(label).partition(":")[0]


def _gapped(head: Indices) -> Indices:
    """Return the words whose subtree skips a word: there are some just when arcs cross."""
    words: Indices = np.arange(len(head))
    first, last, size = words.copy(), words.copy(), np.ones(len(head), np.int64)
    above = head
    while len(words):
        words, above = words[above >= 0], above[above >= 0]
        np.minimum.at(first, above, words)
        np.maximum.at(last, above, words)
        np.add.at(size, above, 1)
        above = head[above]
    return np.flatnonzero(last - first + 1 != size)


def _projective(head: list[int]) -> list[int]:
    """Lift the shortest crossing arc of one tree by one level, until none is left."""

    def dominates(ancestor: int, word: int) -> bool:
        while word >= 0 and word != ancestor:
            word = head[word]
        return word == ancestor

    while crossing := [
        (abs(parent - word), word)
        for word, parent in enumerate(head)
        if not all(dominates(parent, w) for w in range(min(word, parent) + 1, max(word, parent)))
    ]:
        word = min(crossing)[1]
        head[word] = head[head[word]]
    return head
