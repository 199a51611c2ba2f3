"""Write a finished page as a program: colours unified, labels named and pictures cropped."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from pix2code_tf.dsl import Node, Program
from pix2code_tf.dsl.boxes import grow, moved, scaled
from pix2code_tf.dsl.parser import MAX_DEPTH
from pix2code_tf.sampling.bounds import MAX_SIDE
from pix2code_tf.sampling.page.parts import Part
from pix2code_tf.sampling.pixels import Color, clip, crop, difference, is_vivid, luma, to_png
from pix2code_tf.sampling.style import most_usual, to_hex, unify

KIT = "ui"
# How far apart two colours of one use may be and still be the same. Thin strokes are measured worst.
_TOLERANCES = {"background": 1, "border": 10, "rule": 10, "accent": 16, "color": 24}


def _limit_depth(part: Part, levels: int = MAX_DEPTH - 2) -> None:
    """What is nested too deeply for the language is laid flat."""
    if not levels and part.children:
        part.kind = "column"
        part.children = [inner for inner in part.walk() if inner.children is None]
    for child in part.children or ():
        _limit_depth(child, levels - 1)


def write_plain(page: Part, scale: float) -> Program:
    _limit_depth(page)

    def node(part: Part) -> Node:
        children = None if part.children is None else tuple(map(node, part.children))
        return Node(part.kind, children, box=scaled(part.ink or part.box, scale))

    return Program(node(page).children or (), KIT)


def write_program(page: Part, pixels: np.ndarray, background: Color, scale: float) -> Program:
    _limit_depth(page)
    parts = list(page.walk())
    _unify_colors(parts)
    _name_controls(parts)
    assets = _crop_pictures(parts, pixels, scale)
    color = most_usual(p.look["color"] for p in parts if p.kind == "text")
    hues = (
        p.look.get(name) for p in parts if p.children is None for name in ("accent", "background", "color")
    )
    accent = most_usual(hue for hue in hues if hue and is_vivid(hue))

    def node(part: Part) -> Node:
        look = dict(part.look)
        if look.get("accent") == accent:
            look.pop("accent", None)
        children = None if part.children is None else tuple(map(node, part.children))
        return Node(part.kind, children, part.text, _in_hex(look), scaled(part.ink or part.box, scale))

    look = {"width": min(round(page.box.w), MAX_SIDE), "height": min(round(page.box.h), MAX_SIDE)}
    look |= _in_hex({"background": background, "color": color, "accent": accent})
    look |= {"dark": luma(background) < 110, "measured": True}
    look |= {name: value for name, value in page.look.items() if name.startswith(("pad", "gap"))}
    return Program(tuple(map(node, page.children or ())), KIT, look, assets)


def _in_hex(look: dict[str, Any]) -> dict[str, Any]:
    return {name: to_hex(v) if name in _TOLERANCES else v for name, v in look.items() if v is not None}


def _unify_colors(parts: Sequence[Part]) -> None:
    # Strokes fall short of their colour, so the colour of a button stands for those near it.
    solid = [p.look["background"] for p in parts if p.kind == "button" and "background" in p.look]
    for name, tolerance in _TOLERANCES.items():
        users = [part for part in parts if part.look.get(name)]
        same = unify(
            (part.look[name] for part in users),
            lambda a, b, most=tolerance: difference(a, b) <= most,  # type: ignore[misc]
            first=filter(is_vivid, solid),
        )
        for part in users:
            part.look[name] = same[part.look[name]]


def _name_controls(parts: Sequence[Part]) -> None:
    """Each labelled control gets an `id` made of its label's words."""
    uses: Counter[str] = Counter()
    for label in parts:
        if control := label.look.get("for"):
            stem = "-".join(re.findall("[a-z]+", (label.text or "").lower())[:3]) or control.kind
            uses[stem] += 1
            label.look["for"] = control.look["id"] = stem if uses[stem] == 1 else f"{stem}-{uses[stem]}"


def _crop_pictures(parts: Sequence[Part], pixels: np.ndarray, scale: float) -> dict[str, bytes]:
    """The assets. Pictures that are the same share one."""
    names: dict[bytes, str] = {}
    for part in parts:
        if part.kind == "image" or "src" in part.look or (part.kind == "icon" and "icon" not in part.look):
            png = to_png(_picture(part, pixels, scale))
            stem = "icon" if part.kind == "icon" else "image"
            part.look["src"] = names.setdefault(png, f"{stem}-{len(names) + 1}")
    return {name: png for png, name in names.items()}


def _picture(part: Part, pixels: np.ndarray, scale: float) -> np.ndarray:
    """Its pixels. What lies on a backdrop will be drawn again, so it is painted over from above and below."""
    box = clip(scaled(part.box, scale), pixels)
    picture = crop(pixels, box).copy()
    for inner in part.walk():
        if inner is not part and (inner.children is None or "background" in inner.look):
            hole = crop(
                picture, moved(scaled(grow(inner.box, 3 * (not inner.children), 2), scale), -box.x, -box.y)
            )
            ends = cv2.blur(hole[[0, -1]], (15, 1))
            blend = np.linspace(0, 1, len(hole), dtype=np.float32)[:, None, None]
            hole[:] = ends[0] * (1 - blend) + ends[1] * blend
    return picture
