"""Measure controls, icons and pictures, and give buttons and fields what stands in them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import grow, middle, scaled
from pix2code_tf.sampling import states, words
from pix2code_tf.sampling.finds import Find
from pix2code_tf.sampling.page.parts import FIELDS, TOGGLES, Part
from pix2code_tf.sampling.page.prose import Written
from pix2code_tf.sampling.page.tidy import FRAMES
from pix2code_tf.sampling.pixels import (
    Color,
    clip,
    commonest,
    contrast,
    crop,
    difference,
    edge_color,
    ink_color,
    surroundings,
    vivid_color,
)
from pix2code_tf.sampling.shapes import find_shape

SNAP = 4  # points by which a find's side may move to meet a drawn edge


def measure(pixels: np.ndarray, find: Find, scale: float) -> Part:
    box, look = find.box, dict[str, Any]()
    behind = surroundings(pixels, grow(box, 2 * scale + 1, 2 * scale + 1))
    if find.kind == "icon":
        part = crop(pixels, box)
        look = {"color": ink_color(part, contrast(part, behind))} | {"icon": find.icon or None}
        if find.icon:  # icon sets draw in a square, and leave a margin in it
            side = (1.6 if find.icon.startswith(("chevron", "close")) else 1.15) * max(box[2:])
            box = clip(grow(box, (side - box.w) / 2, (side - box.h) / 2), pixels)
    elif find.kind == "slider":
        part = crop(pixels, box)
        look = {"position": round(states.slider_position(part, behind), 2), "accent": vivid_color(part)}
    else:
        shape = find_shape(pixels, box) if find.kind != "image" or max(box[2:]) < 400 * scale else None
        # The ends of a wide control are far from its middle, where the detector judges from.
        reach = [max(SNAP * scale, 0.15 * box.w * (find.kind in FRAMES)), SNAP * scale] * 2
        if shape and (np.abs(np.subtract(shape.box.corners, box.corners)) <= reach).all():
            box, look = shape.box, {"radius": round(shape.radius / scale) or None}
        part = crop(pixels, box)
        if find.kind in TOGGLES:
            on = states.switch_is_on(part) if find.kind == "switch" else states.is_checked(part, behind)
            look = {"on": on, "accent": vivid_color(part) if on else None}
        elif find.kind != "image":
            look |= _frame(pixels, box, behind, find.kind in FIELDS)
    look = {name: value for name, value in look.items() if value is not None}
    ink = scaled(find.box, 1 / scale) if find.kind == "icon" else None
    return Part(find.kind, scaled(box, 1 / scale), look, edged=True, ink=ink)


def _frame(pixels: np.ndarray, box: Box, behind: Color, is_field: bool) -> dict[str, Any]:
    fill = commonest(crop(pixels, grow(box, -0.05 * box.w, -0.1 * box.h)))
    border, shows = edge_color(pixels, box, fill), difference(fill, behind) > 2
    if is_field and not border and not shows:  # it may have only a line under it, or share a side
        foot = crop(pixels, Box(box.x + box.w / 2, box.y + box.h - 3, 1, 6))
        strength = contrast(foot, fill)
        border = ink_color(foot, strength) if strength.max() > 8 else None
    return {"background": fill if shows or is_field else None, "border": border}


def fill_frame(frame: Part, lines: Sequence[Written], icons: Sequence[Part], faint: float) -> None:
    """Put `lines` and `icons` into a button or a field. A button with only an icon becomes that icon.

    Text with less contrast than `faint` is a placeholder.
    """
    look, is_field = frame.look, frame.kind in FIELDS
    if not lines and icons and not is_field:
        icon = max(icons, key=lambda icon: icon.box.w)
        if "background" in look or "border" in look:
            wrap_icon(icon, frame)
        frame.kind, frame.box, frame.look, frame.ink = "icon", icon.box, icon.look, icon.ink
        return
    start = min((line.box.x for line in lines), default=middle(frame.box)[0])
    leading = [icon for icon in icons if icon.left < start and "icon" in icon.look]
    if leading:
        look["icon"] = leading[0].look["icon"]
    if lines:
        main = max(lines, key=lambda line: line.box.w)
        look |= {"color": main.runs[0].look["color"]} | main.look
        order = sorted(lines, key=lambda line: (round((line.box.y - main.box.y) / main.box.h), line.box.x))
        text = words.join([line.text for line in order])
        if is_field:
            look["value"] = text
            if frame.kind == "input" and main.contrast < faint:
                look["hint"] = True
        else:
            frame.text = text
        before = (leading[0].left if leading else start) - frame.left
        after = frame.right - max(line.box.x + line.box.w for line in lines)
        if is_field or after > before + 32:
            look |= {"pad-left": max(round(before) - ("border" in look), 0)}
            look |= {} if is_field else {"align": "start"}
    elif is_field:
        look["pad-left"] = min(10, round(frame.box.w / 8))
    else:
        frame.text = ""
    pitch = 1.5 * look.get("size", 15)
    starts_high = bool(lines) and middle(lines[0].box)[1] < middle(frame.box)[1] - 0.45 * pitch
    if frame.kind == "input" and (starts_high or frame.box.h > max(2.6 * pitch, 58)):
        look["pad-right"] = look["pad-left"]
        look["lines"] = min(max(int((frame.box.h - 12) / pitch), 2), 1000)
        look["pad-top"] = max(round(min(line.box.y for line in lines) - frame.top), 0) if lines else 8


def wrap_icon(icon: Part, frame: Part) -> None:
    """Give an icon the box and the look of the shape that it lies on."""
    if "icon" in icon.look:
        icon.look |= frame.look | {"size": min(max(round(max(icon.box[2:])), 1), 1000)}
    else:  # it is cropped together with the shape
        icon.look |= {name: frame.look[name] for name in ("radius",) if name in frame.look}
    icon.box = frame.box
