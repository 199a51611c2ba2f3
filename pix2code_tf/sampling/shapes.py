"""Snap a predicted box to the shape that is drawn there: a control, a button, a picture or a card."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import grow, iou, moved, share_in
from pix2code_tf.sampling.pixels import Color, clip, contrast, crop, surroundings

# Contrasts to trace outlines at. A pale track needs the lowest; higher ones cut off shadows and JPEG ripples.
FOR_CONTROLS = (3, 8, 20, 50, 100)
FOR_BUTTONS = (3, 16, 50)
FOR_PANELS = (2, 14)


@dataclass(frozen=True)
class Shape:
    box: Box
    area: float  # within its outline
    solidity: float  # `area` as a share of its convex hull
    outline: np.ndarray  # (points, 2)
    behind: Color
    is_hole: bool  # traced on the inside of a border

    @property
    def radius(self) -> float:
        """Of its corners, from how far the outline stays from the corners of the box."""
        x, y = (self.outline - self.box[:2]).T
        right, bottom = self.box.w - 1 - x, self.box.h - 1 - y
        cuts = sorted((a + b).min() for a in (x, right) for b in (y, bottom))
        return min(float(cuts[2]) / (2 - 2**0.5), min(self.box.w, self.box.h) / 2)


def _shapes(pixels: np.ndarray, box: Box, thresholds: Sequence[int], least: float) -> Iterator[Shape]:
    """Closed outlines near `box` and at least `least` high, from the faintest to the strongest."""
    side = min(box.w, box.h, 0.06 * max(pixels.shape[:2]))
    window = clip(grow(box, 0.15 * box.w + 0.6 * side + 2, 0.5 * side + 2), pixels)
    behind = surroundings(pixels, grow(box, 0.2 * side + 1, 0.2 * side + 1))
    strength = contrast(crop(pixels, window), behind)
    for threshold in thresholds:
        mask, corner = (strength > threshold).view(np.uint8), (int(window.x), int(window.y))
        for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE, offset=corner)[0]:
            x, y, w, h = cv2.boundingRect(outline)
            if max(least, 5) <= h < window.h:
                area, hull = cv2.contourArea(outline, oriented=True), cv2.contourArea(cv2.convexHull(outline))
                yield Shape(
                    Box(x, y, w, h), abs(area), abs(area) / max(hull, 1), outline[:, 0], behind, area > 0
                )


def find_shape(pixels: np.ndarray, box: Box, thresholds: Sequence[int] = FOR_BUTTONS) -> Shape | None:
    """The filled or outlined shape that `box` stands for, if it has one."""
    shapes = _shapes(pixels, box, thresholds, 0.5 * box.h)
    near = [shape for shape in shapes if shape.solidity > 0.85 and iou(shape.box, box) > 0.5]
    if not near:
        return None
    return _crispest(near, max(near, key=lambda shape: iou(shape.box, box)), 0.75)


def _crispest(shapes: Sequence[Shape], best: Shape, least: float) -> Shape:
    """Of the outlines that overlap `best` by `least`, the strongest that is still whole has no shadow."""
    alike = [s for s in shapes if iou(s.box, best.box) > least and s.solidity > best.solidity - 0.03]
    return min(reversed(alike), key=lambda shape: shape.is_hole)


def find_control(pixels: np.ndarray, box: Box, wide: bool, captioned: bool) -> Shape | None:
    """The switch (`wide`), checkbox or radio button in `box`; with a caption, it is at one end."""
    narrowest, widest = (1.4, 2.8) if wide else (0.88, 1.15)
    near = grow(box, 0.15 * box.w + 0.3 * box.h, 0.2 * box.h)

    def fitness(shape: Shape) -> float:
        """Letters are smaller than the control, and words are ragged."""
        found = shape.box
        misshapen = max(narrowest * found.h / found.w, found.w / found.h / widest, 1)
        inset = min(abs(found.x - box.x), abs(found.x + found.w - box.x - box.w))
        astray = max(inset / (0.1 * box.w + 0.6 * box.h), 1)
        plain = min(shape.solidity / 0.9, 1) * share_in(found, near)
        return shape.area**0.5 * plain**3 / misshapen / astray

    shapes = [s for s in _shapes(pixels, box, FOR_CONTROLS, 0.2 * box.h) if s.solidity > 0.7 and fitness(s)]
    if not shapes:
        return None
    best = max(shapes, key=fitness)
    best = _crispest([s for s in shapes if fitness(s) >= 0.8 * fitness(best)], best, 0.6)
    return _without_letters(pixels, best, box) if wide and captioned and best.solidity < 0.97 else best


def _without_letters(pixels: np.ndarray, shape: Shape, box: Box) -> Shape:
    """A pale switch that touches its caption is traced together with the nearest letters. Cut those off."""
    found = shape.box
    strong = (
        contrast(crop(pixels, found), shape.behind) > 0.5 * contrast(crop(pixels, box), shape.behind).max()
    )
    caption_first = found.x + found.w / 2 > box.x + box.w / 2
    mask = np.ascontiguousarray(strong if caption_first else strong[:, ::-1]).view(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    solid = labels[cv2.erode(mask, np.ones((int(found.h / 4) + 1,) * 2, np.uint8), borderValue=0) > 0]
    cut = 0
    for label in np.argsort(stats[1:, 0]) + 1:
        x, _, w, h, _ = stats[label].tolist()
        if x > cut + 0.2 * found.h or h > 0.85 * found.h or label in solid or x + w > found.w - found.h:
            break
        cut = max(cut, x + w)
    return replace(shape, box=Box(found.x + cut * caption_first, found.y, found.w - cut, found.h))


def follow_track(pixels: np.ndarray, box: Box, others: Sequence[Box]) -> Box:
    """A slider's `box`, widened to the ends of its track."""
    band = clip(Box(0, box.y - 0.3 * box.h, pixels.shape[1], 1.6 * box.h), pixels)
    ink = contrast(crop(pixels, band), surroundings(pixels, grow(box, 2, 2))) > 4
    along = ink[:, int(box.x) : int(box.x + box.w)].mean(axis=1) * np.hanning(len(ink) + 2)[1:-1]
    track, wall = ink[along.argmax()], ink.mean(axis=0) > 0.9  # a wall is the side of a row
    wall[int(box.x) : int(box.x + box.w)] = False  # there it is a large thumb
    for other in others:
        if other.y < box.y + box.h / 2 < other.y + other.h:
            wall[int(other.x) : int(other.x + other.w)] = True

    def reach(columns: slice) -> int:
        """How far the track goes on, across gaps such as a white thumb."""
        inked = np.append(0, np.flatnonzero(track[columns] & ~np.maximum.accumulate(wall[columns])))
        return int(inked[np.append(np.diff(inked) > box.h, True).argmax()])

    middle = int(box.x + box.w / 2)
    left, right = middle - reach(slice(middle, None, -1)), middle + 1 + reach(slice(middle, None))
    return box.union(Box(left, box.y, right - left, box.h))


