"""Look at one element of a screenshot, in the way that its role calls for. Sizes here are pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.kits.kit import Element
from pix2code_tf.sampling import states
from pix2code_tf.sampling.lines import Line, find_lines
from pix2code_tf.sampling.pixels import (
    Color,
    clip,
    commonest,
    contrast,
    crop,
    grow,
    ink_color,
    vivid_color,
)
from pix2code_tf.sampling.shapes import find_control, find_ink, find_shape


@dataclass
class Seen:
    """What was measured of an element; None where it does not apply."""

    box: Box
    lines: list[Line] = field(default_factory=list)
    text: str = ""
    color: Color | None = None
    background: Color | None = None
    accent: Color | None = None
    radius: float | None = None
    on: bool | None = None
    position: float | None = None
    font: float | None = None
    bold: bool = False


def look_at_leaf(pixels: np.ndarray, element: Element, box: Box, others: Sequence[Box]) -> Seen:
    """`others` are the boxes of the screen's other leaves."""
    match element.role:
        case "switch" | "checkbox" | "radio":
            seen = _toggle(pixels, element, box, others)
        case "slider":
            seen = _slider(pixels, box)
        case "tab" if element.icon:
            seen = _icon_tab(pixels, box)
        case "button" | "icon" if element.icon or element.role == "icon":
            seen = _icon(pixels, box)
        case "button" | "tab" | "input" | "select":
            seen = _framed(pixels, box)
        case "image":
            shape = find_shape(pixels, box)
            seen = Seen(shape.box, radius=shape.radius) if shape else Seen(find_ink(pixels, box, 12)[0])
        case "divider":
            seen = Seen(box)
        case _:
            lines = find_lines(pixels, box, others)
            seen = Seen(_around(lines) or box, lines)
    if seen.lines and not seen.color:
        seen.color = max(seen.lines, key=lambda line: line.box.w).color
    return seen


def look_at_container(pixels: np.ndarray, element: Element, box: Box, children: Sequence[Box]) -> Seen:
    shape = (
        find_shape(pixels, box)
        if element.role != "column" and not element.span == 0 or element.role in ("row", "card")
        else None
    )
    if (
        shape
        and children
        and shape.box.union(*children) != shape.box
        or shape
        and any(c.w * c.h > 0.85 * shape.box.w * shape.box.h for c in children)
    ):
        shape = None
    box = shape.box if shape else box.union(*children)
    return Seen(box, background=fill_between(pixels, box, children), radius=shape and shape.radius)


def fill_between(pixels: np.ndarray, box: Box, covered: Sequence[Box]) -> Color | None:
    """The colour of `box` around the `covered` parts, if enough of it shows."""
    left, top, right, bottom = map(int, clip(box, pixels).corners)
    step = int((box.w * box.h / 6000) ** 0.5) or 1
    y, x = np.ogrid[top:bottom:step, left:right:step]
    shows = np.ones((y.size, x.size), bool)
    for part in covered:
        shows &= ~((x >= part.x) & (x < part.x + part.w) & (y >= part.y) & (y < part.y + part.h))
    return commonest(pixels[top:bottom:step, left:right:step][shows]) if shows.mean() > 0.12 else None


def _around(lines: Sequence[Line]) -> Box | None:
    """The box of some lines, with the leading that a layout gives them."""
    if not lines:
        return None
    first, last = lines[0], lines[-1]
    ink = first.box.union(*(line.box for line in lines))
    top, bottom = first.baseline - 1.3 * first.ascent, last.baseline + 0.35 * last.ascent
    return ink.union(Box.from_corners(ink.x, top, ink.x + ink.w, bottom))


def _toggle(pixels: np.ndarray, element: Element, box: Box, others: Sequence[Box]) -> Seen:
    shape = find_control(pixels, box, wide=element.role == "switch", captioned=element.caption)
    if not shape:
        return Seen(box, find_lines(pixels, box, others) if element.caption else [])
    control, seen = crop(pixels, shape.box), Seen(shape.box)
    seen.on = (
        states.switch_is_on(control) if element.role == "switch" else states.is_checked(control, shape.behind)
    )
    seen.accent = vivid_color(control) if seen.on else None
    if element.caption:
        left, top, right, bottom = box.corners
        if shape.box.x + shape.box.w / 2 < box.x + box.w / 2:
            left = shape.box.x + shape.box.w
            beyond = Box(left - pixels.shape[1], top - box.h, pixels.shape[1] + 1, 3 * box.h)
        else:
            right = shape.box.x
            beyond = Box(right - 1, top - box.h, pixels.shape[1], 3 * box.h)
        rest = Box(left, top, max(right - left, 2), bottom - top)
        seen.lines = find_lines(pixels, rest, others, without=beyond)
        seen.box = shape.box.union(_around(seen.lines) or shape.box)
    return seen


def _slider(pixels: np.ndarray, box: Box) -> Seen:
    box, behind = find_ink(pixels, box, 5)
    part = crop(pixels, box)
    return Seen(box, accent=vivid_color(part), position=states.slider_position(part, behind))


def _icon(pixels: np.ndarray, box: Box) -> Seen:
    box, behind = find_ink(pixels, box, 20)
    part = crop(pixels, box)
    return Seen(box, color=ink_color(part, contrast(part, behind)))


def _icon_tab(pixels: np.ndarray, box: Box) -> Seen:
    """An icon, perhaps with a caption under it."""
    part, seen = crop(pixels, box), Seen(box)
    seen.background = commonest(crop(pixels, grow(box, 0.1 * box.w, 0)))
    strength = contrast(part, seen.background)
    seen.color = ink_color(part, strength)
    lower = Box(box.x, box.y + 0.55 * box.h, box.w, 0.5 * box.h)
    lines = [
        line
        for line in find_lines(pixels, lower)
        if line.box.w > 1.2 * line.box.h and line.box.h < 0.5 * box.h
    ]
    seen.lines = lines[-1:]
    return seen


def _framed(pixels: np.ndarray, box: Box) -> Seen:
    """A button, a text tab or a field: filled, outlined or plain."""
    shape = find_shape(pixels, box)
    lines = find_lines(pixels, shape.box, framed=True, confined=True) if shape else []
    if shape and (lines or shape.solidity > 0.97):
        fill = lines[0].background if lines else commonest(crop(pixels, shape.box))
        return Seen(shape.box, lines, background=fill, radius=shape.radius)
    lines = find_lines(pixels, box, framed=True)
    fill = lines[0].background if lines else commonest(crop(pixels, box))
    return Seen(box.union(*(line.box for line in lines)), lines, background=fill)
