"""Snap a predicted box to the shape that is drawn there: a control, a button, a picture or a card."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.sampling.pixels import Color, clip, contrast, crop, grow, overlap, shared_area, surroundings

# A pale track needs the lowest; the higher ones cut off shadows and JPEG's ripples.
THRESHOLDS = (3, 8, 20, 50, 100)


@dataclass(frozen=True)
class Shape:
    box: Box
    area: float  # within its outline
    solidity: float  # `area` as a share of its convex hull
    outline: np.ndarray  # (points, 2)
    behind: Color

    @property
    def radius(self) -> float:
        """Of its corners, from how far the outline stays from the corners of the box."""
        x, y = (self.outline - self.box[:2]).T
        right, bottom = self.box.w - 1 - x, self.box.h - 1 - y
        cut = np.median([(a + b).min() for a in (x, right) for b in (y, bottom)])
        return min(float(cut) / (2 - 2**0.5), min(self.box.w, self.box.h) / 2)


def _shapes(pixels: np.ndarray, box: Box) -> Iterator[Shape]:
    """Closed outlines near `box`, from the faintest to the strongest."""
    side = min(box.w, box.h, 0.06 * max(pixels.shape[:2]))
    window = clip(grow(box, 0.1 * box.w + 0.6 * side + 2, 0.5 * side + 2), pixels)
    behind = surroundings(pixels, grow(box, 0.2 * side + 1, 0.2 * side + 1))
    strength = contrast(crop(pixels, window), behind)
    for threshold in THRESHOLDS:
        mask, corner = (strength > threshold).view(np.uint8), (int(window.x), int(window.y))
        for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE, offset=corner)[0]:
            found = Box(*cv2.boundingRect(outline))
            if min(found.w, found.h) >= max(0.25 * side, 5) and found.h < window.h:
                area, hull = cv2.contourArea(outline), cv2.contourArea(cv2.convexHull(outline))
                yield Shape(found, area, area / max(hull, 1), outline[:, 0], behind)


def find_shape(pixels: np.ndarray, box: Box) -> Shape | None:
    """The filled or outlined shape that `box` stands for, if it has one."""
    shapes = [s for s in _shapes(pixels, box) if s.solidity > 0.85 and overlap(s.box, box) > 0.5]
    if not shapes:
        return None
    best = max(shapes, key=lambda shape: overlap(shape.box, box))
    # Of the outlines of one shape, the strongest is the one without its shadow.
    alike = [s for s in shapes if shared_area(s.box, best.box) > 0.72 * best.box.w * best.box.h]
    return max(
        reversed(alike),
        key=lambda s: (overlap(s.box, box) > 0.85 * overlap(best.box, box), s.solidity > 0.97),
    )


def find_control(pixels: np.ndarray, box: Box, wide: bool, captioned: bool) -> Shape | None:
    """The switch (`wide`), checkbox or radio button in `box`; with a caption, it is at one end."""

    def fitness(shape: Shape) -> float:
        found = shape.box
        low, high = (1.4, 2.8) if wide else (0.88, 1.15)
        misshapen = max(low * found.h / found.w, found.w / found.h / high, 1)
        inset = min(abs(found.x - box.x), abs(found.x + found.w - box.x - box.w)) if captioned else 0
        astray = max(inset / (0.1 * box.w + 0.6 * box.h), 1)
        within = shared_area(found, grow(box, 0.1 * box.w + 0.2 * box.h, 0.2 * box.h)) / (found.w * found.h)
        return shape.area**0.5 * min(shape.solidity / 0.9, 1) ** 3 * within**3 / misshapen / astray

    shapes = [shape for shape in _shapes(pixels, box) if shape.solidity > 0.7]
    if not shapes:
        return None
    best = max(shapes, key=fitness)
    return (
        next(
            s
            for s in reversed(shapes)
            if overlap(s.box, best.box) > 0.6 and fitness(s) >= 0.8 * fitness(best)
        )
        if fitness(best)
        else None
    )


def find_ink(pixels: np.ndarray, box: Box, faintest: int) -> tuple[Box, Color]:
    """The box around the pieces of ink that lie mostly in `box`, and the colour behind them."""
    near = grow(box, 0.1 * box.w + 2, 0.3 * box.h + 2)
    window = clip(grow(near, 0.15 * box.w, 0.4 * box.h), pixels)
    behind = surroundings(pixels, near)
    mask = (contrast(crop(pixels, window), behind) > faintest).view(np.uint8)
    stats = cv2.connectedComponentsWithStats(mask)[2][1:].tolist()
    pieces = [Box(x + window.x, y + window.y, w, h) for x, y, w, h, area in stats if area > 3]
    pieces = [p for p in pieces if shared_area(p, near) > 0.75 * p.w * p.h and shared_area(p, box)]
    found = pieces[0].union(*pieces) if pieces else box
    return (found if found.w > 0.5 * box.w or found.h > 0.4 * box.h else box), behind
