"""The table of steps that builds a tree, as parsing courses show it."""

import numpy as np

from depie.core.parse import Parse
from depie.parser.crossing import lift
from depie.parser.transitions import LEFTARC, MOVES, SHIFT, oracle

_COLUMNS = ("step", "stack", "buffer", "action", "arc added")
_SHOWN = 12  # words of the stack or buffer, which keeps the table's size linear


def trace_table(parse: Parse, doc: int) -> str:
    """Return a table for each sentence of a document. A lifted arc shows its marked label."""
    one = parse.take(np.array([doc]))
    head, deprel = lift(one.head, one.deprel, one.sent_bounds)
    forms, labels = one.form.tolist(), deprel.tolist()
    tables = []
    for first, stop in zip(one.sent_bounds[:-1], one.sent_bounds[1:], strict=True):
        _, moves = oracle(np.array([stop - first]), np.maximum(head[first:stop] - first, -1))
        tables.append(_aligned(_steps(forms[first:stop], labels[first:stop], moves.tolist())))
    return "\n\n".join(tables)


def _steps(forms: list[str], labels: list[str], moves: list[int]) -> list[tuple[str, ...]]:
    names = ["".join(c if c.isprintable() else "�" for c in form) for form in forms] + ["root"]
    stack, read = [-1], 0
    rows: list[tuple[str, ...]] = [_COLUMNS]
    for step, move in enumerate(moves):
        held = ["…"] * (len(stack) > _SHOWN) + [names[word] for word in stack[-_SHOWN:]]
        waiting = names[read : min(read + _SHOWN, len(forms))] + ["…"] * (
            len(forms) - read > _SHOWN
        )
        if move == SHIFT:
            stack.append(read)
            read, arc = read + 1, ""
        elif move == LEFTARC:
            child = stack.pop(-2)
            arc = f"{names[child]} <-{labels[child]}- {names[stack[-1]]}"
        else:
            child = stack.pop()
            arc = f"{names[stack[-1]]} -{labels[child]}-> {names[child]}"
        rows.append(
            (str(step), f"[{', '.join(held)}]", f"[{', '.join(waiting)}]", MOVES[move], arc)
        )
    return [*rows, (str(len(moves)), "[root]", "[]", "done", "")]


def _aligned(rows: list[tuple[str, ...]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
