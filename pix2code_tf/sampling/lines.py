"""Find the lines of text in and around an element's box, which may be off by a letter or a word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.sampling.pixels import Color, clip, commonest, contrast, crop, grow, ink_color

FAINTEST = 22  # contrast below which nothing counts as ink
MIN_HEIGHT = 4  # pixels
MAX_MARKS = 4000  # more than this in one element is a photo or noise


@dataclass(frozen=True)
class Line:
    box: Box
    ink: np.ndarray  # 0 to 1, in the shape of `box`, with all that is not this line wiped
    marks: np.ndarray  # (marks, 4): left, top, right, bottom of each connected piece of ink, from the left
    color: Color
    background: Color

    @cached_property
    def _letters(self) -> np.ndarray:
        heights = self.marks[:, 3] - self.marks[:, 1]
        return self.marks[heights >= 0.5 * heights.max()]

    @property
    def baseline(self) -> int:
        bottoms = sorted(self._letters[:, 3].tolist())
        return bottoms[len(bottoms) // 3]

    @property
    def ascent(self) -> int:
        """From the baseline to the top of the tallest letter, accents aside."""
        return self.baseline - int(self._letters[:, 1].min())

    @property
    def stroke(self) -> float:
        """The width of strokes, in pixels."""
        ink = np.pad(self.ink, 1)
        perimeter = np.hypot(np.diff(ink, axis=0)[:, 1:], np.diff(ink, axis=1)[1:]).sum()
        return float(2 * ink.sum() / perimeter)


def find_lines(
    pixels: np.ndarray,
    box: Box,
    others: Sequence[Box] = (),
    *,
    framed: bool = False,
    confined: bool = False,
    without: Box | None = None,
) -> list[Line]:
    """The lines that belong to `box` rather than to `others`, from the top.

    With `framed`, the box may be a button or a field, with the text well inside it.
    `without` is a part to ignore, such as the control beside a caption.
    """
    reach = min(box.h, 0.04 * max(pixels.shape[:2]))
    window = clip(grow(box, 0.3 * box.w + 2 * reach, 0.9 * reach + 3), pixels)
    if confined:
        window = clip(grow(box, 1, 1), pixels)
    part = crop(pixels, window)
    box, *others = (_moved(b, -window.x, -window.y) for b in (box, *others))
    inner = grow(box, -0.1 * box.w, -0.15 * box.h) if framed else grow(box, 0.3 * reach, 0.3 * reach)
    background = commonest(crop(part, inner))
    strength = contrast(part, background)
    if without:
        crop(strength, _moved(without, -window.x, -window.y))[:] = 0
    peak = _peak(strength, box, framed)
    if peak < FAINTEST:
        return []
    labels, ids, marks = _marks(strength > 0.42 * peak, box, framed)
    lines = []
    for members in _rows(marks, box, others):
        left, top = marks[members, :2].min(axis=0).tolist()
        right, bottom = marks[members, 2:].max(axis=0).tolist()
        area = clip(grow(Box.from_corners(left, top, right, bottom), 1, 1), part)
        own = np.isin(crop(labels, area), ids[members]).astype(np.uint8)
        # Thin parts of letters fall below the threshold, so keep all but what belongs to other marks.
        foreign = cv2.dilate((crop(labels, area) > 0).astype(np.uint8) - own, np.ones((3, 3), np.uint8))
        ink = crop(strength, area) * (own | (1 - foreign))
        if bottom - top >= MIN_HEIGHT:
            lines.append(
                Line(
                    _moved(area, window.x, window.y),
                    (ink / np.percentile(ink[own > 0], 95)).clip(0, 1).astype(np.float32),
                    marks[members] + np.array([window.x, window.y] * 2),
                    ink_color(crop(part, area), ink),
                    background,
                )
            )
    return lines


def _moved(box: Box, dx: float, dy: float) -> Box:
    return box._replace(x=box.x + dx, y=box.y + dy)


def _peak(strength: np.ndarray, box: Box, framed: bool) -> float:
    """The contrast of the text itself; the page around a button may differ from its fill by more."""
    rough = float(crop(strength, grow(box, -0.05 * box.w, -0.2 * box.h)).max())
    for threshold in (0.42 * rough, FAINTEST):
        labels, ids, marks = _marks(strength > max(threshold, FAINTEST), box, framed)
        inside = crop(strength, box)[np.isin(crop(labels, box), ids[_centred_in(marks, box)])]
        if inside.size > 8:
            return float(np.percentile(inside, 95))
    return rough


def _centred_in(marks: np.ndarray, box: Box) -> np.ndarray:
    centres = (marks[:, :2] + marks[:, 2:]) / 2
    return ((centres >= box.corners[:2]) & (centres <= box.corners[2:])).all(axis=1)


def _marks(mask: np.ndarray, box: Box, framed: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The label image of `mask`, and the labels and corners of the pieces that could be parts of letters."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=8)
    x, y, w, h, area = stats[1:].T
    marks = np.stack([x, y, x + w, y + h], axis=1)
    keep = (
        (y > 0)
        & (y + h < len(mask))
        & (x > 0)
        & (x + w < mask.shape[1])
        & (h < 1.8 * box.h + 4)
        & (count <= MAX_MARKS)
    )
    keep &= ~((w > 12 * h) & (w > 0.5 * box.w))  # a rule or an underline
    if framed:
        keep &= ~((w > 0.6 * box.w) & (h > 0.6 * box.h) & (area < 0.25 * w * h))  # the outline
    order = np.flatnonzero(keep)[np.argsort(x[keep], kind="stable")]
    return labels, order + 1, marks[order]


def _rows(marks: np.ndarray, box: Box, others: Sequence[Box]) -> list[np.ndarray]:
    """For each of the element's lines, the indices of its marks."""
    heights, middles = marks[:, 3] - marks[:, 1], (marks[:, 1] + marks[:, 3]) / 2
    seeds = _centred_in(marks, grow(box, 0, 0.25 * box.h))
    if not seeds.any():
        return []
    core = seeds & _centred_in(marks, box)
    core = core if core.any() else seeds
    widths = marks[core, 2] - marks[core, 0]
    letter = float(np.median(np.repeat(heights[core], np.minimum(widths, heights[core]))))
    letters = (heights >= 0.6 * letter) & (heights <= 2.3 * letter)
    rows = []
    for top, bottom in _bands(marks[seeds & letters]):
        mine = _outside((top + bottom) / 2, box)
        rivals = [_outside((top + bottom) / 2, other) for other in others if _above_or_below(other, box)]
        if mine > min([0.8 * letter, *rivals]):
            continue
        above = np.where(letters, 0, 0.65 * letter)  # dots and accents
        near = (middles >= top - above) & (middles <= bottom + 0.25 * letter) & (heights <= 2.3 * letter)
        near &= (marks[:, 1] >= top - 0.9 * letter) & (marks[:, 3] <= bottom + 0.7 * letter)
        members = np.flatnonzero(near)
        members = members[_stretch(marks[members], box, bottom - top)]
        if letters[members].any():
            rows.append(members)
    return rows


