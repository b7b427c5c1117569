"""Placing labels beside points so that none covers another label or a point."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

NEAR = 5.0  # a label further than this from its point needs a line to it
_WAYS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)], float)
_DISTANCES = (NEAR, 13.0, 24.0, 36.0)
# Each place that is tried, nearest first: its direction, and its anchor's offset from the point.
_DIRECTIONS = np.tile(_WAYS, (len(_DISTANCES), 1))
_OFFSETS = np.concatenate([_WAYS / np.hypot(*_WAYS.T)[:, None] * far for far in _DISTANCES])
_POINT_RADIUS = 3.0
_HALO = np.array([6.0, 3.0])  # a label keeps this far from a rival point, to be clearly its own
_RIVAL = 9.0  # the cost of coming closer than that, as a distance
_CROSSING = 40.0  # the cost of a line that runs through a label
_STEPS = np.linspace(0.2, 0.9, 5)[:, None, None]  # where a line is checked, along its length


@dataclass(frozen=True, slots=True)
class Place:
    point: int
    offset: Floats  # from the point to the label's anchor
    direction: Floats  # the signs of the side on which the label lies
    box: Floats  # left, bottom, right, top


def place_labels(
    points: Floats, sizes: Floats, area: tuple[float, float], reserved: Floats, n_needed: int
) -> list[Place]:
    """Place labels of these sizes at the first `len(sizes)` points, within (0, 0) to `area`.

    The `reserved` boxes stay clear. Earlier labels choose first, and one that finds no free
    place is left out. Those after the first `n_needed` take only a near place with no rival.
    """
    dots = np.hstack([points - _POINT_RADIUS, points + _POINT_RADIUS])
    halos = np.hstack([points - _HALO, points + _HALO])
    taken = np.vstack([dots, reserved])
    labels = lines = np.empty((0, 4))
    places = []
    for point, size in enumerate(sizes):
        corner = points[point] + _OFFSETS + (_DIRECTIONS - 1) / 2 * size
        boxes = np.hstack([corner, corner + size])
        inside = (corner >= 0).all(1) & (corner + size <= area).all(1)
        free = inside & ~overlaps(boxes, taken).any(1)
        rivals = overlaps(boxes, np.delete(halos, point, 0)).sum(1)
        if point >= n_needed:
            free &= (rivals == 0) & (np.hypot(*_OFFSETS.T) < NEAR + 1)
        if not free.any():
            continue
        line = np.tile(points[point] + _STEPS * _OFFSETS, 2)  # (step, place, a box of no size)
        crosses = overlaps(line.reshape(-1, 4), labels).any(1).reshape(len(_STEPS), -1).any(0)
        crosses |= overlaps(boxes, lines).any(1)
        cost = np.hypot(*_OFFSETS.T) + _RIVAL * rivals + _CROSSING * crosses
        best = np.where(free, cost.round(6), np.inf).argmin()
        places.append(Place(point, _OFFSETS[best], _DIRECTIONS[best], boxes[best]))
        taken = np.vstack([taken, boxes[best]])
        labels, lines = np.vstack([labels, boxes[best]]), np.vstack([lines, line[:, best]])
    return places


def overlaps(boxes: Floats, others: Floats) -> NDArray[np.bool_]:
    """Return a table of which of `boxes` overlap which of `others`."""
    a, b = boxes.T[:, :, None], others.T[:, None, :]
    return (a[0] < b[2]) & (b[0] < a[2]) & (a[1] < b[3]) & (b[1] < a[3])
