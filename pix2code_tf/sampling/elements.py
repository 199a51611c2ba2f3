"""Look at one element of a screenshot, in the way that its role calls for. Sizes here are pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import grow, iou, share_in
from pix2code_tf.kits.kit import Element
from pix2code_tf.sampling import states
from pix2code_tf.sampling.lines import Line, find_lines
from pix2code_tf.sampling.pixels import (
    Color,
    commonest,
    contrast,
    crop,
    edge_color,
    fill_between,
    ink_color,
    surroundings,
    vivid_color,
)
from pix2code_tf.sampling.shapes import FOR_PANELS, find_control, find_ink, find_shape, follow_track


@dataclass
class Seen:
    """What was measured of an element; None where it does not apply."""

    box: Box
    lines: list[Line] = field(default_factory=list)
    text: str = ""
    color: Color | None = None
    background: Color | None = None
    border: Color | None = None
    accent: Color | None = None
    radius: float | None = None  # set if it has a visible edge
    align: str | None = None  # where a control lies beside its caption
    on: bool | None = None
    position: float | None = None
    font: float | None = None
    weight: float = 0  # the width of its strokes, as a share of `font`


def look_at_leaf(pixels: np.ndarray, element: Element, box: Box, others: Sequence[Box]) -> Seen:
    """`others` are the boxes of the screen's other leaves."""
    match element.role:
        case "switch" | "checkbox" | "radio":
            seen = _toggle(pixels, element, box, others)
        case "slider":
            seen = _slider(pixels, box, others)
        case "tab" if element.icon:
            seen = _icon_tab(pixels, box)
        case "button" | "tab" | "input" | "select":
            seen = _framed(pixels, box, others)
        case "icon":
            box, behind = find_ink(pixels, box, 20, others)
            seen = Seen(box, color=ink_color(crop(pixels, box), contrast(crop(pixels, box), behind)))
        case "image":
            shape = find_shape(pixels, box)
            seen = (
                Seen(shape.box, radius=shape.radius) if shape else Seen(find_ink(pixels, box, 8, others)[0])
            )
        case "divider":
            seen = Seen(box)
        case _:
            lines = find_lines(pixels, box, others, wraps=element.role in ("heading", "paragraph"))
            seen = Seen(_around(lines) or box, lines)
    if seen.lines and not seen.color:
        seen.color = max(seen.lines, key=lambda line: line.box.w).color
    return seen


def look_at_container(pixels: np.ndarray, box: Box, children: Sequence[Box], is_panel: bool) -> Seen:
    """With `is_panel`, it may have an edge of its own."""
    shape = find_shape(pixels, box, FOR_PANELS) if is_panel else None
    if shape and all(share_in(child, shape.box) > 0.8 and iou(child, shape.box) < 0.85 for child in children):
        fill = fill_between(pixels, shape.box, children)
        border = edge_color(pixels, shape.box, fill or shape.behind)
        return Seen(shape.box, background=fill, border=border, radius=shape.radius)
    box = box.union(*children)
    rim = 0.15 * min(box.w, box.h, 0.04 * len(pixels))  # the children may fill the box itself
    return Seen(box, background=fill_between(pixels, grow(box, rim, rim), children))


def _around(lines: Sequence[Line]) -> Box | None:
    """The box of some lines, with the leading that a layout gives them."""
    if not lines:
        return None
    first, last = lines[0], lines[-1]
    ink = first.box.union(*(line.box for line in lines))
    top, bottom = first.baseline - 1.3 * first.ascent, last.baseline + 0.35 * last.ascent
    return ink.union(Box.from_corners(ink.x, top, ink.x + ink.w, bottom))


def _toggle(pixels: np.ndarray, element: Element, box: Box, others: Sequence[Box]) -> Seen:
    is_switch = element.role == "switch"
    shape = find_control(pixels, box, wide=is_switch, captioned=element.caption)
    if not shape:
        return Seen(box, find_lines(pixels, box, others) if element.caption else [])
    control, seen = crop(pixels, shape.box), Seen(shape.box)
    seen.on = states.switch_is_on(control) if is_switch else states.is_checked(control, shape.behind)
    seen.accent = vivid_color(control) if seen.on else None
    if element.caption:
        height, width = pixels.shape[:2]
        left, right = shape.box.x, shape.box.x + shape.box.w
        if left + right < 2 * box.x + box.w:
            side, rest = Box(right, 0, width, height), Box(right, box.y, max(box.x + box.w - right, 2), box.h)
        else:
            side, rest = Box(0, 0, left, height), Box(box.x, box.y, max(left - box.x, 2), box.h)
        seen.lines = find_lines(pixels, rest, others, within=side)
        if caption := _around(seen.lines):
            seen.box, gap = shape.box.union(caption), left - caption.x - caption.w
            seen.align = "start" if caption.x > left else "spread" if gap > 2.5 * caption.h else "end"
    return seen


def _slider(pixels: np.ndarray, box: Box, others: Sequence[Box]) -> Seen:
    box = follow_track(pixels, box, others)
    ink, behind = find_ink(pixels, box, 4, others)
    # Where the ink stops well short, the rest of the track is too pale to see.
    left = ink.x if ink.x - box.x < 0.12 * box.w else box.x
    right = ink.x + ink.w if box.x + box.w - ink.x - ink.w < 0.12 * box.w else box.x + box.w
    box = Box(left, ink.y, right - left, ink.h)
    part = crop(pixels, box)
    return Seen(box, accent=vivid_color(part), position=states.slider_position(part, behind))


def _icon_tab(pixels: np.ndarray, box: Box) -> Seen:
    """An icon, perhaps with a caption under or after it."""
    part = crop(pixels, box)
    background = surroundings(pixels, grow(box, 0.1 * box.h, 0.05 * box.h))
    for top in (0.55, 0.9):  # the box may stop short of the caption
        under = find_lines(pixels, Box(box.x, box.y + top * box.h, box.w, 0.5 * box.h))
        if lines := [line for line in under if line.box.h < min(line.box.w / 1.5, 0.6 * box.h)][-1:]:
            break
    if not lines and box.w > 1.6 * box.h:
        lines = find_lines(pixels, box, framed=True)[:1]
    box = box.union(*(line.box for line in lines if line.box.y > box.y + 0.4 * box.h))
    return Seen(box, lines, color=ink_color(part, contrast(part, background)), background=background)


def _framed(pixels: np.ndarray, box: Box, others: Sequence[Box]) -> Seen:
    """A button, a text tab or a field: filled, outlined or plain."""
    shape = find_shape(pixels, box)
    lines = find_lines(pixels, shape.box, within=shape.box, framed=True) if shape else []
    if shape and (lines or shape.solidity > 0.97):  # else it is a word, blurred into one shape
        seen = Seen(shape.box, lines, radius=shape.radius)
    else:
        lines = find_lines(pixels, box, others, framed=True)
        seen = Seen(box.union(*(line.box for line in lines)), lines)
    seen.background = lines[0].background if lines else commonest(crop(pixels, seen.box))
    if seen.radius is not None:
        seen.border = edge_color(pixels, seen.box, seen.background)
    return seen
