"""Turn an edge as written into a move: its labels and links, its repeat, and distribution."""

from depie.core.yamlfile import Node
from depie.matcher.moves import (
    Beside,
    BesideMention,
    Chain,
    Down,
    Either,
    EntityEnd,
    LaterInReply,
    Move,
    Repeat,
    Up,
)
from depie.matcher.rules import Namespace
from depie.matcher.syntax import Edge

BUILT_IN_LINKS: dict[str, tuple[Move, Move | None]] = {  # backwards is the second
    "next": (Beside(True, False), Beside(False, False)),
    "touches": (Beside(True, True), Beside(False, True)),
    "word_before": (BesideMention(False), None),
    "word_after": (BesideMention(True), None),
    "entity_first": (EntityEnd(False), None),
    "entity_last": (EntityEnd(True), None),
    "later_in_reply": (LaterInReply(), None),
}
_NOT_SHARED = ("conj", "appos", "flat")  # the edges that sharing itself climbs
_SHARING_LINKS = {"nsubj": "shared_nsubj", "nsubj:pass": "shared_nsubj_pass", "obj": "shared_obj"}


class Edges:
    """Makes equal moves one object, which is how patterns come to share their results."""

    def __init__(self) -> None:
        self._moves: dict[object, Move] = {}

    def move(
        self, edge: Edge, downward: bool, names: Namespace, grammar: Namespace | None, user: Node
    ) -> Move:
        """Compile an edge. With `grammar`, it also starts from the words that a mention fills."""
        ways = [downward] if edge.directed else [True, False]
        return self._either([self._one_way(edge, way, names, grammar, user) for way in ways])

    def _one_way(
        self, edge: Edge, downward: bool, names: Namespace, grammar: Namespace | None, user: Node
    ) -> Move:
        known = [*names.links, *BUILT_IN_LINKS]
        links = [name for name in edge.labels if name in known]
        labels = [names.label(name, user, known) for name in edge.labels if name not in links]
        if links and edge.most is None:
            user.fail(
                f"the link {links[0]!r} cannot repeat without end. Write {{1,5}} or the like."
            )
        moves = [names.link(name, downward, user) for name in links]
        if labels:
            members = names.lexicon.word_set("deprel", labels)
            hop = self._made(Down if downward else Up, members)
            climbs = edge.single and not downward and not any(map(members.covers, _NOT_SHARED))
            if grammar and climbs:
                shared = [link for label, link in _SHARING_LINKS.items() if members.covers(label)]
                hop = self._either([hop, *(grammar.link(link, True, user) for link in shared)])
                hop = self._made(Chain, grammar.link("fills", True, user), hop)
            moves.append(hop)
        move = self._either(moves)
        return move if edge.single else self._made(Repeat, move, edge.least, edge.most)

    def _either(self, moves: list[Move]) -> Move:
        return moves[0] if len(moves) == 1 else self._made(Either, *moves)

    def _made(self, kind: type[Move], *parts: object) -> Move:
        if (key := (kind, *parts)) not in self._moves:
            self._moves[key] = kind(*parts)
        return self._moves[key]
