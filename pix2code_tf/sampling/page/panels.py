"""Find a page's panels and rules from its pixels. They are measured in pixels, and given in points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.sampling.finds import LINES, Find
from pix2code_tf.sampling.page.parts import PANEL, Near, Part, scaled
from pix2code_tf.sampling.pixels import Color, commonest, crop, difference, edge_color, grow, luma, share_in

FLAT = 2  # the largest step from one pixel to the next within a fill, a gradient or a shadow
SHORTEST_RULE = 48  # points


@dataclass(frozen=True)
class Surface:
    box: Box
    fill: Color | None  # None for a picture
    radius: float = 0


def measure_steps(pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How much each pixel differs from the one on its right, and from the one below it."""
    padded = cv2.copyMakeBorder(pixels, 0, 1, 0, 1, cv2.BORDER_REPLICATE)
    right, below = (cv2.absdiff(pixels, other) for other in (padded[:-1, 1:], padded[1:, :-1]))
    return cv2.cvtColor(right, cv2.COLOR_RGB2GRAY), cv2.cvtColor(below, cv2.COLOR_RGB2GRAY)


def blobs(mask: np.ndarray, lowest: float = 0) -> list[tuple[Box, int]]:
    """The box and the area of each connected piece of `mask` that is at least `lowest` high."""
    stats = cv2.connectedComponentsWithStats(mask)[2][1:]
    return [(Box(x, y, w, h), area) for x, y, w, h, area in stats[stats[:, 3] >= lowest].tolist()]


def find_panels(
    pixels: np.ndarray, steps: np.ndarray, finds: Sequence[Find], scale: float
) -> tuple[Color, list[Part]]:
    """The page's colour, and every area that shows by its fill, border or shadow, from the largest."""
    page = Box(0, 0, pixels.shape[1], pixels.shape[0])
    near = Near((find.box, find) for find in finds)
    surfaces = list(_surfaces(pixels, steps, near, scale))
    surfaces += [Surface(find.box, None) for find in finds if find.kind == "image"]
    surfaces = _joined(_joined(surfaces, 0, page, scale), 1, page, scale)
    surfaces.sort(key=lambda surface: -surface.box.w * surface.box.h)
    whole = (s.fill for s in surfaces if s.fill and share_in(page, s.box) > 0.97)
    background = next(whole, None) or commonest(pixels)
    panels = []
    shown: Near[Surface] = Near()
    for surface in surfaces:
        box, fill = surface.box, surface.fill
        around = shown.touching(grow(box, -2 * scale, -2 * scale))
        if not fill or share_in(page, box) > 0.97 or any(share_in(box, s.box) < 0.9 for s in around):
            continue
        look = _edges(pixels, box, fill, scale)
        if difference(fill, around and around[-1].fill or background) > FLAT or "shadow" in look:
            look["background"] = fill
        if look:
            shown.add(box, surface)
            box = grow(box, scale, scale) if "border" in look else box
            look |= {"radius": round(surface.radius / scale)} if surface.radius >= 2 * scale else {}
            panels.append(Part(PANEL, scaled(box, 1 / scale), look, [], edged=True))
    return background, panels


