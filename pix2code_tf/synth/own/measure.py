"""Find elements' boxes by painting each in a colour of its own.

The engine reports no box for inline text and a wrong place for what stands beside it; its pixels are right.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
from PIL import Image

from pix2code_tf.dsl import Box, Node, Program
from pix2code_tf.kits import Element
from pix2code_tf.synth.page import element_key

MAX_ELEMENTS = 400
_SLACK = 4  # points that rounding and soft edges may add or take
_BLANK = (
    "background:none;color:transparent;border-color:transparent;box-shadow:none;outline:none;text-shadow:none;"
    "text-decoration-color:transparent;opacity:1;filter:none;mask:none;object-fit:none;object-position:-9999px 0;"
).replace(";", "!important;")


def mask_css(elements: Sequence[Element]) -> str:
    """Rules that turn a page into its mask once <html> has `data-p2c-mask=on`. In the order of `walk`."""
    on = "[data-p2c-mask=on]"
    rules = [f"{on},{on} *,{on} ::before,{on} ::after{{{_BLANK}}}"]
    for index, element in enumerate(elements):
        color = f"#{_colors()[index]:06x}"
        if element.children:  # only its top and bottom edges, so that what it covers shows and is noticed
            edge = f"linear-gradient({color},{color}) no-repeat"
            paint = f"background:{edge} top/100% 6px,{edge} bottom/100% 6px"
        else:
            paint = f"outline:2px solid {color}" if element.role == "divider" else f"background:{color}"
        rules.append(f"{on} [data-p2c={element_key(index)}]{{{paint}!important;border-radius:0!important}}")
    return "".join(rules)


def painted_boxes(mask: Image.Image, count: int, scale: float) -> dict[str, Box]:
    """By key, the extent in points of each element that shows in the mask."""
    pixels = np.frombuffer(mask.tobytes("raw", "BGRX"), "<u4") & 0xFFFFFF
    changes = np.ones(len(pixels), bool)
    changes[1:] = pixels[1:] != pixels[:-1]
    changes[:: mask.width] = True
    starts = np.flatnonzero(changes)  # of the runs of one colour, which are few
    lengths, (ys, xs) = np.diff(starts, append=len(pixels)), np.divmod(starts, mask.width)
    colors, boxes = pixels[starts], {}
    for index, color in enumerate(_colors()[:count]):
        if len(runs := np.flatnonzero(colors == color)):
            # Half a pixel on each side stands for the blended edge.
            left, right = xs[runs].min() - 0.5, (xs[runs] + lengths[runs]).max() + 0.5
            corners = max(0, left), max(0, ys[runs[0]] - 0.5), right, ys[runs[-1]] + 1.5
            boxes[element_key(index)] = Box.from_corners(*(float(value / scale) for value in corners))
    return boxes


def with_boxes(
    program: Program, shown: Mapping[str, Box], laid_out: Mapping[str, Box], frame: Box
) -> Program | None:
    """`program` with its boxes, or None if an element is hidden, clipped, covered or spills from its container.

    `shown` is what each element's marked parts show; of `laid_out`, only the sizes are used.
    """
    keys = map(element_key, range(MAX_ELEMENTS))

    def visit(nodes: Sequence[Node]) -> Iterator[Node]:
        for node in nodes:
            key = next(keys)
            children = None if node.children is None else tuple(visit(node.children))
            boxes = [box for box in (shown.get(key), *(child.box for child in children or ())) if box]
            box, full = boxes[0].union(*boxes) if boxes else None, laid_out.get(key)
            if box and full and full.w:
                spills = children is not None and box.w > full.w + _SLACK
                clipped = children is None and (
                    box.w < 0.9 * full.w - _SLACK or box.h < 0.8 * full.h - _SLACK
                )
                box = None if spills or clipped else box
            yield replace(node, children=children, box=box)

    boxed = replace(program, nodes=tuple(visit(program.nodes)))
    return boxed if _are_clear(boxed.nodes, frame) else None


def _are_clear(siblings: Sequence[Node], frame: Box) -> bool:
    """Whether they have boxes inside the window and off each other, and so on for their children."""
    boxes = [node.box.corners for node in siblings if node.box]
    if len(boxes) < len(siblings):
        return False
    for (x0, y0, x1, y1), (u0, v0, u1, v1) in combinations(boxes, 2):
        if min(x1, u1) - max(x0, u0) > _SLACK and min(y1, v1) - max(y0, v0) > _SLACK:
            return False
    return all(
        right < frame.w + _SLACK and bottom < frame.h
        if node.children is None
        else _are_clear(node.children, frame)
        for node, (_, _, right, bottom) in zip(siblings, boxes, strict=True)
    )


@cache
def _colors() -> list[int]:
    """Scattered, so that a blend of two at an edge is hardly ever a third."""
    return (np.random.default_rng(0).choice(0xFFFFFE, MAX_ELEMENTS, replace=False) + 1).tolist()
