"""An icon's shape without its colours, size or place: what the icon classifier sees, in training and in use."""

import cv2
import numpy as np

from pix2code_tf.dsl import Box

SIDE = 24
_FILLED = 22  # of SIDE, by the ink's longer side
_REACH = 0.2  # how far past its box an icon may go, as a share of the box
_INK = 0.35  # of the strongest contrast in the box
_FAINT = 8  # a contrast that is only noise


def glyph(pixels: np.ndarray, box: Box) -> np.ndarray:
    """The ink in and near `box`, centred and bright on black: (SIDE, SIDE) uint8, all black if there is none."""
    result = np.zeros((SIDE, SIDE), np.uint8)
    reach = max(box.w, box.h) * _REACH + 1
    rows, columns = _window(box, reach)
    near = pixels[rows, columns].astype(np.float32)
    own = Box(box.x - columns.start, box.y - rows.start, box.w, box.h)
    inner = _window(own, 0)
    if not near[inner].size:
        return result
    contrast = cv2.transform(np.abs(near - _ground(near[_window(own, reach / 2)])), np.full((1, 3), 1 / 3))
    if contrast[inner].max() < _FAINT:
        return result
    count, parts = cv2.connectedComponents((contrast > contrast[inner].max() * _INK).view(np.uint8))
    # A neighbour, or what lies around the icon's disc, is mostly outside the box.
    kept = np.bincount(parts[inner].ravel(), minlength=count) * 2 > np.bincount(parts.ravel())
    kept[0] = False
    if not kept.any():
        kept[1:] = True
    x, y, width, height = cv2.boundingRect(kept[parts].view(np.uint8))
    kept[0] = True  # faint detail stays
    ink = (contrast * kept[parts])[y : y + height, x : x + width]
    factor = _FILLED / max(width, height)
    width, height = max(1, round(width * factor)), max(1, round(height * factor))
    ink = cv2.resize(ink, (width, height), interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR)
    left, top = (SIDE - width) // 2, (SIDE - height) // 2
    result[top : top + height, left : left + width] = np.rint(ink * (255 / max(ink.max(), 1)))
    return result


def _window(box: Box, margin: float) -> tuple[slice, slice]:
    left, top, right, bottom = box.corners
    return (
        slice(max(0, round(top - margin)), max(0, round(bottom + margin))),
        slice(max(0, round(left - margin)), max(0, round(right + margin))),
    )


def _ground(patch: np.ndarray) -> np.ndarray:
    """The median colour of the patch's edge."""
    edge = np.concatenate((patch[0], patch[-1], patch[:, 0], patch[:, -1]))
    return np.sort(edge, axis=0)[len(edge) // 2]
