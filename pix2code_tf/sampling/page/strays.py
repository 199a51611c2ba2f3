"""Find the ink that the detector passed over: text, small signs and drawings. Sizes here are pixels."""

from collections.abc import Sequence

import cv2
import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import grow, share_in
from pix2code_tf.sampling.finds import Find
from pix2code_tf.sampling.page.parts import Near
from pix2code_tf.sampling.page.surfaces import blobs
from pix2code_tf.sampling.page.tidy import FRAMES
from pix2code_tf.sampling.pixels import commonest, contrast, crop

STRAY = 0.0  # the score of a find that no detector made
SHARP = 28  # the least step from one pixel to the next at the edge of a letter
TALLEST = 56  # points, of a letter


def find_strays(
    pixels: np.ndarray, steps: np.ndarray, finds: Sequence[Find], scale: float
) -> tuple[list[Find], list[Find]]:
    """`text` finds for what could be lines, until they are read, and `image` finds for larger drawings."""
    mask = (steps > SHARP).view(np.uint8)
    for find in finds:
        if find.kind not in FRAMES:
            crop(mask, grow(find.box, 2, 1))[:] = 0
    near = Near((find.box, find) for find in finds)
    drawings, letters = [], []
    for box, area in blobs(mask, 4 * scale):
        if box.w < 2 or any(share_in(other.box, box) > 0.5 for other in near.touching(box)):
            continue  # an outline around something
        if box.h <= TALLEST * scale and box.w < 12 * box.h:
            letters.append(box)
        elif min(box.w, box.h) > 24 * scale and area > 5 * (box.w + box.h) and not near.touching(box):
            drawings.append(Find("image", box, STRAY))
    pictures = []
    for drawing in sorted(drawings, key=lambda find: -find.box.w * find.box.h):
        if not near.touching(drawing.box):
            pictures.append(drawing)
            near.add(drawing.box, drawing)
    mask[:] = 0
    for box in letters:
        if not any(o.kind == "image" and share_in(box, o.box) > 0.5 for o in near.touching(box)):
            crop(mask, grow(box, round(0.4 * box.h), 0))[:] = 1
    words = (
        [grow(box, -min(0.3 * box.h, 0.4 * box.w), 0) for box, _ in blobs(mask, 6 * scale)] if letters else []
    )
    lines = [
        grow(box, 0, 0.12 * box.h)
        for box in words
        if box.h <= TALLEST * scale and 0 < box.y < len(mask) - box.h - 1 and _on_plain(pixels, box)
    ]
    return [Find("text", box, STRAY) for box in lines], pictures


def _on_plain(pixels: np.ndarray, box: Box) -> bool:
    """Whether the ground is flat, which that of a photo's details is not."""
    part = crop(pixels, grow(box, 2, 2))
    return cv2.countNonZero((contrast(part, commonest(part)) < 12).view(np.uint8)) > 0.4 * part[..., 0].size
