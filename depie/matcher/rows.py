"""Turn all patterns' matches into rows: one for each fact, in an order that the text decides."""

import numpy as np

from depie.core.arrays import Coded, Indices
from depie.core.mentions import NO_MENTIONS
from depie.core.tables import MOODS, RELATION_COLUMNS
from depie.matcher.graph import NOTHING, Graph
from depie.matcher.hits import Hits, Matches, PatternIndex
from depie.matcher.inventory import KINDS
from depie.matcher.pattern import ARGUMENT
from depie.matcher.spans import excerpts, plain_excerpts, spans

ARGUMENT_OFFSETS = ("argument_start", "argument_end")  # -1 for none; in no table that users see
MATCHED_COLUMNS = ("doc", *RELATION_COLUMNS, *ARGUMENT_OFFSETS)
MatchedRows = dict[str, np.ndarray | Coded]

_VIA = ("name", "pronoun", "")


def exports(index: PatternIndex) -> list[str]:
    """Return the columns that the patterns add to MATCHED_COLUMNS."""
    return [column for column in index.exported if column != ARGUMENT]


def no_matches(index: PatternIndex) -> MatchedRows:
    rows: MatchedRows = dict.fromkeys((*MATCHED_COLUMNS, *exports(index)), Coded(NOTHING, []))
    numbers = [
        name for name in MATCHED_COLUMNS if name == "doc" or name.endswith(("_start", "_end"))
    ]
    return rows | dict.fromkeys(numbers, NOTHING) | {"negated": np.empty(0, bool)}


def rows_of(index: PatternIndex, graph: Graph, found: Hits) -> MatchedRows:
    matches = Matches(index, graph, found)
    keep = matches.one_per_fact()
    anchor, pattern = matches.anchor[keep], matches.pattern[keep]
    first, last = matches.name[0][keep], matches.name[1][keep]
    start, stop = spans(graph, index.grammar.phrase_part, anchor)
    phrases = plain_excerpts(graph, np.minimum(start, first), np.maximum(stop, last))
    rows: MatchedRows = {
        "doc": graph.doc_of[anchor],
        "relation": index.relations.take(pattern),
        "kind": Coded(matches.kind[keep], KINDS),
        "term": matches.term.take(keep),
        "phrase": Coded(np.arange(len(keep)), phrases),
        "negated": matches.negated[keep],
        "mood": Coded(matches.mood[keep], MOODS),
        "pattern": Coded(pattern, index.names),
        "sentence": _sentences(graph, anchor),
        "term_start": graph.parse.start[first],
        "term_end": graph.parse.end[last],
        **_argument_columns(matches, keep),
        **_mention_columns(graph, matches.mention[keep]),
    }
    exported = {name: matches.exported[name].take(keep) for name in exports(index)}
    return {name: rows[name] for name in MATCHED_COLUMNS} | exported


def _argument_columns(matches: Matches, keep: Indices) -> MatchedRows:
    """Return each row's other party, or else what its pattern exports as `argument`."""
    exported = matches.exported.get(ARGUMENT) or Coded(np.zeros(matches.size, np.intp), [""])
    rows, (first, last), parse = matches.with_party, matches.party_name, matches.graph.parse
    codes = exported.codes.copy()
    codes[rows] = np.arange(len(exported.values), len(exported.values) + len(rows))
    start, end = np.full((2, matches.size), -1)
    start[rows], end[rows] = parse.start[first], parse.end[last]
    texts = Coded(codes[keep], [*exported.values, *matches.party_terms])
    return {ARGUMENT: texts, "argument_start": start[keep], "argument_end": end[keep]}


def _runs(numbers: Indices) -> tuple[Indices, Indices]:
    """Return one number from each run of equal ones, and each number's run."""
    opens = np.ones(len(numbers), bool)
    opens[1:] = numbers[1:] != numbers[:-1]
    return numbers[opens], opens.cumsum() - 1


def _sentences(graph: Graph, words: Indices) -> Coded:
    sentences, codes = _runs(graph.sentence_of(words))
    bounds = graph.parse.sent_bounds
    return Coded(codes, excerpts(graph, bounds[sentences], bounds[sentences + 1] - 1))


def _mention_columns(graph: Graph, mention: Indices) -> MatchedRows:
    """Return each row's mention: empty strings and offsets of -1 if its pattern has no target."""
    mentions = graph.mentions or NO_MENTIONS
    real = mention >= 0
    used, codes = _runs(mention[real])
    first, last = mentions.first[used], mentions.stop[used] - 1
    index = np.full(len(mention), len(used))
    index[real] = codes

    def spread(values: np.ndarray, blank: int) -> Indices:
        return np.concatenate((values, (blank,)))[index]

    names = mentions.target.values
    return {
        "target": Coded(spread(mentions.target.codes[used], len(names)), [*names, ""]),
        "via": Coded(spread(mentions.is_pronoun[used], _VIA.index("")), _VIA),
        "mention": Coded(index, [*excerpts(graph, first, last), ""]),
        "target_start": spread(graph.parse.start[first], -1),
        "target_end": spread(graph.parse.end[last], -1),
    }
