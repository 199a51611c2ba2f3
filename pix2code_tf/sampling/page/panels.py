"""Choose the areas of a page that show as panels. They are measured in pixels, and given in points."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import grow, scaled, share_in
from pix2code_tf.sampling.finds import Find
from pix2code_tf.sampling.page.backdrops import find_backdrops
from pix2code_tf.sampling.page.parts import PANEL, Near, Part
from pix2code_tf.sampling.page.surfaces import FLAT, Surface, find_surfaces
from pix2code_tf.sampling.pixels import Color, commonest, crop, difference, edge_color, luma


def find_panels(
    pixels: np.ndarray, steps: np.ndarray, finds: Sequence[Find], scale: float
) -> tuple[Color, list[Part]]:
    """The page's colour, and every area that shows by its fill, border or shadow. A backdrop has a `src`."""
    page = Box(0, 0, pixels.shape[1], pixels.shape[0])
    surfaces = find_surfaces(pixels, steps, finds, scale)
    whole = (s.fill for s in surfaces if share_in(page, s.box) > 0.97)
    background = next(whole, None) or commonest(pixels)
    surfaces = [*find_backdrops(pixels, background, surfaces, finds, scale), *surfaces]
    panels = []
    shown: Near[Surface] = Near()
    for surface in sorted(surfaces, key=lambda surface: -surface.box.w * surface.box.h):
        box, fill = surface.box, surface.fill or background
        around = [s for s in shown.touching(box) if share_in(box, s.box) > 0.7] or [Surface(page, background)]
        parent = around[-1]
        if parent.is_backdrop and share_in(parent.box, box) > 0.9:
            continue
        look = {} if surface.is_section else _edges(pixels, box, fill, scale)
        look |= {"src": True} if surface.is_backdrop else {}
        stands_out = difference(fill, parent.fill or background) > FLAT or parent.is_backdrop
        if stands_out or {"shadow", "src"} & look.keys():
            look["background"] = fill
        if look:
            shown.add(box, surface)
            box = grow(box, scale, scale) if "border" in look else box
            look |= {"radius": round(surface.radius / scale)} if surface.radius >= 2 * scale else {}
            panels.append(Part(PANEL, scaled(box, 1 / scale), look, [], edged=True))
    return background, panels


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
