"""Where the screen lies in a capture, and how many pixels make a point."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import iou, share_in
from pix2code_tf.sampling.pixels import contrast, crop

# Widths in pixels of common phones' screenshots, with their pixels per point.
PHONES = (
    dict.fromkeys((320, 360, 375, 390, 393, 402, 412, 414, 428, 430, 440), (1.0,))
    | dict.fromkeys((640, 720, 750, 828), (2.0,))
    | dict.fromkeys((1125, 1170, 1179, 1206, 1242, 1284, 1290, 1320), (3.0,))
    | {1080: (2.625, 3.0), 1440: (3.5, 4.0)}
)
USUAL_WIDTH = {"phone": 385, "desktop": 1300}  # points
USUAL_FONT = 15.5  # points
USUAL_SCALES = (1.0, 1.5, 2.0, 3.0)


def find_screen(pixels: np.ndarray, leaves: Sequence[Box], panels: Sequence[Box]) -> Box:
    """The capture without a plain margin. `panels` are cards and rows, which look the same on a plain page."""
    whole = Box(0, 0, pixels.shape[1], pixels.shape[0])
    if np.ptp(pixels[[0, 0, -1, -1], [0, -1, 0, -1]], axis=0).max() > 6:
        return whole
    differs = (contrast(pixels, tuple(pixels[0, 0].tolist())) > 6).view(np.uint8)
    columns = np.flatnonzero(cv2.reduce(differs, 0, cv2.REDUCE_SUM, dtype=cv2.CV_32S) > 0.3 * whole.h)
    rows = np.flatnonzero(cv2.reduce(differs, 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S) > 0.2 * whole.w)
    if not len(columns) or not len(rows):
        return whole
    screen = Box.from_corners(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)
    inside = crop(differs, screen)
    framed = min(inside[:, :4].max(axis=1).mean(), inside[:, -4:].max(axis=1).mean()) > 0.97
    holds_all = all(share_in(leaf, screen) > 0.5 for leaf in leaves)
    return screen if framed and holds_all and all(iou(p, screen) < 0.85 for p in panels) else whole


def infer_scale(width: float, font: float | None, device: str) -> float:
    """Pixels per point, from the screen's width and its body text's size, both in pixels."""
    by_width = width / USUAL_WIDTH[device]
    by_font = font / USUAL_FONT if font else by_width
    known = PHONES.get(round(width)) if device == "phone" else None
    if known and 0.6 < by_font / known[0] < 1.6:
        return _nearest(known, by_font)
    # Phones are all about as wide, unless the text says that this is not one. Windows have any width.
    trust = 0.8 if device == "phone" and 0.6 < by_font / by_width < 1.6 else 0.2
    guess = max(by_width**trust * by_font ** (1 - trust), 0.1)
    usual = _nearest(USUAL_SCALES, guess)
    if device == "desktop" and (0.74 < guess < 1.33 or 1.6 < guess < 2.5):
        return float(round(guess))  # most screens have one of these two
    return usual if abs(math.log(usual / guess)) < (0.09 if device == "phone" else 0.25) else round(guess, 2)


def _nearest(scales: Sequence[float], guess: float) -> float:
    return min(scales, key=lambda scale: abs(scale - guess))
