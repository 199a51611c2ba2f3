"""Find the lines of text in and around an element's box, which may be off by a letter or a word.

A mark is a connected piece of ink. Arrays of marks have a row each: left, top, right, bottom.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import cv2
import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import grow, moved
from pix2code_tf.sampling.pixels import Color, clip, commonest, contrast, crop, ink_color, quantile

FAINTEST = 22  # contrast below which nothing counts as text
ASCENT, X_HEIGHT = 0.74, 0.54  # shares of the font size, in the usual interface fonts
MIN_HEIGHT = 4  # pixels
MAX_MARKS = 4000  # more than this around one element is a photo or noise


@dataclass(frozen=True)
class Line:
    box: Box
    ink: np.ndarray  # 0 to 1, in the shape of `box`, with other marks wiped
    marks: np.ndarray  # from the left, in the image's pixels
    color: Color
    background: Color

    @cached_property
    def _letters(self) -> np.ndarray:
        heights = self.marks[:, 3] - self.marks[:, 1]
        return self.marks[heights >= 0.5 * heights.max()]

    @property
    def baseline(self) -> float:
        return quantile(self._letters[:, 3], 0.3)

    @property
    def ascent(self) -> float:
        """From the baseline to the top of the tallest letter, accents aside."""
        return self.baseline - int(self._letters[:, 1].min())

    @property
    def stroke(self) -> float:
        """The width of its strokes, in pixels."""
        ink = np.pad(self.ink, 1)
        perimeter = np.hypot(np.diff(ink, axis=0)[:, 1:], np.diff(ink, axis=1)[1:]).sum()
        return float(2 * ink.sum() / perimeter)


def find_lines(
    pixels: np.ndarray,
    box: Box,
    others: Sequence[Box] = (),
    within: Box | None = None,
    framed: bool = False,
    wraps: bool = False,
) -> list[Line]:
    """The lines that belong to `box` rather than to `others`, from the top. None reaches out of `within`.

    A `framed` box is a button or a field: it may have an outline, a fill of its own, and icons at the ends.
    One that `wraps` may miss a whole line.
    """
    reach = min(box.h, 0.04 * max(pixels.shape[:2]))
    window = clip(grow(box, 0.45 * box.w + 4 * reach, (1.5 if wraps else 0.9) * reach + 3), pixels, within)
    part = crop(pixels, window)
    box, *others = (moved(b, -window.x, -window.y) for b in (box, *others))
    inner = grow(box, -0.1 * box.w, -0.2 * box.h) if framed else box
    background = commonest(crop(part, inner if framed else grow(box, 0.3 * reach, 0.3 * reach)))
    strength = contrast(part, background)
    inked = crop(strength, inner)[crop(strength, inner) > FAINTEST]
    if not inked.size:
        return []
    labels, ids, marks = _marks(strength > 0.42 * quantile(inked, 0.93), box, framed)
    lines = []
    for members in _rows(marks, box, others, 2.2 if wraps else 0.8):
        members = members[_between_icons(marks[members])] if framed else members
        found = Box.from_corners(*marks[members, :2].min(0).tolist(), *marks[members, 2:].max(0).tolist())
        if found.h >= MIN_HEIGHT:
            area = clip(grow(found, 1, 1), part)
            ink = isolate(crop(strength, area), crop(labels, area), ids[members])
            color = ink_color(crop(part, area), ink)
            placed = marks[members] + np.array(window[:2] * 2)
            lines.append(Line(moved(area, window.x, window.y), ink, placed, color, background))
    return lines


def _marks(mask: np.ndarray, box: Box, framed: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The label image of `mask`, and the labels and corners of the marks that could be parts of letters."""
    depth = (
        cv2.CV_16U if np.count_nonzero(mask) < 65_000 else cv2.CV_32S
    )  # 16 bits take a quarter of the time
    count, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), ltype=depth)
    x, y, w, h, area = stats[1:].T
    keep = (y > 0) & (y + h < len(mask)) & (h < 1.8 * box.h + 4) & (count <= MAX_MARKS)
    keep &= ~((w > 12 * h) & (w > 0.5 * box.w))  # a rule or an underline
    if framed:  # an outline, whole or in pieces
        keep &= ~((w > 0.6 * box.w) & (h > 0.6 * box.h) & (area < 0.25 * w * h))
        keep &= (x > 1) & (x + w < mask.shape[1] - 1)
    order = np.flatnonzero(keep)[np.argsort(x[keep], kind="stable")]
    return labels, order + 1, np.stack([x, y, x + w, y + h], axis=1)[order]


def isolate(strength: np.ndarray, labels: np.ndarray, ids: np.ndarray) -> np.ndarray:
    """Ink from 0 to 1. Hairlines are too faint to be part of any mark, so all but foreign marks stays."""
    is_own = np.zeros(int(labels.max()) + 1, bool)
    is_own[ids] = True
    own = is_own[labels]
    foreign = cv2.dilate(((labels > 0) & ~own).view(np.uint8), np.ones((3, 3), np.uint8))
    ink = (strength * (own | (foreign == 0))).astype(np.float32)
    return np.minimum(ink / quantile(strength[own], 0.95), 1)


