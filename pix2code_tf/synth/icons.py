"""Icons as SVG in a square of 24, read from the icon fonts and archives that icon_sets.toml lists."""

import json
import logging
import re
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

from pix2code_tf.files import read_text, read_toml
from pix2code_tf.synth.assets import package_folder
from pix2code_tf.synth.drawn_icons import drawn_icon
from pix2code_tf.synth.look import Look

logging.getLogger("fontTools").setLevel(logging.ERROR)  # it warns of harmless quirks in the icon fonts

_PLAIN = ["{}"]  # the styles of a set that has only one
_STROKED = 'fill="none" stroke="currentColor" stroke-linecap="round" stroke-linejoin="round"'


@cache
def icon_sets() -> dict[str, dict[str, Any]]:
    sets = read_toml(Path(__file__).with_name("icon_sets.toml"))
    return {name: sets.get(table.get("like"), {}) | table for name, table in sets.items()}


def set_names(held_out: bool) -> list[str]:
    return [name for name, table in icon_sets().items() if table.get("held_out", False) == held_out]


def icon(look: Look, meaning: str, sketch: bool) -> str:
    """SVG shapes in `currentColor` for one of a kit's icon meanings, or for anything if that is empty."""
    rng = look.rng
    sets = set_names(look.held_out)
    if not look.held_out:
        sets += ["drawn"] * (32 if sketch else 11) + ["phosphor", "remix", "material-community", "lucide"]
    classic = look.chance("icons.classic", 0)
    chosen = look.pick("icons", sets)
    if not classic and look.chance("icons.mixed", 0.7):
        chosen = rng.choice(sets)
    stroke = look.between("icons.stroke", 0.9, 2.5)
    if not meaning:
        chosen = "lucide" if chosen == "drawn" else chosen
        names = _assortment(chosen)
    else:
        names = [] if chosen == "drawn" else variants(chosen, meaning)
    if not names:
        shapes = drawn_icon(rng, meaning, classic)
    else:
        usual = len(icon_sets()[chosen].get("styles", _PLAIN)) if meaning and rng.random() < 0.35 else None
        shapes = outline_of(chosen, names[0] if classic else rng.choice(names[:usual]))
    duotone = (
        ' fill="currentColor" fill-opacity=".25"' if not classic and look.chance("icons.duo", 0.08) else ""
    )
    # Each set has its own proportions and padding.
    across, down = (1, 1) if classic else (rng.uniform(0.82, 1.08), rng.uniform(0.82, 1.08))
    stretch = f"translate({12 - 12 * across:.1f} {12 - 12 * down:.1f}) scale({across:.2f} {down:.2f})"
    if meaning and not classic and rng.random() < 0.15:  # sets differ in which way an icon faces
        stretch += " matrix(-1 0 0 1 24 0)"
    return f'<g {_STROKED} stroke-width="{stroke:.2f}" transform="{stretch}"><g{duotone}>{shapes}</g></g>'


@cache
def variants(set_name: str, meaning: str) -> list[str]:
    table = icon_sets()[set_name]
    styles = table.get("styles", _PLAIN)
    names = [style.format(name) for name in table.get(meaning, "").split() for style in styles]
    return [name for name in names if name in contents(set_name)]


@cache
def _assortment(set_name: str) -> list[str]:
    names = sorted(contents(set_name))
    return names[:: len(names) // 40]


def _path(set_name: str, key: str) -> Path:
    table = icon_sets()[set_name]
    return package_folder(table["package"]) / table[key]


@cache
def contents(set_name: str) -> dict[str, Any]:
    """By name, each icon's SVG file or its glyph."""
    if "zip" in icon_sets()[set_name]:
        with ZipFile(_path(set_name, "zip")) as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}
    font = TTFont(_path(set_name, "font"))
    glyphs, glyph_names = font.getGlyphSet(), font.getBestCmap()
    codes = json.loads(read_text(_path(set_name, "map")))
    points = {name: int(code, 16) if isinstance(code, str) else code for name, code in codes.items()}
    return {name: glyphs[glyph_names[point]] for name, point in points.items() if point in glyph_names}


@cache
def outline_of(set_name: str, name: str) -> str:
    """SVG shapes for the icon that the set itself calls `name`."""
    source = contents(set_name)[name]
    if isinstance(source, str):
        head, _, body = source.rpartition("</svg>")[0].partition(">")
        if "stroke=" in head:
            return body
        scale = 24 / float(re.findall(r'viewBox="0 0 (\d+)', head)[0])
    else:
        outline, bounds = SVGPathPen(source.glyphSet, lambda v: f"{v:.0f}"), BoundsPen(source.glyphSet)
        source.draw(outline)
        source.draw(bounds)
        left, bottom, right, top = bounds.bounds or (0, 0, 1, 1)
        scale = 20 / max(right - left, top - bottom)
        centre = f"translate({12 / scale - (left + right) / 2:.0f} {12 / scale + (top + bottom) / 2:.0f})"
        body = f'<path transform="{centre} scale(1 -1)" d="{outline.getCommands()}"/>'
    return f'<g fill="currentColor" fill-opacity="1" stroke="none" transform="scale({scale:.5f})">{body}</g>'