def _surfaces(pixels: np.ndarray, steps: np.ndarray, near: Near[Find], scale: float) -> Iterator[Surface]:
    """Flat areas that are roughly oblong, apart from those that belong to a find."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats((steps <= FLAT).view(np.uint8), connectivity=4)
    _, _, widths, heights, areas = stats.T
    large = (widths >= 14 * scale) & (heights >= 3 * scale) & (areas >= 100 * scale**2)
    for label in np.flatnonzero(large[1:]) + 1:
        x, y, w, h, area = stats[label].tolist()
        box = Box(x, y, min(w + 1, len(steps[0]) - x), min(h + 1, len(steps) - y))
        if any(share_in(box, grow(find.box, 2, 2)) > 0.85 for find in near.touching(box)):
            continue
        own = labels[y : y + h, x : x + w]
        radius = _radius(own, label)
        inset, end = min(round(scale), h // 2), min(int(radius), min(w, h) // 2 - 1)
        sides = own[inset, end : w - end], own[-1 - inset, end : w - end]
        sides += own[end : h - end, inset], own[end : h - end, -1 - inset]
        cover = sorted(float((side == label).mean()) for side in sides)
        # A bar and a sidebar of one colour make an L, in whose corner the rest of the page lies.
        if sum(cover) > 3 or (cover[2] > 0.95 and min(w, h) > 300 * scale):
            step = int((area / 900) ** 0.5) or 1
            samples = pixels[y : y + h : step, x : x + w : step][own[::step, ::step] == label]
            if len(samples):
                yield Surface(box, commonest(samples), radius)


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
            result.append(Surface(box, fill, max(run[0].radius, run[-1].radius)))
            result += [s for s in run if s.fill and difference(s.fill, fill) > FLAT]
    return result


def _edges(pixels: np.ndarray, box: Box, fill: Color, scale: float) -> dict[str, Any]:
    """Its border and its shadow, where it has them."""
    if min(box.x, box.y, len(pixels[0]) - box.x - box.w) < 2:
        return {}
    below = crop(pixels, Box(box.x + box.w / 2, box.y + box.h, 1, 10 * scale))[:, 0].tolist()
    light = [luma(color) for color in below[:: max(round(scale), 1)]]
    shadow = len(light) > 6 and light[1] < light[2] + 1 < light[6] + 2 and 2 < light[6] - light[1] < 60
    border = edge_color(pixels, box, fill) if not shadow or light[1] - light[0] > 10 else None
    return ({"border": border} if border else {}) | (
        {"shadow": True} if shadow and box.h > 30 * scale else {}
    )


def find_rules(
    pixels: np.ndarray,
    steps: Sequence[np.ndarray],
    finds: Sequence[Find],
    panels: Sequence[Part],
    scale: float,
) -> list[Part]:
    """Thin lines, level or upright, that are no part of a control, a picture or a panel's outline."""
    solid = Near((grow(find.box, 3, 3), find) for find in finds)
    outlines = Near((grow(panel.box, 3, 3), panel) for panel in panels)
    rules: list[Part] = []
    level: Near[Part] = Near()
    for axis in (1, 0):
        for box, color in _thin_lines(pixels, steps[axis], axis, scale):
            owners = [f for f in solid.touching(box) if f.kind != "divider" or not axis]
            if sum(share_in(box, grow(f.box, 3, 3 * (f.kind not in LINES))) for f in owners) > 0.5:
                continue
            rule = Part("divider", scaled(box, 1 / scale), {"color": color})
            if any(_outlines(panel, rule.box, axis) for panel in outlines.touching(rule.box)):
                continue
            if axis:
                level.add(grow(rule.box, -4, 0), rule)
            if axis or not level.touching(grow(rule.box, 0, -4)):  # else it is the grid of a table
                rules.append(rule)
    faint = (Part("divider", scaled(f.box, 1 / scale)) for f in finds if f.kind == "divider")
    for rule in faint:
        if rule.box.w > rule.box.h and not level.touching(grow(rule.box, 0, 3)):
            around = crop(pixels, grow(scaled(rule.box, scale), 0, 3))
            rows = around[:, around.shape[1] // 2].astype(int)
            odd = np.abs(rows - rows[0]).sum(axis=1)
            if odd.any() and not any(_outlines(p, rule.box, 1) for p in outlines.touching(rule.box)):
                rules.append(Part("divider", rule.box, {"color": tuple(rows[odd.argmax()].tolist())}))
    return rules


def _outlines(panel: Part, box: Box, axis: int) -> bool:
    on_edge = min(abs(box[axis] - side) for side in panel.box.corners[axis::2]) < 3
    return (
        on_edge
        and box[3 - axis] < panel.box[3 - axis] + 6
        and ("border" in panel.look or "shadow" in panel.look)
    )


def _thin_lines(
    pixels: np.ndarray, steps: np.ndarray, axis: int, scale: float
) -> Iterator[tuple[Box, Color]]:
    """Lines whose colour is beyond those on both sides. `axis` is the one along which they are thin."""
    length = round(SHORTEST_RULE * scale) | 1
    kernel = np.ones((1, length) if axis else (length, 1), np.uint8)
    long = cv2.morphologyEx((steps > FLAT).view(np.uint8), cv2.MORPH_OPEN, kernel, borderValue=0)
    thickest, seen = round(2 * scale) + 1, Near[Box]()
    outlines = cv2.findContours(long, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    for box in sorted(Box(*cv2.boundingRect(outline)) for outline in outlines):
        if box[2 + axis] > thickest + 1 or seen.touching(box):
            continue
        around = grow(box, thickest * (1 - axis), thickest * axis)
        strip = crop(pixels, around) if axis else crop(pixels, around).swapaxes(0, 1)
        colors = np.sort(strip[:, :: strip.shape[1] // 5 + 1], axis=1)[:, 2].astype(int)
        ends = colors[[0, -1]]
        beyond = np.maximum(ends.min(axis=0) - colors, colors - ends.max(axis=0)).max(axis=1)
        if beyond.max() > 4:
            seen.add(around, box)
            at = max(around[axis], 0) + int((beyond > beyond.max() / 2).argmax())
            red, green, blue = colors[beyond.argmax()].tolist()
            yield Box(box.x, at, box.w, scale) if axis else Box(at, box.y, scale, box.h), (red, green, blue)