def _rows(marks: np.ndarray, box: Box, others: Sequence[Box], slack: float) -> list[np.ndarray]:
    """For each line, the indices of its marks. Its middle may lie `slack` letters' heights outside `box`."""
    widths, heights = (marks[:, 2:] - marks[:, :2]).T
    middles = (marks[:, 1] + marks[:, 3]) / 2
    core = centred_in(marks, box)
    if not core.any():
        return []
    # The usual letter's height; dots, commas and specks count for less.
    letter = quantile(np.repeat(heights[core], np.minimum(widths, heights)[core]), 0.5)
    letters = (heights >= 0.6 * letter) & (heights <= 2.3 * letter)
    rivals = [other for other in others if _above_or_below(other, box)]
    taken = np.zeros(len(marks), bool)
    for other in others:
        if other not in rivals and other.y < box.y + box.h and box.y < other.y + other.h:
            taken |= centred_in(marks, other) & ~core
    rows = []
    for band in _bands(
        marks[letters & centred_in(marks, grow(box, 0.08 * box.w, (slack + 0.5) * letter))], box
    ):
        top, bottom, size = band.y, band.y + band.h, max(letter, 0.6 * band.h)
        if _outside(band, box) > min([slack * letter, *(_outside(band, rival) for rival in rivals)]):
            continue
        above = np.where(heights < 0.6 * size, 0.65 * size, 0)  # dots and accents
        near = (middles >= top - above) & (middles <= bottom + 0.25 * size) & (heights <= 2.3 * size)
        near &= (marks[:, 1] >= top - 0.9 * size) & (marks[:, 3] <= bottom + 0.7 * size)
        members = np.flatnonzero(near)
        if not (letters & ~taken)[members].any():
            continue
        members = members[_between_gaps(marks[members], taken[members], box, bottom - top)]
        if letters[members].any():
            rows.append(members)
            box = box.union(box._replace(x=int(marks[members[0], 0]), w=0))  # the next line may be short
    return rows


def centred_in(marks: np.ndarray, box: Box) -> np.ndarray:
    centres = (marks[:, :2] + marks[:, 2:]) / 2
    return ((centres >= box.corners[:2]) & (centres <= box.corners[2:])).all(axis=1)


def _above_or_below(other: Box, box: Box) -> bool:
    across = min(other.x + other.w, box.x + box.w) - max(other.x, box.x)
    return across > 0.5 * min(other.w, box.w) and abs(other.y + other.h / 2 - box.y - box.h / 2) > 0.3 * box.h


def _outside(band: Box, box: Box) -> float:
    """How far the middle of `band` lies above or below `box`; negative inside it."""
    return abs(band.y + band.h / 2 - box.y - box.h / 2) - box.h / 2


def _bands(letters: np.ndarray, box: Box) -> list[Box]:
    """Each line, down to its baseline. Descenders may reach the next, so only letters' middles link up."""
    if not len(letters):
        return []
    letters = letters[np.argsort(letters[:, 1] + letters[:, 3])]
    middles, height = (letters[:, 1] + letters[:, 3]) / 2, quantile(letters[:, 3] - letters[:, 1], 0.5)
    bands: list[Box] = []
    for group in np.split(letters, np.flatnonzero(np.diff(middles) > 0.65 * height) + 1):
        left, top, right, bottom = group.T
        band = Box.from_corners(left.min(), quantile(top, 0.1), right.max(), quantile(bottom, 0.6))
        if bands and max(_outside(bands[-1], box), _outside(band, box)) < 0:
            # The parts of Chinese characters stack too, but closer than lines do.
            both = band.union(bands[-1])
            if band.y - bands[-1].y - bands[-1].h < (0.15 if both.w < 5 * both.h else 0.08) * both.h:
                band = band.union(bands.pop())
        bands.append(band)
    return bands


def _gaps(marks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where the space before each mark, and after the last, starts and ends."""
    return np.append(-np.inf, np.maximum.accumulate(marks[:, 2])), np.append(marks[:, 0], np.inf)


def _between_gaps(marks: np.ndarray, taken: np.ndarray, box: Box, height: float) -> slice:
    """Where a line starts and ends among `marks`: at wide gaps near the sides of `box`.

    A gap counts for more where the marks that are `taken` by a neighbour start.
    """
    starts, ends = _gaps(marks)
    meets = np.diff(taken, prepend=False, append=False)
    widths = np.minimum((ends - starts) / height * (1 + meets), 1.1)
    before = np.append(0, taken.cumsum())

    def merits(side: float) -> np.ndarray:
        away = np.maximum(np.maximum(starts - side, side - ends), 0)
        stolen = np.abs(before - before[away.argmin()])
        return widths - 0.45 * np.tanh(away / (0.15 * box.w + height)) - 0.12 * stolen

    middle = int(np.abs(marks[:, 0] + marks[:, 2] - 2 * box.x - box.w).argmin()) + 1
    return slice(merits(box.x)[:middle].argmax(), middle + merits(box.x + box.w)[middle:].argmax())


def _between_icons(marks: np.ndarray) -> slice:
    """Leave out an icon at either end: it stands apart, and not on the baseline as a letter would."""
    starts, ends = _gaps(marks)
    baseline = median(marks[:, 3].tolist())
    height = max(baseline - quantile(marks[:, 1], 0.2), 1)
    cuts = np.flatnonzero(ends - starts > 0.35 * height)  # the first and the last are the line's ends

    def is_icon(piece: np.ndarray, cut: int) -> bool:
        left, (right, bottom) = piece[0, 0], piece[:, 2:].max(axis=0)
        if len(piece) > len(marks) / 2 or right - left > 1.8 * height:
            return False
        widths, heights = (piece[:, 2:] - piece[:, :2]).T
        looms = bottom > baseline + 0.08 * height and (np.minimum(widths, heights) > 1.05 * height).any()
        floats = bottom < baseline - 0.08 * height and ends[cut] - starts[cut] > 0.8 * height
        return looms or floats or ends[cut] - starts[cut] > 2.5 * height

    first = cuts[1] if len(cuts) > 2 and is_icon(marks[: cuts[1]], cuts[1]) else 0
    last = cuts[-2] if cuts[-2] > first and is_icon(marks[cuts[-2] :], cuts[-2]) else len(marks)
    return slice(first, last)
