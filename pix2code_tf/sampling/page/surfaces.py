"""The flat, oblong areas of a screenshot. Sizes here are pixels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

import cv2
import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import grow, share_in
from pix2code_tf.sampling.finds import LINES, Find
from pix2code_tf.sampling.page.parts import Near
from pix2code_tf.sampling.pixels import Color, commonest, contrast, crop, difference, quantile

FLAT = 1  # the largest step from one pixel to the next within a fill, a gradient or a shadow


@dataclass(frozen=True, eq=False)
class Surface:
    box: Box
    fill: Color | None  # None for a picture that the detector found
    radius: float = 0
    wholeness: float = 1  # the share of its outline that nothing lies over
    is_section: bool = False  # of a larger one, which has the outline
    is_backdrop: bool = False  # a gradient or a photo, which `fill` only sums up


def measure_steps(pixels: np.ndarray, finds: Sequence[Find]) -> tuple[np.ndarray, np.ndarray]:
    """How much each pixel differs from the one on its right, and from the one below it, less any noise."""
    padded = cv2.copyMakeBorder(pixels, 0, 1, 0, 1, cv2.BORDER_REPLICATE)
    right, below = (cv2.absdiff(pixels, other) for other in (padded[:-1, 1:], padded[1:, :-1]))
    right, below = (cv2.cvtColor(steps, cv2.COLOR_RGB2GRAY) for steps in (right, below))
    # In a lossless capture the ground between letters is flat. JPEG leaves ripples there, and along every edge.
    grounds = [quantile(crop(right, find.box), 0.3) for find in finds if find.kind in LINES]
    ripple = min(round(2 * median(grounds or [0])), 6)
    return np.maximum(right, ripple) - ripple, np.maximum(below, ripple) - ripple


def blobs(mask: np.ndarray, lowest: float = 0) -> list[tuple[Box, int]]:
    """The box and the area of each connected piece of `mask` that is at least `lowest` high."""
    stats = cv2.connectedComponentsWithStats(mask)[2][1:]
    return [(Box(x, y, w, h), area) for x, y, w, h, area in stats[stats[:, 3] >= lowest].tolist()]


def find_surfaces(
    pixels: np.ndarray, steps: np.ndarray, finds: Sequence[Find], scale: float
) -> list[Surface]:
    """From the largest. Any two lie apart, or one within the other."""
    page = Box(0, 0, pixels.shape[1], pixels.shape[0])
    surfaces = list(_flat_areas(pixels, steps, Near((find.box, find) for find in finds), scale))
    surfaces += [Surface(find.box, None) for find in finds if find.kind == "image"]
    surfaces = _joined(_joined(surfaces, 0, page, scale), 1, page, scale)
    kept: Near[Surface] = Near()
    # Where two cross, the one that lies on top is whole.
    for surface in sorted(surfaces, key=lambda s: (-round(s.wholeness, 2), -s.box.w * s.box.h)):
        if surface.fill and not any(cross(surface.box, s.box, scale) for s in kept.touching(surface.box)):
            kept.add(surface.box, surface)
    return sorted(kept.touching(page), key=lambda surface: -surface.box.w * surface.box.h)


def cross(a: Box, b: Box, scale: float) -> bool:
    """Whether two boxes overlap without either being in the other."""
    small, large = sorted((a, b), key=lambda box: box.w * box.h)
    inset = min(4 * scale, small.w / 3, small.h / 3)
    return 0 < share_in(grow(small, -inset, -inset), large) < 0.999


def is_uneven(samples: np.ndarray, fill: Color) -> bool:
    return quantile(contrast(samples[None], fill), 0.8) > 6


def _flat_areas(pixels: np.ndarray, steps: np.ndarray, near: Near[Find], scale: float) -> Iterator[Surface]:
    """Flat areas that are roughly oblong, apart from those that belong to a find."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats((steps <= FLAT).view(np.uint8), connectivity=4)
    _, _, widths, heights, areas = stats.T
    large = (widths >= 14 * scale) & (heights >= 3 * scale) & (areas >= 100 * scale**2)
    for label in (np.flatnonzero(large[1:]) + 1).tolist():
        x, y, w, h, area = stats[label].tolist()
        box = Box(x, y, min(w + 1, len(steps[0]) - x), min(h + 1, len(steps) - y))
        if any(share_in(box, grow(find.box, 2, 2)) > 0.85 for find in near.touching(box)):
            continue
        own = labels[y : y + h, x : x + w]
        radius = _radius(own, label)
        inset, end = min(round(scale), h // 2), min(int(radius), min(w, h) // 2 - 1)
        sides = [own[inset, end : w - end], own[-1 - inset, end : w - end]]
        sides += own[end : h - end, inset], own[end : h - end, -1 - inset]
        cover = sorted(float((side == label).mean()) for side in sides)
        # A bar and a sidebar of one colour make an L, in whose corner the rest of the page lies.
        if (sum(cover) > 3 and cover[0] > 0.3) or (cover[2] > 0.95 and min(w, h) > 300 * scale):
            step = int((area / 900) ** 0.5) or 1
            samples = pixels[y : y + h : step, x : x + w : step][own[::step, ::step] == label]
            if len(samples):
                fill = commonest(samples)
                is_backdrop = min(w, h) > 60 * scale and is_uneven(samples, fill)
                yield Surface(box, fill, radius, sum(cover) / 4, is_backdrop=is_backdrop)


def _radius(labels: np.ndarray, label: int) -> float:
    """From how far the diagonals run before they enter the area. Two corners must agree."""
    side = min(labels.shape) // 4 + 1
    corners = (labels[::down, ::across][:side, :side] for down in (1, -1) for across in (1, -1))
    cuts = sorted(int((corner.diagonal() == label).argmax()) for corner in corners)
    return min(
        (cuts[2] + cuts[3 if cuts[3] - cuts[2] < 2 else 2]) / 2 / (1 - 0.5**0.5), min(labels.shape) / 2 + 1
    )


def _joined(surfaces: Sequence[Surface], axis: int, page: Box, scale: float) -> list[Surface]:
    """Surfaces that abut along `axis` are the sections of one. Those of another fill stay as well."""
    slack = 3 * scale + 1
    runs: list[list[Surface]] = []
    ends: Near[list[Surface]] = Near()
    for surface in sorted(surfaces, key=lambda surface: surface.box[axis]):
        corners = surface.box.corners
        for run in ends.touching(grow(Box(*corners[:2], 0, 0), 2 * slack, 2 * slack)):
            last = run[-1].box.corners
            apart = (corners[axis] - last[axis + 2], *(corners[i] - last[i] for i in (1 - axis, 3 - axis)))
            if max(map(abs, apart)) <= slack:
                break
        else:
            runs.append(run := [])
        run.append(surface)
        ends.add(Box(corners[2 - 2 * axis], corners[1 + 2 * axis], 1, 1), run)
    result = []
    for run in runs:
        box, areas = run[0].box.union(*(s.box for s in run)), dict[Color, float]()
        for section in run:
            if section.fill:
                areas[section.fill] = areas.get(section.fill, 0) + section.box.w * section.box.h
        if len(run) == 1 or not areas or box[3 - axis] > 0.98 * page[3 - axis]:
            result += run
        else:
            fill = max(areas, key=areas.__getitem__)
            wholeness = min(section.wholeness for section in run)
            result.append(Surface(box, fill, max(run[0].radius, run[-1].radius), wholeness))
            result += [
                replace(s, is_section=True)
                for s in run
                if s.fill and (s.is_backdrop or difference(s.fill, fill) > FLAT)
            ]
    return result
