"""The text of a path, `target <-nsubj- verb -obj|iobj-> thing`, and of a term template."""

import re
from dataclasses import dataclass

from depie.core.yamlfile import Node

MAX_REPEAT = 100
MAX_TEMPLATE = 1_000
IDENTIFIER = r"[^\W\d]\w*"

_NODE = re.compile(rf"\s*({IDENTIFIER})\s*")
_LABEL = r"(?:\w+(?::\w+)*(?::\*)?|\*)"
_EDGE = re.compile(
    rf"(?P<up><)?-\s*(?P<open>\()?(?P<labels>{_LABEL}(?:\s*\|\s*{_LABEL})*)(?(open)\))\s*"
    r"(?:(?P<repeat>[?+]|\{[0-9, ]{1,12}\})\s*)?-(?P<down>>)?"
)
_BOUNDS = re.compile(r"\{(\d+)(,(\d*))?\}")
_SLOT = re.compile(rf"\{{\s*({IDENTIFIER})(?:\.(form|lemma))?\s*\}}")


@dataclass(frozen=True, slots=True)
class Edge:
    """`head -labels-> dependent`. Without `directed`, the two may also swap places."""

    head: str
    dependent: str
    labels: tuple[str, ...]
    directed: bool
    least: int
    most: int | None
    text: str

    @property
    def single(self) -> bool:
        return self.least == self.most == 1


@dataclass(frozen=True, slots=True)
class Path:
    nodes: tuple[str, ...]
    edges: tuple[Edge, ...]
    source: Node


@dataclass(frozen=True, slots=True)
class Template:
    """A text with a `{}` for each slot. A slot is a node and "term", "form" or "lemma"."""

    layout: str
    slots: tuple[tuple[str, str], ...]


def parse_path(source: Node) -> Path:
    text = source.word()
    nodes: list[str] = []
    arrows: list[re.Match[str]] = []
    at = 0
    while True:
        if not (node := _NODE.match(text, at)):
            source.fail(f"expected a node name {_where(text, at)}. Write `a -label-> b`.")
        nodes.append(node[1])
        if node.end() == len(text):
            break
        if not (arrow := _EDGE.match(text, node.end())):
            source.fail(
                f"expected an edge {_where(text, node.end())}. Write `-label->`, `<-label-` or "
                "`-label-`, with any `?`, `+` or `{1,3}` after the last label."
            )
        arrows.append(arrow)
        at = arrow.end()
    edges = (_edge(*parts, source) for parts in zip(nodes, arrows, nodes[1:], strict=False))
    return Path(tuple(nodes), tuple(edges), source)


def _where(text: str, at: int) -> str:
    return f"at {text[at : at + 30]!r}" if text[at:].strip() else f"after {text[-30:]!r}"


def _edge(left: str, arrow: re.Match[str], right: str, source: Node) -> Edge:
    text = " ".join(f"{left} {arrow[0]} {right}".split())
    if arrow["up"] and arrow["down"]:
        source.fail(f"`{text}` has two arrowheads. For either direction, write none.")
    if left == right:
        source.fail(f"`{text}` joins a node to itself. Give one end another name.")
    head, dependent = (right, left) if arrow["up"] else (left, right)
    labels = tuple(label.strip().lower() for label in arrow["labels"].split("|"))
    least, most = _repeat(arrow["repeat"], source)
    return Edge(head, dependent, labels, bool(arrow["up"] or arrow["down"]), least, most, text)


def _repeat(text: str | None, source: Node) -> tuple[int, int | None]:
    if text is None or text in "?+":
        return {None: (1, 1), "?": (0, 1), "+": (1, None)}[text]
    if bounds := _BOUNDS.fullmatch(text.replace(" ", "")):
        least = int(bounds[1])
        most = int(bounds[3]) if bounds[3] else None if bounds[2] else least
        if max(least, 1) <= (MAX_REPEAT if most is None else most) <= MAX_REPEAT:
            return least, most
    source.fail(f"{text} is not a range. Write {{least,most}}, with most from 1 to {MAX_REPEAT}.")


def parse_template(source: Node) -> Template:
    text = source.word()
    if re.search("[{}]", _SLOT.sub("", text)):
        source.fail(f"cannot read {text!r}. Write {{node}}, {{node.form}} or {{node.lemma}}.")
    slots = tuple((node, style or "term") for node, style in _SLOT.findall(text))
    if len(text) > MAX_TEMPLATE:
        source.fail(f"this template is over the limit of {MAX_TEMPLATE:,} characters. Shorten it.")
    return Template(_SLOT.sub("{}", text), slots)