def _bands(letters: np.ndarray) -> list[tuple[float, float]]:
    """Top and bottom of each line. Descenders may reach the next line, so only letters' middles link up."""
    if not len(letters):
        return []
    letters = letters[np.argsort(letters[:, 1] + letters[:, 3])]
    middles, height = (letters[:, 1] + letters[:, 3]) / 2, np.median(letters[:, 3] - letters[:, 1])
    groups = np.split(letters, np.flatnonzero(np.diff(middles) > 0.65 * height) + 1)
    return [(float(np.percentile(g[:, 1], 10)), float(np.percentile(g[:, 3], 60))) for g in groups]


def _outside(y: float, box: Box) -> float:
    """How far `y` lies above or below `box`; negative inside it."""
    return max(box.y - y, y - box.y - box.h)


def _above_or_below(other: Box, box: Box) -> bool:
    across = min(other.x + other.w, box.x + box.w) - max(other.x, box.x)
    return across > 0.5 * min(other.w, box.w) and abs(other.y + other.h / 2 - box.y - box.h / 2) > 0.3 * box.h


def _stretch(marks: np.ndarray, box: Box, height: float) -> slice:
    """Where a line starts and ends among `marks`: at wide gaps near the sides of `box`."""
    starts = np.append(-np.inf, np.maximum.accumulate(marks[:, 2]))  # gap i lies before mark i
    ends = np.append(marks[:, 0], np.inf)
    widths = np.minimum((ends - starts) / height, 1.1)

    def cut(side: float) -> int:
        away = np.maximum(np.maximum(starts - side, side - ends), 0)
        return int(np.argmax(widths - 0.45 * away / (0.15 * box.w + height)))

    return slice(cut(box.x), cut(box.x + box.w))
