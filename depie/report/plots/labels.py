"""Placing points and their labels so that each can be read, and clicked, as its own."""

from dataclasses import dataclass

import numpy as np

from depie.core.arrays import Floats, Mask

UNLED = 5.0  # a label further than this from its point needs a line to it
APART = 4.0  # between two points' centres, so that neither covers the other's
_SIDESTEPS = np.array([0, 2, -2, 4, -4, 6, -6, 8, -8, 10, -10], float)
_WAYS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)], float)
_DISTANCES = (UNLED, 13.0, 24.0, 36.0)
# Each place that is tried, nearest first: its direction, and its anchor's offset from the point.
_DIRECTIONS = np.tile(_WAYS, (len(_DISTANCES), 1))
_OFFSETS = np.concatenate([_WAYS / np.hypot(*_WAYS.T)[:, None] * far for far in _DISTANCES])
_REACH = np.repeat(_DISTANCES, len(_WAYS))
_POINT_RADIUS = 3.0
_HALO = np.array([8.0, 6.0])  # a label with no line keeps this far from every other point
_CORE = 1.5  # a line keeps this far from the centre of every other point


@dataclass(frozen=True, slots=True)
class LabelPlace:
    point: int
    offset: Floats  # from the point to the label's anchor
    direction: Floats  # the signs of the side on which the label lies
    box: Floats  # left, bottom, right, top

    @property
    def has_line(self) -> bool:
        return bool(np.hypot(*self.offset) > UNLED + 1)


def set_apart(points: Floats) -> Floats:
    """Return the points, each moved sideways if an earlier one is too near; NaN if none will do."""
    placed = np.full_like(points, np.nan)
    for at, (x, y) in enumerate(points):
        level = placed[:at][np.abs(placed[:at, 1] - y) < APART]
        gaps = np.hypot(x + _SIDESTEPS[:, None] - level[:, 0], y - level[:, 1])
        if (free := (gaps >= APART).all(1)).any():
            placed[at] = x + _SIDESTEPS[free.argmax()], y
    return placed


def place_labels(
    points: Floats, sizes: Floats, area: tuple[float, float], reserved: Floats, n_needed: int
) -> list[LabelPlace]:
    """Place labels of these sizes at the first `len(sizes)` points, within (0, 0) to `area`.

    A label covers no label, line, point or `reserved` box, and its line crosses no label or point.
    Earlier labels choose first, and one that finds no place is left out. Those after the first
    `n_needed` take no line.
    """
    dots, halos, cores = (
        np.hstack([points - reach, points + reach]) for reach in (_POINT_RADIUS, _HALO, _CORE)
    )
    labels, lines = reserved, np.empty((0, 4))
    places = []
    for point, size in enumerate(sizes):
        anchors = points[point] + _OFFSETS
        corner = anchors + (_DIRECTIONS - 1) / 2 * size
        boxes = np.hstack([corner, corner + size])
        near = (np.abs(points - points[point]) < _REACH[-1] + size + _HALO).all(1)
        free = (corner >= 0).all(1) & (corner + size <= area).all(1)
        free &= ~overlaps(boxes, np.vstack([dots[near], labels])).any(1)
        free &= ~crosses(lines, boxes).any(0)
        near[point] = False
        leaders = np.hstack([np.broadcast_to(points[point], anchors.shape), anchors])
        can_lead = ~crosses(leaders, np.vstack([cores[near], labels])).any(1) & (point < n_needed)
        free &= np.where(_REACH > UNLED, can_lead, ~overlaps(boxes, halos[near]).any(1))
        if free.any():
            best = free.argmax()
            places.append(LabelPlace(point, _OFFSETS[best], _DIRECTIONS[best], boxes[best]))
            labels, lines = np.vstack([labels, boxes[best]]), np.vstack([lines, leaders[best]])
    return places


def overlaps(boxes: Floats, others: Floats) -> Mask:
    """Return a table of which of `boxes` overlap which of `others`."""
    a, b = boxes.T[:, :, None], others.T[:, None, :]
    return (a[0] < b[2]) & (b[0] < a[2]) & (a[1] < b[3]) & (b[1] < a[3])


def crosses(lines: Floats, boxes: Floats) -> Mask:
    """Return a table of which lines, each given by its two ends, run through which boxes."""
    starts, ends = lines[:, :2], lines[:, 2:]
    spans = np.hstack([np.minimum(starts, ends), np.maximum(starts, ends)])
    # A box is clear of a line if the line's span misses it, or if it lies all on one side.
    normals = (ends - starts)[:, ::-1] * (1, -1)
    middles, halves = (boxes[:, :2] + boxes[:, 2:]) / 2, (boxes[:, 2:] - boxes[:, :2]) / 2
    distances = normals @ middles.T - (normals * starts).sum(1, keepdims=True)
    return overlaps(spans, boxes) & (np.abs(distances) < np.abs(normals) @ halves.T)
