"""Who does what to whom: the commonest acts done to a target and by it, as arrows."""

import numpy as np
import pandas as pd

from depie.report.design import Design
from depie.report.material import Material
from depie.report.plots.parts import arrowhead
from depie.report.plots.sheet import INK, MUTED, SHEET_WIDTH, Sheet, Stroke, Text, fitting
from depie.report.uses import Citations, coded, frequencies, on_high_side, texts

RELATIONS = ("AS_PATIENT", "AS_AGENT")  # drawn at the left and at the right
MOST_ACTS = 6  # of a relation and side
FEWEST_ACTS = 2
_LINE, _ABOVE, _SIZE = 19.0, 24.0, 8.0
_END, _BEND, _NODE = 78.0, 168.0, 184.0  # from the edge: where an arrow ends, bends and is met


def acts(design: Design, material: Material) -> pd.DataFrame:
    """Return the commonest asserted acts of each target, relation and side.

    The columns are those, and `number`, `term`, `argument` and `n`, the number of documents.
    `side` is -1 unless there are two sides.
    """
    comparison, terms = design.comparison, design.comparison.terms
    is_act = terms["relation"].isin(RELATIONS) & (terms["kind"] == "verb") & terms["mood"].isna()
    uses = Citations.of(comparison, is_act.to_numpy(bool))
    argument, arguments = coded(material.relations.reindex(columns=["argument"])["argument"])
    is_word = (arguments.notna() & ~arguments.isin(["", *comparison.stop_words])).to_numpy()
    uses = uses.take(is_word[argument[uses.row]])
    act = frequencies(number=uses.term, argument=argument[uses.row], document=uses.document)
    is_high = on_high_side(comparison) & design.has_two_sides
    found = frequencies(
        number=act["number"].to_numpy(),
        argument=act["argument"].to_numpy(),
        side=is_high[act["document"]].astype(np.int8),
    )
    found = found[found["n"] >= FEWEST_ACTS]
    own = terms[["target", "relation", "term"]].iloc[found["number"]].set_axis(found.index)
    found = found.join(own).groupby(["target", "relation", "side"], observed=True).head(MOST_ACTS)
    return found.assign(
        argument=texts(arguments.iloc[found["argument"]]),
        side=found["side"] if design.has_two_sides else -1,
    )


def actor_plot(design: Design, found: pd.DataFrame, rows: pd.DataFrame, title: str) -> Sheet:
    """Draw one target's `acts`. A verb links to its strongest row among `rows`."""
    links = rows.drop_duplicates("number").set_index("number")["link"]
    found = found.assign(link=links.reindex(found["number"], fill_value="").to_numpy())
    panels = list(found.groupby("side"))
    heights = [_LINE * part["relation"].value_counts().max() + _ABOVE for _, part in panels]
    note = (
        "Read from left to right. Numbers count the documents that assert it; they are not tests."
    )
    sheet = Sheet(title, sum(heights) + 48, note)
    top = sheet.height - 24
    for (side, part), height in zip(panels, heights, strict=True):
        colour = MUTED if side < 0 else design.colours[side]
        if side >= 0:
            sheet.add(Text(4, top - 10, fitting(design.sides()[side], 300), colour, is_bold=True))
        middle = top - (_ABOVE + height) / 2
        words = design.who(part["target"].iloc[0]).split(" ", 1)
        for at, word in enumerate(words):
            y = middle - 3 + 5 * (len(words) - 1) - 10 * at
            name = fitting(word, 0.85 * (SHEET_WIDTH - 2 * _NODE), _SIZE)
            sheet.add(Text(SHEET_WIDTH / 2, y, name, INK, _SIZE, "middle", is_bold=True))
        for is_agent, relation in enumerate(RELATIONS):
            own = part[part["relation"] == relation]
            _arrows(
                sheet, own.assign(share=own["n"] / found["n"].max()), middle, bool(is_agent), colour
            )
        top -= height
    return sheet


def _arrows(sheet: Sheet, found: pd.DataFrame, middle: float, is_agent: bool, colour: str) -> None:
    """Draw an arrow for each act: from its doer to the target, or from the target to its object."""

    def x(offset: float) -> float:
        return SHEET_WIDTH - offset if is_agent else offset

    for at, act in enumerate(found.itertuples()):
        y = middle - _LINE * (at - (len(found) - 1) / 2)
        verb = f"{fitting(act.term, 62, _SIZE)} ({act.n:,})"
        party = fitting(act.argument, _END - 10, _SIZE)
        sheet.add(
            Stroke([(x(_END), y), (x(_BEND), y), (x(_NODE), middle)], colour, 0.4 + 2 * act.share),
            arrowhead(x(_END - 4 if is_agent else _BEND), y, (1, 0), colour),
            Text(x(_END - 6), y - 3, party, INK, _SIZE, "start" if is_agent else "end"),
            Text(x((_END + _BEND) / 2), y + 4, verb, colour, _SIZE, "middle", link=act.link),
        )
