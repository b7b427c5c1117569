"""Placing labels beside points so that none covers another label or a labelled point."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

NEAR = 5.0  # a label further than this from its point needs a line to it
_WAYS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)], float)
_DISTANCES = (NEAR, 13.0, 24.0)
# Each place that is tried, nearest first: its direction, and its anchor's offset from the point.
_DIRECTIONS = np.tile(_WAYS, (len(_DISTANCES), 1))
_OFFSETS = np.concatenate([_WAYS / np.hypot(*_WAYS.T)[:, None] * far for far in _DISTANCES])
_POINT_RADIUS = 3.0
_COVERED_POINT = 6.0  # the cost of covering an unlabelled point, as a distance


@dataclass(frozen=True, slots=True)
class Place:
    point: int
    offset: Floats  # from the point to the label's anchor
    direction: Floats  # the signs of the side on which the label lies
    box: Floats  # left, bottom, right, top


def place_labels(
    points: Floats, sizes: Floats, area: tuple[float, float], reserved: Floats
) -> list[Place]:
    """Place labels of these sizes at the first `len(sizes)` points, within (0, 0) to `area`.

    The `reserved` boxes stay clear. Earlier labels choose first, and one that finds no free
    place is left out.
    """
    dots = np.hstack([points - _POINT_RADIUS, points + _POINT_RADIUS])
    taken = np.vstack([dots[: len(sizes)], reserved])
    places = []
    for point, size in enumerate(sizes):
        corner = points[point] + _OFFSETS + (_DIRECTIONS - 1) / 2 * size
        boxes = np.hstack([corner, corner + size])
        inside = (corner >= 0).all(1) & (corner + size <= area).all(1)
        free = inside & ~overlaps(boxes, taken).any(1)
        if not free.any():
            continue
        cost = np.hypot(*_OFFSETS.T) + _COVERED_POINT * overlaps(boxes, dots).sum(1)
        best = np.where(free, cost.round(6), np.inf).argmin()
        places.append(Place(point, _OFFSETS[best], _DIRECTIONS[best], boxes[best]))
        taken = np.vstack([taken, boxes[best]])
    return places


def overlaps(boxes: Floats, others: Floats) -> NDArray[np.bool_]:
    """Return a table of which of `boxes` overlap which of `others`."""
    a, b = boxes.T[:, :, None], others.T[:, None, :]
    return (a[0] < b[2]) & (b[0] < a[2]) & (a[1] < b[3]) & (b[1] < a[3])
