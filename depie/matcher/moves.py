"""Ways to go from many words at once to the words at the other end of an edge."""

from collections.abc import Sequence

import numpy as np

from depie.core.arrays import Indices, Mask, ranges
from depie.core.parse import Parse
from depie.matcher.graph import MAX_MATCHES, NOTHING, Graph
from depie.matcher.lexicon import Need, WordSet, needs_of_any

MAX_LATER_SENTENCES = 15  # so that time stays in line with a long document's length

Hops = tuple[Indices, Indices]  # (row of the word started from, word reached)
NO_HOPS: Hops = NOTHING, NOTHING


class Move:
    """An edge of a path, compiled to run in one direction."""

    needs: tuple[Need, ...] = ()  # a batch without a word from each of these has no pair
    cost = 1  # the steps that one use may take, through all the links and classes within
    may_stay = False  # a word may reach itself
    labels: WordSet | None = None  # of a single edge of the tree

    def apply(self, graph: Graph, words: Indices) -> Hops:
        raise NotImplementedError


def merged(graph: Graph, parts: Sequence[Hops]) -> Hops:
    """Return the pairs of all the parts, none of which is empty."""
    if len(parts) < 2:
        return parts[0] if parts else NO_HOPS
    rows, reached = map(np.concatenate, zip(*parts, strict=True))
    graph.check_room(reached)
    return rows, reached


class Up(Move):
    """To the head, when attached by one of `labels`."""

    labels: WordSet

    def __init__(self, labels: WordSet) -> None:
        self.labels = labels
        self.needs = (labels,)
        self.may_be_root = labels.covers("root")

    def apply(self, graph: Graph, words: Indices) -> Hops:
        if graph.present.isdisjoint(self.labels.numbers):
            return NO_HOPS
        attached = graph.among(self.labels, words)
        if self.may_be_root:
            attached &= graph.head[words] >= 0
        rows = attached.nonzero()[0]
        return (rows, graph.head.take(words.take(rows))) if len(rows) else NO_HOPS


class Down(Move):
    """To each dependent that is attached by one of `labels`."""

    labels: WordSet

    def __init__(self, labels: WordSet) -> None:
        self.labels = labels
        self.needs = (labels,)

    def apply(self, graph: Graph, words: Indices) -> Hops:
        if graph.present.isdisjoint(self.labels.numbers):
            return NO_HOPS
        rows = graph.heads_any(self.labels, words).nonzero()[0]
        if not len(rows):
            return NO_HOPS
        bounds, dependents, labels = graph.dependents
        words = words.take(rows)
        stops = bounds[1:].take(words)
        counts = stops - bounds.take(words)
        edges = (stops - np.add.accumulate(counts)).repeat(counts)
        edges += graph.count(len(edges))
        kept = self.labels.has(labels.take(edges)).nonzero()[0]
        graph.check_room(reached := dependents.take(edges.take(kept)))
        # Each row has at least one, and most often no more.
        return (rows if len(kept) == len(rows) else rows.repeat(counts).take(kept)), reached


class Beside(Move):
    """To the sentence's next or previous word; if `touching`, only with no space between."""

    def __init__(self, forward: bool, touching: bool) -> None:
        self.forward = forward
        self.touching = touching

    def apply(self, graph: Graph, words: Indices) -> Hops:
        later = words + 1 if self.forward else words
        rows = (~graph.opens_sentence.take(later)).nonzero()[0]
        later = later.take(rows)
        if self.touching:
            kept = (graph.parse.start.take(later) == graph.parse.end.take(later - 1)).nonzero()[0]
            rows, later = rows.take(kept), later.take(kept)
        return rows, later if self.forward else later - 1


class BesideMention(Move):
    """To the word just after or before the mention that a word heads, or else the word itself."""

    def __init__(self, forward: bool) -> None:
        self.forward = forward
        self.step = Beside(forward, False)

    def apply(self, graph: Graph, words: Indices) -> Hops:
        if graph.has_long_mentions:
            reach = graph.mention_reach[int(self.forward)].take(words)
            words = words + reach if self.forward else words - reach
        return self.step.apply(graph, words)


class EntityEnd(Move):
    """To the last or first word of the named entity that a word is in, or else to itself."""

    may_stay = True

    def __init__(self, last: bool) -> None:
        self.last = last

    def apply(self, graph: Graph, words: Indices) -> Hops:
        bounds = graph.entity_bounds
        after = bounds.searchsorted(words, "right")
        return graph.count(len(words)), bounds[after] - 1 if self.last else bounds[after - 1]


class LaterInReply(Move):
    """To the roots of the next few sentences, in a document that is a reply."""

    def apply(self, graph: Graph, words: Indices) -> Hops:
        parse, docs = graph.parse, graph.doc_of.take(words)
        first = graph.sentence_of(words) + 1
        stop = parse.sent_bounds.searchsorted(parse.doc_bounds.take(docs + 1))
        counts = np.minimum(stop - first, MAX_LATER_SENTENCES) * is_reply(parse, docs)
        roots = (graph.head < 0).nonzero()[0]
        return graph.count(len(words)).repeat(counts), roots.take(ranges(first, counts))


def is_reply(parse: Parse, docs: Indices) -> Mask:
    """Return which of these documents open with a handle. None of them may be empty."""
    forms = parse.form.take(parse.doc_bounds.take(docs)).tolist()
    return np.array([form.startswith("@") for form in forms], bool)


class Either(Move):
    """Along any one of `moves`."""

    def __init__(self, *moves: Move) -> None:
        self.moves = moves
        self.cost = sum(move.cost for move in moves)
        self.needs = needs_of_any([move.needs for move in moves])
        self.may_stay = any(move.may_stay for move in moves)

    def apply(self, graph: Graph, words: Indices) -> Hops:
        parts = [graph.once(move, move.apply, words) for move in self.moves]
        return merged(graph, [part for part in parts if len(part[0])])


class Chain(Move):
    """Along `first`, and from there along `second`."""

    def __init__(self, first: Move, second: Move) -> None:
        self.first = first
        self.second = second
        self.cost = first.cost + second.cost
        self.needs = first.needs + second.needs
        self.may_stay = first.may_stay and second.may_stay

    def apply(self, graph: Graph, words: Indices) -> Hops:
        rows, middle = graph.once(self.first, self.first.apply, words)
        if not len(rows):
            return NO_HOPS
        inner, reached = graph.once(self.second, self.second.apply, middle)
        return rows.take(inner), reached


class Repeat(Move):
    """Along `move`, from `least` to `most` times over. With no `most`, it must come to an end."""

    def __init__(self, move: Move, least: int, most: int | None) -> None:
        self.move = move
        self.least = least
        self.most = most
        self.cost = move.cost * (most or 1)
        self.needs = move.needs if least else ()
        self.may_stay = move.may_stay or not least

    def apply(self, graph: Graph, words: Indices) -> Hops:
        rows: Indices = graph.count(len(words))
        levels = [(rows, words)]
        total, next_check = 0, MAX_MATCHES
        while len(levels) - 1 != self.most:
            inner, words = graph.once(self.move, self.move.apply, words)
            if not len(inner):
                break
            rows = rows.take(inner)
            levels.append((rows, words))
            if (total := total + len(rows)) > next_check:
                merged(graph, levels)
                next_check = 2 * total
        return merged(graph, levels[self.least :])