def find_ink(pixels: np.ndarray, box: Box, faintest: int, others: Sequence[Box] = ()) -> tuple[Box, Color]:
    """The box around the pieces of ink in `box` that are not in `others`, and the colour behind them."""
    near = grow(box, 0.1 * box.w + 2, 0.3 * box.h + 2)
    window = clip(grow(near, 0.15 * box.w, 0.4 * box.h), pixels)
    behind = surroundings(pixels, grow(box, 0.1 * box.h + 1, 0.1 * box.h + 1))
    mask = (contrast(crop(pixels, window), behind) > faintest).view(np.uint8)
    for other in others:
        if iou(other, window):
            crop(mask, moved(grow(other, 2, 0), -window.x, -window.y))[:] = 0
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    middle, pieces = grow(box, 0, -0.1 * box.h), []
    for label, (x, y, w, h, area) in enumerate(stats.tolist()[1:], 1):
        piece = Box(x + window.x, y + window.y, w, h)
        if area > 3 and w < window.w and share_in(piece, near) > 0.8 and iou(piece, middle):
            is_long = w > max(box.w, 3 * h) and h > 0.8 * box.h
            is_row_border = is_long and area < 0.25 * w * h and (labels[y : y + 2] == label).sum() > 0.7 * w
            if not is_row_border:
                pieces.append(piece)
    found = pieces[0].union(*pieces) if pieces else box
    return (found if found.w > 0.5 * box.w or found.h > 0.4 * box.h else box), behind
