"""A figure as a list of marks, which is written as SVG or drawn as PNG.

Places are in points, from the bottom left. Writing the SVG here spares every report the import of
matplotlib and its drawing, and gives each mark its link.
"""

import io
import unicodedata
import warnings
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from depie.report.terminal import printable, width_of

INK, MUTED, FAINT, RULE, WHITE = "#1c2430", "#5b6675", "#aab2bd", "#e3e7ec", "#ffffff"
SHEET_WIDTH = 430.0
FONT_SIZE = 9.0
RADIUS = 2.3  # of a dot
_EDGE = 0.9
_DASHES = (4, 2)
_DPI = 300
_FONTS = "DejaVu Sans, Verdana, sans-serif"
# Upper bounds on DejaVu Sans's widths in em, which few fonts that stand in for it exceed.
_WIDTHS = {
    letter: width
    for width, letters in {
        0.32: "'’·ijl ,.IJ",
        0.44: "/:;\\f|()-[]t!r",
        0.56: '"*_`?Lcsz‡',
        0.64: "Fkvxy$0123456789EPSTYabdeghnopqu{}",
        0.8: "KABCRVXZHNU&DGOQ",
        1.0: "M%@Wm…",
    }.items()
    for letter in letters
}
_OTHER_WIDTH = 0.84


class Text(NamedTuple):
    x: float
    y: float  # of the baseline
    text: str
    colour: str = INK
    size: float = FONT_SIZE
    anchor: str = "start"  # or "middle" or "end"
    is_bold: bool = False
    is_upright: bool = False  # read from the bottom up
    link: str = ""


class Stroke(NamedTuple):
    points: ArrayLike  # (n, 2)
    colour: str
    width: float = 0.0  # of its line; one with no width is a filled shape
    is_dashed: bool = False
    link: str = ""


class Dot(NamedTuple):
    x: float
    y: float
    colour: str
    is_filled: bool = True
    link: str = ""


Mark = Text | Stroke | Dot


def text_width(text: str, size: float = FONT_SIZE) -> float:
    letters = unicodedata.normalize("NFD", text)
    return size * sum(_WIDTHS.get(c) or _OTHER_WIDTH * width_of(c) for c in letters)


def fitting(text: str, room: float, size: float = FONT_SIZE) -> str:
    """Return users' text on one line, cut if it is wider than `room`."""
    text = printable(text[: int(room)])
    if text_width(text, size) <= room:
        return text
    ends = np.cumsum([text_width(letter, size) for letter in text])
    return text[: np.searchsorted(ends, room - size)] + "…"


@dataclass(slots=True)
class Sheet:
    title: str
    height: float
    note: str = ""  # at the foot: what a saved figure needs to stand alone
    marks: list[Mark] = field(default_factory=list)

    def add(self, *marks: Mark) -> None:
        self.marks += marks

    def _all_marks(self) -> list[Mark]:
        title = Text(4, self.height - 15, fitting(self.title, 305, 11), size=11, is_bold=True)
        return [title, *self.marks, *[Text(4, 5, self.note, MUTED, 7.5)] * bool(self.note)]

    def svg(self, linked: bool = False) -> str:
        """Return the figure with its text as text, so that a viewer finds fonts for any script."""
        size = f'width="{SHEET_WIDTH:g}pt" height="{self.height:g}pt"'
        size += f' viewBox="0 0 {SHEET_WIDTH:g} {self.height:g}"'
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{_FONTS}">',
            f'<rect width="100%" height="100%" fill="{WHITE}"/>',
        ]
        for mark in self._all_marks():
            drawn = self._element(mark)
            parts.append(
                f'<a href="{escape(mark.link)}">{drawn}</a>' if linked and mark.link else drawn
            )
        return "\n".join([*parts, "</svg>\n"])

    def _element(self, mark: Mark) -> str:
        if isinstance(mark, Stroke):
            points = " ".join(
                f"{x:.1f},{self.height - y:.1f}" for x, y in np.asarray(mark.points).tolist()
            )
            if not mark.width:
                return f'<polygon points="{points}" fill="{mark.colour}"/>'
            look = f'fill="none" stroke="{mark.colour}" stroke-width="{mark.width:.2g}"'
            look += ' stroke-dasharray="{} {}"'.format(*_DASHES) * mark.is_dashed
            return f'<polyline points="{points}" {look}/>'
        x, y = f"{mark.x:.1f}", f"{self.height - mark.y:.1f}"
        if isinstance(mark, Dot):
            look = f'fill="{mark.colour if mark.is_filled else WHITE}" stroke="{mark.colour}"'
            return f'<circle cx="{x}" cy="{y}" r="{RADIUS}" {look} stroke-width="{_EDGE}"/>'
        look = f'fill="{mark.colour}" font-size="{mark.size:g}" text-anchor="{mark.anchor}"'
        look += ' font-weight="bold"' * mark.is_bold
        look += f' transform="rotate(-90 {x} {y})"' * mark.is_upright
        return f'<text x="{x}" y="{y}" {look}>{escape(mark.text)}</text>'

    def png(self) -> bytes:
        """Return the figure as matplotlib draws it, whatever the user's settings for that are."""
        import matplotlib
        from matplotlib.figure import Figure
        from matplotlib.patches import Circle

        file = io.BytesIO()
        with matplotlib.rc_context(), warnings.catch_warnings():
            matplotlib.rcdefaults()
            warnings.filterwarnings("ignore", "Glyph .* missing|.* does not support .* natively")
            figure = Figure((SHEET_WIDTH / 72, self.height / 72))
            axes = figure.add_axes((0, 0, 1, 1), xlim=(0, SHEET_WIDTH), ylim=(0, self.height))
            axes.set_axis_off()
            for mark in self._all_marks():
                if isinstance(mark, Dot):
                    fill = mark.colour if mark.is_filled else WHITE
                    axes.add_artist(
                        Circle(mark[:2], RADIUS, fc=fill, ec=mark.colour, lw=_EDGE, zorder=3)
                    )
                elif isinstance(mark, Text):
                    axes.text(
                        *mark[:3],
                        color=mark.colour,
                        size=mark.size,
                        ha={"start": "left", "middle": "center", "end": "right"}[mark.anchor],
                        weight="bold" if mark.is_bold else "normal",
                        rotation=90 * mark.is_upright,
                        rotation_mode="anchor",
                        parse_math=False,  # "$5 or $10" is text
                    )
                elif mark.width:
                    style = (0, _DASHES) if mark.is_dashed else "-"
                    axes.plot(*np.transpose(mark.points), c=mark.colour, lw=mark.width, ls=style)
                else:
                    axes.fill(*np.transpose(mark.points), c=mark.colour, lw=0, zorder=2)
            figure.savefig(file, format="png", dpi=_DPI)
        return file.getvalue()
