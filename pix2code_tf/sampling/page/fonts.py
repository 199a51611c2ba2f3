"""How much room text takes when it is drawn again, and the type that makes it take the room that it had."""

import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from statistics import median
from typing import Any

import cv2
import numpy as np

from pix2code_tf.sampling.lines import Line
from pix2code_tf.sampling.pixels import luma
from pix2code_tf.sampling.words import BLUR

# The widths of the ASCII characters from the space on, in thousandths of the size. Helvetica, Arial and Liberation
# Sans share them, and the platforms' own interface fonts are within a few percent.
_REGULAR = """
278 278 355 556 556 889 667 191 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556 556
556 278 278 584 584 584 556 1015 667 667 722 722 667 611 778 722 278 500 667 556 833 722 778 667 778
722 667 611 722 667 944 667 667 611 278 278 278 469 556 333 556 556 500 556 556 278 556 556 222 222
500 222 833 556 556 556 556 333 500 278 556 500 722 500 500 500 334 260 334 584
"""
_BOLD = """
278 333 474 556 556 889 722 238 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556 556
556 333 333 584 584 584 611 975 722 722 722 722 667 611 778 722 278 556 722 611 833 722 778 667 778
722 667 611 722 667 944 667 667 611 333 278 333 584 556 333 556 611 556 611 556 333 611 611 278 278
556 278 889 611 611 611 611 389 556 333 611 556 778 556 556 500 389 280 389 584
"""
_WIDTHS = [[int(width) / 1000 for width in table.split()] for table in (_REGULAR, _BOLD)]
BOLD = 0.08  # the width of strokes in font sizes, between the weights 400 and 600
MONO = 0.6  # the width of every character of a monospaced font


@cache
def _advance(character: str, bold: bool) -> float:
    code = ord(unicodedata.normalize("NFD", character)[0]) - 32
    if 0 <= code < 95:
        return _WIDTHS[bold][code]
    if unicodedata.east_asian_width(character) in "WF" or character in "—…→←":
        return 1
    return 0.3 if character in "‘’“”·•" else 0.6  # noqa: RUF001


def ems(text: str, look: Mapping[str, Any]) -> float:
    """The width of `text` in font sizes."""
    if look.get("font") == "mono":
        return MONO * len(text)
    bold = look.get("bold", False)
    return sum(_advance(character, bold) for character in text)


def count_lines(text: str, look: Mapping[str, Any], width: float) -> int:
    """How many lines `text` wraps to."""
    room, space = width / look["size"], ems(" ", look)
    lines, used = 1, -space
    for word in text.split():
        length = ems(word, look)
        if used > 0 and used + space + length > room:
            lines, used = lines + 1, -space
        used += space + length
        while used > room > 1:  # a word that is too long is broken
            lines, used = lines + 1, used - room
    return lines


def is_mono(line: Line, text: str) -> bool:
    """Whether its letters stand at even steps. Digits do so in most fonts."""
    narrow = sum(character in "fijlrt .,:()" for character in text)
    if narrow < 3 or sum(map(str.islower, text)) < 8 or len(line.marks) < 0.6 * len(text):
        return False
    centres = (line.marks[:, 0] + line.marks[:, 2]) / 2
    steps = line.box.w / (len(text) + np.linspace(-1, 1, 9))
    evenness = np.abs(np.exp(2j * np.pi * centres / steps[:, None]).mean(axis=1)).max()
    return bool(evenness > 0.68 + 2.6 / len(text) and steps[4] > 0.7 * line.ascent)


def are_bold(lines: Sequence[Line], sizes: Sequence[float]) -> list[bool]:
    """Lines of a medium weight go with the others of their colour, so that like labels come out alike."""
    weights = [(line.stroke - BLUR) / size for line, size in zip(lines, sizes, strict=True)]
    medium: dict[float, list[int]] = defaultdict(list)
    for index, weight in enumerate(weights):
        if abs(weight - BOLD) < 0.009:
            medium[luma(lines[index].color) // 48].append(index)
    for indices in medium.values():
        usual = median(weights[index] for index in indices)
        for index in indices:
            weights[index] = usual
    return [weight > BOLD for weight in weights]


def have_serifs(lines: Sequence[tuple[Line, str]]) -> bool:
    """Whether most of the stems in some lines, given with their text, stand on feet."""
    feet = [_feet(line) for line, text in lines if sum(map(str.islower, text)) > 5 and line.ascent > 7]
    beside = np.concatenate([np.zeros(0), *feet])
    return len(beside) > 12 and bool(beside.mean() > 0.44 + 3 / len(beside))


def _feet(line: Line) -> np.ndarray:
    """The ink on the baseline in the columns beside each stem that are clear higher up."""
    base, foot = int(line.baseline - line.box.y), round(0.12 * line.ascent)
    body = line.ink[base - round(0.6 * line.ascent) : base - foot - 1]
    stems = (body.min(axis=0) > 0.35).view(np.uint8)
    near = cv2.dilate(stems[None], np.ones((1, 2 * foot + 1), np.uint8))[0] > 0
    return line.ink[base - foot : base].max(axis=0)[near & (body[len(body) // 2 :].max(axis=0) < 0.35)]


def snap_sizes(sizes: Sequence[tuple[Hashable, float, int]]) -> list[int]:
    """Whole sizes for lines given as (style, size, length of text). Near ones become the one that most text has,
    first among lines of one style, which seldom differ by little, and then over the page."""
    styles: dict[Hashable, list[int]] = defaultdict(list)
    for index, (style, _, _) in enumerate(sizes):
        styles[style].append(index)
    pooled = [size for _, size, _ in sizes], [length for _, _, length in sizes]
    for indices in styles.values():
        _pool(*pooled, indices, 0.06)
    _pool(*pooled, range(len(sizes)), 0.025)
    return [min(max(round(size), 1), 1000) for size in pooled[0]]


def _pool(sizes: list[float], weights: list[int], indices: Sequence[int], slack: float) -> None:
    """Give each cluster among `indices` its mean size and its total weight, starting from the heaviest."""
    values, heft = np.array([sizes[i] for i in indices]), np.array([weights[i] for i in indices], float)
    reach, free = slack + 0.5 / heft, np.ones(len(values), bool)  # short text is measured less well
    while free.any():
        bins = np.round(np.log(values[free]) / slack).astype(int)
        heaviest = bins == bins.min() + np.bincount(bins - bins.min(), heft[free]).argmax()
        centre = np.average(values[free][heaviest], weights=heft[free][heaviest])
        members = free & (np.abs(np.log(values / centre)) <= reach)
        size, weight = float(np.average(values[members], weights=heft[members])), int(heft[members].sum())
        for member in np.flatnonzero(members).tolist():
            sizes[indices[member]], weights[indices[member]] = size, weight
        free &= ~members
