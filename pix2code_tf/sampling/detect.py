"""Run the page network over an image of any size and density, and name the icons that it finds."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.look import ICON_NAMES
from pix2code_tf.sampling.cells import CHANNELS, to_finds
from pix2code_tf.sampling.finds import CELL, LINE_HEIGHT, Find
from pix2code_tf.sampling.glyph import glyph
from pix2code_tf.sampling.runner import Run
from pix2code_tf.sampling.scale import PHONES, infer_scale

STRIDE = 32  # of the CNN's coarsest level; its input's sides are multiples of it
_TILE, _CONTEXT = (
    (2048, 1024),
    (256, 96),
)  # width and height: of what is read at once, and of what is seen around it
_LEAST_SCALE = 0.5  # enlarging more adds no detail
_PHONE_WIDTH = 36  # at most, in font sizes
_SURE_ICON = 0.8  # an icon that is named wrongly is worse than one that is cropped
_GLYPHS = 256  # at once


def detect(run: Run, pixels: np.ndarray, scale: float | None = None) -> tuple[list[Find], float]:
    """The finds, and the pixels per point. The network reads at about one pixel per point."""
    used = scale or _first_guess(pixels.shape[1], pixels.shape[0])
    finds = _finds_at(run, pixels, used)
    for _ in range(0 if scale else 2):
        fonts = [find.box.h / LINE_HEIGHT for find in finds if find.kind == "text"]
        if len(fonts) < 3:
            break
        font, width = median(fonts), pixels.shape[1]
        scale = infer_scale(width, font, "phone" if width / font < _PHONE_WIDTH else "desktop")
        if abs(math.log(scale / used)) < 0.2:
            break
        used = scale
        finds = _finds_at(run, pixels, used)
    return _name_icons(run, pixels, finds), scale or used


def _first_guess(width: int, height: int) -> float:
    if width in PHONES and 1.7 < height / width < 2.4:
        return PHONES[width][0]
    if 700 <= width <= 880 and height > 1.7 * width:  # a phone's page
        return 2.0
    return 2.0 if width > 2000 else 1.0


def _finds_at(run: Run, pixels: np.ndarray, scale: float) -> list[Find]:
    height, width = pixels.shape[:2]
    size = [max(1, round(side / max(scale, _LEAST_SCALE))) for side in (width, height)]
    if size != [width, height]:
        pixels = resize(pixels, *size)
    x, y = width / size[0], height / size[1]
    finds = []
    for find in to_finds(read_cells(run, pixels)):
        left, top, right, bottom = find.box.corners
        box = Box.from_corners(
            max(left * x, 0), max(top * y, 0), min(right * x, width), min(bottom * y, height)
        )
        if min(box.w, box.h) > 0:
            finds.append(replace(find, box=box))
    return finds


def resize(pixels: np.ndarray, width: int, height: int) -> np.ndarray:
    method = cv2.INTER_AREA if width < pixels.shape[1] else cv2.INTER_CUBIC
    return cv2.resize(pixels, (width, height), interpolation=method)


def read_cells(run: Run, pixels: np.ndarray) -> np.ndarray:
    """(rows, columns, channels), read in tiles so that the network's memory does not grow with the page."""
    height, width = pixels.shape[:2]
    cells = np.empty((-(-height // CELL), -(-width // CELL), CHANNELS[-1].stop), "float32")
    for seen_y, kept_y, own_y in _tiles(height, _TILE[1], _CONTEXT[1]):
        for seen_x, kept_x, own_x in _tiles(width, _TILE[0], _CONTEXT[0]):
            tile = pixels[seen_y, seen_x]
            tile = np.pad(tile, ((0, -tile.shape[0] % STRIDE), (0, -tile.shape[1] % STRIDE), (0, 0)), "edge")
            cells[own_y, own_x] = run("detect", image=tile[None])["cells"][0, kept_y, kept_x]
    return cells


def _tiles(length: int, size: int, context: int) -> Iterator[tuple[slice, slice, slice]]:
    """Along one side: the pixels that a tile sees, the cells of it that are kept, and their place on the page."""
    for start in range(0, length, size):
        first, count = max(start - context, 0), -(-min(size, length - start) // CELL)
        skipped, before = (start - first) // CELL, start // CELL
        yield (
            slice(first, start + size + context),
            slice(skipped, skipped + count),
            slice(before, before + count),
        )


def _name_icons(run: Run, pixels: np.ndarray, finds: Sequence[Find]) -> list[Find]:
    icons, named = [find for find in finds if find.kind == "icon"], []
    for start in range(0, len(icons), _GLYPHS):
        some = icons[start : start + _GLYPHS]
        chances = run("name", glyphs=np.stack([glyph(pixels, find.box) for find in some]))["icons"]
        for find, chance in zip(some, chances[:, : len(ICON_NAMES)], strict=True):
            named.append(
                replace(find, icon=ICON_NAMES[chance.argmax()]) if chance.max() >= _SURE_ICON else find
            )
    return [find for find in finds if find.kind != "icon"] + named
