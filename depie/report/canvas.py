"""What the plots share: one look, whatever the user's matplotlib settings, and cheap axes.

Sizes are in points. Nothing uses matplotlib's layout engines, which draw a figure twice.
"""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font

from depie.report.comparison import LEAST_T
from depie.report.terminal import printable, width_of

# Vermilion and blue from Okabe and Ito's palette for colour-blind readers, dark enough for text.
NEGATIVE, POSITIVE = "#b84d00", "#0068a5"
INK, MUTED, FAINT, RULE = "#1c2430", "#5b6675", "#aab2bd", "#e3e7ec"
WIDTH = 430.0
FONT_SIZE = 9.0
LONGEST_LABEL = 26

_STYLE: dict[Any, Any] = {
    "font.size": FONT_SIZE,
    "font.sans-serif": ["DejaVu Sans"],
    "text.parse_math": False,  # "$5 or $10" is text
    "text.color": INK,
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": FAINT,
    "axes.labelcolor": MUTED,
    "xtick.color": FAINT,
    "ytick.color": FAINT,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
}


@contextmanager
def house_style() -> Iterator[None]:
    """Figures are both made and saved inside this block."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        # SVG keeps text as text, so whatever shows it finds a font for emoji and other scripts.
        warnings.filterwarnings("ignore", "Glyph .* missing|.* does not support .* natively")
        yield


def new_figure(title: str, height: float) -> Figure:
    figure = Figure((WIDTH / 72, height / 72), dpi=72)
    figure.text(4 / WIDTH, 1 - 15 / height, shortened(title, 52), size=11, weight="bold")
    return figure


def add_axes(figure: Figure, left: float, bottom: float, width: float, height: float) -> Axes:
    across, up = figure.bbox.size
    axes = figure.add_axes((left / across, bottom / up, width / across, height / up))
    # With fixed places, titles and axis labels are not measured against every tick.
    axes.set_title("", y=1)
    axes.xaxis.set_label_coords(0.5, -20 / height)
    axes.yaxis.set_label_coords(-28 / width, 0.5)
    return axes


def shortened(text: str, longest: int = LONGEST_LABEL) -> str:
    text = printable(text)
    return text if len(text) <= longest else text[: longest - 1] + "…"


def text_width(text: str) -> float:
    if max(text, default="") > "\u0530":  # beyond the scripts that the font is sure to have
        return FONT_SIZE * 0.7 * width_of(text)
    font = get_font(findfont(FontProperties()))
    font.set_size(FONT_SIZE, 72)
    return sum(font.load_char(ord(character)).linearHoriAdvance for character in text) / 65536


def side_colours(t: pd.Series, weak: str = MUTED) -> np.ndarray:
    return np.where(t.abs() <= LEAST_T, weak, np.where(t > 0, POSITIVE, NEGATIVE))


def row_link(row: int) -> str:
    """Return the address at which the report opens the evidence for a row of its table."""
    return f"#row-{row}"


def figure_bytes(figure: Figure, ending: str, name: str) -> bytes:
    """Return a figure as SVG or PNG. `name` keeps the ids of figures on one page apart."""
    file = io.BytesIO()
    unstamped = dict.fromkeys(("Date", "Creator", "Format", "Type")) if ending == "svg" else None
    with matplotlib.rc_context({"svg.hashsalt": name}):
        figure.savefig(file, format=ending, dpi=300, metadata=unstamped)
    return file.getvalue()
