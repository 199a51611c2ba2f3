"""The parts of an RGB array under boxes, and the colours in them."""

from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import grow, iou, moved
from pix2code_tf.encoding import image_bytes

Color = tuple[int, int, int]

_SAMPLES = 2500  # pixels that are enough to tell an area's colour


def clip(box: Box, pixels: np.ndarray, within: Box | None = None) -> Box:
    """`box` in whole pixels, inside the image and `within`, and never empty."""
    x0, y0, x1, y1 = map(int, clip(within, pixels).corners if within else (0, 0, *pixels.shape[1::-1]))
    left, top, right, bottom = map(round, box.corners)
    left, top = min(max(left, x0), x1 - 1), min(max(top, y0), y1 - 1)
    return Box.from_corners(left, top, min(max(right, left + 1), x1), min(max(bottom, top + 1), y1))


def crop(pixels: np.ndarray, box: Box) -> np.ndarray:
    """A view of the part under `box`."""
    left, top, right, bottom = map(int, clip(box, pixels).corners)
    return pixels[top:bottom, left:right]


def quantile(values: np.ndarray, share: float) -> float:
    """The value that `share` of `values` lie below. On short arrays, a tenth of the time of NumPy's."""
    index = round(share * (values.size - 1))
    return float(np.partition(values, index, axis=None)[index])


def commonest(pixels: np.ndarray) -> Color:
    """The colour that most of `pixels` have, allowing for noise."""
    if pixels.ndim == 3:
        step = int((pixels.shape[0] * pixels.shape[1] / _SAMPLES) ** 0.5) or 1
        pixels = pixels[::step, ::step].reshape(-1, 3)
    bins = (pixels >> 3).astype(np.int32) @ np.array([1024, 32, 1], np.int32)
    alike = pixels[bins == np.bincount(bins).argmax()]
    red, green, blue = np.sort(alike, axis=0)[len(alike) // 2].tolist()
    return red, green, blue


def surroundings(pixels: np.ndarray, box: Box) -> Color:
    """The commonest colour along the edge of `box`."""
    part = crop(pixels, box)
    return commonest(np.concatenate([part[0], part[-1], part[:, 0], part[:, -1]]))


def edge_color(pixels: np.ndarray, box: Box, fill: Color) -> Color | None:
    """The colour of a line along all four sides of `box`. A blend of `fill` and what is outside is no line."""
    part, sides = crop(pixels, grow(box, 3, 3)), []
    is_cut_off = box.y + box.h >= len(pixels)  # then its top stands for its bottom
    for turns in (0, 1, 0 if is_cut_off else 2, 3):
        side = np.rot90(part, turns)[:7]
        middle = side[:, side.shape[1] // 3 : 2 * side.shape[1] // 3 + 1]
        colors = np.median(middle, axis=1).astype(int)  # from the outside in
        beyond = np.maximum(np.minimum(colors[0], fill) - colors, colors - np.maximum(colors[0], fill))
        sides.append((int(beyond.max()), colors[beyond.max(axis=1).argmax()].tolist()))
    (weakest, _), _, (_, (red, green, blue)), _ = sorted(sides)
    return (red, green, blue) if weakest > 2 else None


def fill_between(pixels: np.ndarray, box: Box, covered: Sequence[Box]) -> Color | None:
    """The colour of `box` around the `covered` parts, if enough of it shows."""
    box = clip(box, pixels)
    step = int((box.w * box.h / _SAMPLES) ** 0.5) or 1
    samples = crop(pixels, box)[::step, ::step]
    shows = np.ones(samples.shape[:2], bool)
    for part in covered:
        if iou(part, box):
            crop(shows, Box(*(v / step for v in moved(part, -box.x, -box.y))))[:] = False
    return commonest(samples[shows]) if shows.mean() > 0.12 else None


def contrast(pixels: np.ndarray, color: Color) -> np.ndarray:
    """How far each pixel is from `color`, 0-255. Channels weigh as in luma, which JPEG keeps sharp."""
    row = np.tile(np.array(color, np.uint8), (1, pixels.shape[1], 1))
    flat = cv2.repeat(row, len(pixels), 1)
    return cv2.cvtColor(cv2.absdiff(pixels, flat, dst=flat), cv2.COLOR_RGB2GRAY)


def ink_color(pixels: np.ndarray, strength: np.ndarray) -> Color:
    """The colour where `strength` peaks: the core of strokes, not their blended edges."""
    return commonest(pixels[strength >= 0.93 * quantile(strength[strength >= strength.max() / 2], 0.95)])


def difference(a: Color, b: Color) -> int:
    return max(abs(one - other) for one, other in zip(a, b, strict=True))


def is_vivid(color: Color) -> bool:
    """Whether it is a hue rather than a grey, a tinted grey or a pale wash."""
    return max(color) - min(color) > 45


def luma(color: Color) -> float:
    return 0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2]


def vivid_color(pixels: np.ndarray) -> Color | None:
    """The strongest hue that covers more than a fringe of `pixels`."""
    chroma = np.ptp(pixels, axis=2)
    if (chroma > 45).mean() < 0.02:
        return None
    return commonest(pixels[chroma >= 0.85 * quantile(chroma, 0.99)])


def to_png(pixels: np.ndarray) -> bytes:
    return image_bytes(Image.fromarray(pixels), compress_level=3)
