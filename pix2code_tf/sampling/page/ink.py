"""Cut each line of text out of the page, whole and alone, however the finds divide it. Sizes here are pixels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import grow, middle, moved, share_in
from pix2code_tf.sampling.finds import LINE_HEIGHT, LINES, Find
from pix2code_tf.sampling.lines import MIN_HEIGHT, Line, centred_in, isolate
from pix2code_tf.sampling.page.parts import TOGGLES, Near
from pix2code_tf.sampling.page.tidy import FRAMES
from pix2code_tf.sampling.pixels import Color, clip, commonest, contrast, crop, difference, quantile

FAINTEST = 12  # a find vouches for text that is fainter than any that would be taken for it unaided
# The widest space in a line, in font sizes: within one find, and where two meet.
SPACE, SEAM = 1.3, 0.62


@dataclass(frozen=True)
class Cutting:
    line: Line
    finds: tuple[Find, ...]  # those that it was found by
    em: float  # its font size, by them
    underlined: np.ndarray  # for each column of its ink


def cut_lines(pixels: np.ndarray, finds: Sequence[Find]) -> Iterator[Cutting]:
    """From the top of the page. No ink is in two of them."""
    near = Near((find.box, find) for find in finds)
    taken: Near[Box] = Near()
    for chain in _chains(pixels, [find for find in finds if find.kind in LINES], near):
        for cutting in _cut(pixels, chain, near, taken):
            box = cutting.line.box
            if all(share_in(box, other) < 0.5 for other in taken.touching(box)):
                taken.add(box, box)
                yield cutting


def _frame(find: Find, near: Near[Find]) -> Find | None:
    around = (other for other in near.touching(find.box) if other.kind in FRAMES)
    return next((other for other in around if share_in(find.box, other.box) > 0.6), None)


def _chains(pixels: np.ndarray, lines: Sequence[Find], near: Near[Find]) -> list[list[Find]]:
    """Finds that may be pieces of one line, from the left."""
    chains: list[list[Find]] = []
    ends: dict[Find, list[Find]] = {}
    for find in sorted(lines, key=lambda find: find.box.x):
        box = find.box
        for last in near.touching(Box(box.x - 0.8 * box.h, box.y, 0.8 * box.h + 1, box.h)):
            low, high = sorted((box.h, last.box.h))
            if (
                last in ends
                and high < 1.25 * low + 3
                and abs(middle(box)[1] - middle(last.box)[1]) < 0.3 * high
                and _frame(last, near) is _frame(find, near)
                and _same_ground(pixels, last.box, box)
            ):
                ends[find] = ends.pop(last)
                break
        else:
            ends[find] = []
            chains.append(ends[find])
        ends[find].append(find)
    return sorted(chains, key=lambda chain: chain[0].box.y)


def _same_ground(pixels: np.ndarray, a: Box, b: Box) -> bool:
    return difference(*(commonest(crop(pixels, grow(box, 1, 1))) for box in (a, b))) < 32


def _cut(pixels: np.ndarray, chain: Sequence[Find], near: Near[Find], taken: Near[Box]) -> Iterator[Cutting]:
    whole = chain[0].box.union(*(find.box for find in chain))
    em = median(find.box.h for find in chain) / LINE_HEIGHT
    frame = _frame(chain[0], near)
    window = clip(
        grow(whole, 2 * em, 0.2 * em + 2),
        pixels,
        frame.box.union(grow(whole, 0.5 * em, 0)) if frame else None,
    )
    part, box = crop(pixels, window), moved(whole, -window.x, -window.y)
    background = commonest(crop(part, grow(box, 1, -0.05 * box.h)))
    strength = _strength(part, background, box, em)
    core = crop(strength, grow(box, 0, -0.15 * box.h))
    if not (core > FAINTEST).any():
        return
    mask = (strength > max(0.35 * quantile(core[core > FAINTEST], 0.93), FAINTEST / 2)).view(np.uint8)
    underlined = _wipe_underline(mask, strength, box, em)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    ids = np.argsort(stats[1:, 0], kind="stable") + 1
    marks = np.hstack([stats[ids, :2], stats[ids, :2] + stats[ids, 2:4]]) + np.array(window[:2] * 2)
    rivals = [o.box for o in near.touching(window) if o.kind in (*LINES, *TOGGLES, "icon") and o not in chain]
    own = _own_marks(marks, whole, window, rivals, em)
    for other in taken.touching(whole):
        own &= ~centred_in(marks, grow(other, 0, -0.15 * other.h))
    ids, marks = ids[own], marks[own]
    for piece in _pieces(marks, chain, em):
        found = Box.from_corners(*marks[piece, :2].min(0).tolist(), *marks[piece, 2:].max(0).tolist())
        finds = tuple(f for f in chain if f.box.x < found.x + found.w and found.x < f.box.x + f.box.w)
        is_legible = found.h >= MIN_HEIGHT or (found.h > 1 and len(piece) > 3)  # or a password's dots
        if is_legible and any(max(share_in(found, f.box), share_in(f.box, found)) > 0.3 for f in finds):
            area = clip(moved(grow(found, 1, 1), -window.x, -window.y), part)
            ink = isolate(crop(strength, area), crop(labels, area), ids[piece])
            color = _usual_color(crop(part, area), crop(strength, area) * (ink > 0), em)
            line = Line(moved(area, window.x, window.y), ink, marks[piece], color, background)
            yield Cutting(line, finds, em, underlined[int(area.x) : int(area.x + area.w)])


def _usual_color(pixels: np.ndarray, strength: np.ndarray, em: float) -> Color:
    """The colour of most of a line's letters: in the middle, by strength, of the strongest pixels along it."""
    peaks, stretch = strength.max(axis=0), max(int(2.5 * em), 1)
    columns = [
        start + int(peaks[start : start + stretch].argmax()) for start in range(0, len(peaks), stretch)
    ]
    column = sorted(columns, key=peaks.__getitem__)[int(0.6 * len(columns))]
    red, green, blue = pixels[strength[:, column].argmax(), column].tolist()
    return red, green, blue


