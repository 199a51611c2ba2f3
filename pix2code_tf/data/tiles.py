"""Sliding windows over pages: tiles at about one pixel per point, each with the finds that show in it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from pix2code_tf.data.examples import recolour
from pix2code_tf.dsl import Box
from pix2code_tf.sampling.detect import resize
from pix2code_tf.sampling.finds import Find, Labels

_COVERED = 0.9  # of a page's area, by the strips that one visit cuts
_MOST_STRIPS = 8
_MIXED = 96  # strips wait in a pool of this size, so that a batch is not all from one page
# How much more often than text a kind draws a strip to itself.
_PULL = {
    "image": 6,
    "system": 8,
    "button": 8,
    "input": 12,
    "select": 25,
    "checkbox": 12,
    "radio": 15,
    "switch": 10,
    "slider": 15,
}


@dataclass(frozen=True)
class Page:
    """A page, or a part of one."""

    image: np.ndarray  # (height, width, 3) uint8
    labels: Labels


def tiles(
    pages: Iterable[Page], size: tuple[int, int], rng: np.random.Generator, vary: bool
) -> Iterator[Page]:
    """Strips of narrow pages are laid side by side, so that no pixel is padding. `pages` should be endless."""
    strips = _mixed((strip for page in pages for strip in _strips(page, size, rng, vary)), rng)
    while True:
        finds: list[Find] = []
        parts, used = [], 0
        while used < size[0]:
            strip = next(strips)
            parts.append(strip.image[:, : size[0] - used])
            finds += _moved(strip.labels.finds, Box(0, 0, parts[-1].shape[1], size[1]), 1, used)
            used += parts[-1].shape[1]
        yield Page(np.concatenate(parts, axis=1), Labels(tuple(finds), 1))


def _strips(page: Page, size: tuple[int, int], rng: np.random.Generator, vary: bool) -> Iterator[Page]:
    height, width = page.image.shape[:2]
    finds, scale = page.labels.finds, page.labels.scale
    pull = np.array([_PULL.get(find.kind, 1) for find in finds], float)
    area = min(size[0], width / scale) * size[1]
    for _ in range(int(np.clip(_COVERED * width * height / scale**2 / area, 1, _MOST_STRIPS))):
        zoom = (_zoom(rng) if vary else 1) / scale
        w, h = min(round(size[0] / zoom), width), min(round(size[1] / zoom), height)
        near = finds[rng.choice(len(finds), p=pull / pull.sum())].box if finds else Box(0, 0, width, height)
        x = int(np.clip(near.x + near.w / 2 - w * rng.uniform(0.15, 0.85), 0, width - w))
        y = int(np.clip(near.y + near.h / 2 - h * rng.uniform(0.15, 0.85), 0, height - h))
        image = page.image[y : y + h, x : x + w]
        if vary and rng.random() < 0.15:
            quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 92))]
            image = np.asarray(cv2.imdecode(cv2.imencode(".jpg", image, quality)[1], cv2.IMREAD_COLOR))
        if zoom != 1:
            image = resize(image, max(round(w * zoom), 1), max(round(h * zoom), 1))
        image = np.pad(image[: size[1]], ((0, max(size[1] - len(image), 0)), (0, 0), (0, 0)), "edge")
        if vary:
            image = recolour(image, rng, keep_hues=rng.random() < 0.7)  # a link is more often blue
        yield Page(image, Labels(tuple(_moved(finds, Box(x, y, w, h), zoom, 0)), 1))


def _zoom(rng: np.random.Generator) -> float:
    """Sampling guesses a capture's density, and must see its text well enough to correct a wrong guess."""
    reach = rng.choice((0, 0.3, 0.8), p=(0.35, 0.55, 0.1))
    return float(np.exp(rng.uniform(-reach, reach)))


def _moved(finds: Sequence[Find], window: Box, zoom: float, offset: int) -> Iterator[Find]:
    """The parts of the finds that lie in `window`, in the pixels of its picture, which starts at `offset`."""
    x0, y0, x1, y1 = window.corners
    for find in finds:
        left, top, right, bottom = find.box.corners
        if left < x1 and right > x0 and top < y1 and bottom > y0:
            left, top, right, bottom = max(left, x0), max(top, y0), min(right, x1), min(bottom, y1)
            box = Box(
                (left - x0) * zoom + offset, (top - y0) * zoom, (right - left) * zoom, (bottom - top) * zoom
            )
            sliver = right - left < min(find.box.w * 0.6, 40) or bottom - top < min(find.box.h * 0.7, 40)
            yield replace(find, box=box, score=0 if sliver else find.score)


def _mixed(strips: Iterator[Page], rng: np.random.Generator) -> Iterator[Page]:
    pool: list[Page] = []
    for strip in strips:
        pool.append(strip)
        if len(pool) == _MIXED:
            yield pool.pop(rng.integers(_MIXED))
