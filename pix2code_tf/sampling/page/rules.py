"""Find a page's separators from its pixels. They are measured in pixels, and given in points."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import grow, scaled, share_in
from pix2code_tf.sampling.finds import LINES, Find
from pix2code_tf.sampling.page.parts import Near, Part
from pix2code_tf.sampling.page.surfaces import FLAT
from pix2code_tf.sampling.pixels import Color, crop

SHORTEST_RULE = 48  # points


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
                level.add(rule.box, rule)
            # One that meets level rules is the grid of a table, unless it runs down the page beside a sidebar.
            reach = -4 if box.h > 0.7 * len(pixels) else 4
            crossing = (grow(other.box, reach, 0) for other in level.touching(grow(rule.box, 4, reach)))
            if axis or not any(other.x < rule.left < other.x + other.w for other in crossing):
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
        and bool({"border", "shadow", "radius"} & panel.look.keys())
    )


def _thin_lines(
    pixels: np.ndarray, steps: np.ndarray, axis: int, scale: float
) -> Iterator[tuple[Box, Color]]:
    """Lines whose colour is beyond those on both sides. `axis` is the one along which they are thin."""
    length = max(round(SHORTEST_RULE * scale), 40) | 1
    kernel = np.ones((1, length) if axis else (length, 1), np.uint8)
    long = cv2.morphologyEx((steps > FLAT).view(np.uint8), cv2.MORPH_OPEN, kernel, borderValue=0)
    crossing = np.ones((1, int(3 * scale) | 3) if axis else (int(3 * scale) | 3, 1), np.uint8)
    long = cv2.morphologyEx(long, cv2.MORPH_CLOSE, crossing)  # where another line crosses, there is no step
    thickest, seen = round(2 * scale) + 1, Near[Box]()
    outlines = cv2.findContours(long, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    for box in sorted(Box(*cv2.boundingRect(outline)) for outline in outlines):
        if box[2 + axis] > thickest + 1 or box[3 - axis] < length or seen.touching(box):
            continue
        around = grow(box, thickest * (1 - axis), thickest * axis)
        strip = crop(pixels, around) if axis else crop(pixels, around).swapaxes(0, 1)
        samples = np.sort(strip[:, 4 : -4 : strip.shape[1] // 9 + 1], axis=1).astype(int)
        colors, waver = samples[:, samples.shape[1] // 2], samples[:, -3] - samples[:, 2]
        ends = colors[[0, -1]]
        beyond = np.maximum(ends.min(axis=0) - colors, colors - ends.max(axis=0)).max(axis=1)
        if beyond.max() > 4 and waver[beyond.argmax()].max() < 0.3 * beyond.max():  # a photo's streaks waver
            seen.add(around, box)
            at = max(around[axis], 0) + int((beyond > beyond.max() / 2).argmax())
            red, green, blue = colors[beyond.argmax()].tolist()
            yield Box(box.x, at, box.w, scale) if axis else Box(at, box.y, scale, box.h), (red, green, blue)