def _strength(part: np.ndarray, background: Color, box: Box, em: float) -> np.ndarray:
    """How much each pixel looks like ink. On a photo or a gradient, that is how it differs from those near it."""
    strength = contrast(part, background)
    if quantile(crop(strength, box), 0.4) < 4:
        return strength
    grey = cv2.cvtColor(part, cv2.COLOR_RGB2GRAY)
    dark, usual, light = (quantile(crop(grey, box), share) for share in (0.02, 0.5, 0.98))
    operation = cv2.MORPH_TOPHAT if light - usual > usual - dark else cv2.MORPH_BLACKHAT
    return cv2.morphologyEx(grey, operation, np.ones((int(0.5 * em) | 1,) * 2, np.uint8))


def _wipe_underline(mask: np.ndarray, strength: np.ndarray, box: Box, em: float) -> np.ndarray:
    """Take long level strokes out of the lower part of a line, and tell which columns had one."""
    start = max(round(box.y + 0.7 * box.h), 1)
    if start >= len(mask):
        return np.zeros(mask.shape[1], bool)
    level = np.ones((1, int(1.3 * em) | 1), np.uint8)
    strokes = cv2.morphologyEx(mask[start:], cv2.MORPH_OPEN, level, borderValue=0).view(bool)
    rows = np.flatnonzero(strokes.any(axis=1)) + start
    # The feet of letters may run together too, but then there is no clear row above them.
    if not rows.size or mask[rows[0] - 1, strokes[rows[0] - start]].mean() > 0.3:
        return np.zeros(mask.shape[1], bool)
    mask[start:][strokes] = strength[start:][strokes] = 0
    is_border = strokes[:, [0, -1]].any()  # it runs on beyond the line
    return np.logical_and(strokes.any(axis=0), not is_border)


def _own_marks(marks: np.ndarray, box: Box, window: Box, rivals: Sequence[Box], em: float) -> np.ndarray:
    """Which marks are letters of the line in `box`, or may continue it."""
    left, top, right, bottom = marks.T
    x, y = (left + right) / 2, (top + bottom) / 2
    own = (np.abs(y - middle(box)[1]) < 0.5 * box.h) & (bottom - top < min(1.25 * box.h + 2, window.h))
    own &= (right - left < 2.5 * em) | (bottom - top > 0.3 * em)  # not a rule
    cut_off = (top <= window.y) | (bottom >= window.y + window.h)
    own &= ~cut_off | (np.abs(y - middle(box)[1]) < 0.3 * box.h)
    outside = (x < box.x) | (x > box.x + box.w)
    own &= ~(outside & (cut_off | (left <= window.x) | (right >= window.x + window.w)))
    for rival in rivals:
        is_icon_in_line = share_in(rival, box) > 0.5 and rival.w < 1.5 * rival.h
        own &= ~(centred_in(marks, rival) & (outside | is_icon_in_line))
    return own


def _pieces(marks: np.ndarray, chain: Sequence[Find], em: float) -> list[np.ndarray]:
    """The indices of the marks between the gaps that are too wide for a space."""
    if not len(marks):
        return []
    starts, ends = np.maximum.accumulate(marks[:-1, 2]), marks[1:, 0]
    widest = np.full(len(starts), 0.3 * em)  # beyond the finds, only the rest of a word belongs
    widest[(starts > chain[0].box.x + 2) & (ends < chain[-1].box.x + chain[-1].box.w - 2)] = SEAM * em
    for find in chain:
        widest[(starts > find.box.x + 2) & (ends < find.box.x + find.box.w - 2)] = SPACE * em
    return np.split(np.arange(len(marks)), np.flatnonzero(ends - starts > widest) + 1)
