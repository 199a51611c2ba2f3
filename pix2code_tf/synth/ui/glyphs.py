"""Crops of icons, as a page would show them and `sampling.glyph` reduces them, to train the icon classifier."""

import random
from collections import defaultdict
from functools import cache
from string import ascii_letters, digits

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.look import ICON_NAMES
from pix2code_tf.sampling.glyph import SIDE, glyph
from pix2code_tf.synth import assets
from pix2code_tf.synth.icons import set_names
from pix2code_tf.synth.look import choose
from pix2code_tf.synth.renderer import Layout
from pix2code_tf.synth.ui import symbols
from pix2code_tf.synth.ui.theme import font_files

_OTHER_SHARE = 0.3
_OTHERS = 400  # of each set
_MASTER = 64  # pixels on a side of each drawing, which is made once
_CANVAS = 96  # a master with room around it
_LETTERS = sorted(set(ascii_letters + digits + "@#%&$") - set("xXvV"))  # those four pass for icons
_LOGOS = "fonts/fontawesome6-brands-webfont-6.7.2.ttf"
_LOGO_CODES = range(0xF368, 0xF3B5)  # a run of that font with few gaps
_PLUS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


def draw_glyphs(seed: int, count: int, *, held_out: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """Crops, (count, SIDE, SIDE) uint8, and each one's index in ICON_NAMES, or len(ICON_NAMES) for any other.

    `held_out` crops come from icon sets and fonts that the others never use.
    """
    rng, catalogue = random.Random(f"glyphs {seed} {held_out}"), _catalogue(held_out)
    named = [index for index, name in enumerate(ICON_NAMES) if name in catalogue]
    crops, labels = np.zeros((count, SIDE, SIDE), np.uint8), np.full(count, len(ICON_NAMES), np.int32)
    for index in range(count):
        if rng.random() < _OTHER_SHARE:
            master = _other(rng, held_out)
        else:
            labels[index] = label = rng.choice(named)
            master = _any_of(rng, catalogue[ICON_NAMES[label]])
        crops[index] = glyph(*_on_page(rng, master))
    return crops, labels


@cache
def _catalogue(held_out: bool) -> dict[str, list[tuple[str, list[str]]]]:
    """By name, the sets that have it and their drawings."""
    found = defaultdict(list)
    for set_name in set_names(held_out):
        for name, drawings in symbols.drawings(set_name).items():
            found[name].append((set_name, drawings[:: len(drawings) // _OTHERS + 1]))
    return dict(found)


def _any_of(rng: random.Random, sets: list[tuple[str, list[str]]]) -> np.ndarray:
    set_name, drawings = rng.choice(sets)
    return _drawing(set_name, rng.choice(drawings))


def _other(rng: random.Random, held_out: bool) -> np.ndarray:
    form = choose(rng, {symbols.OTHER: 12, symbols.COMMON: 4, "letter": 2, "logo": 1, "mark": 1})
    if form in (symbols.OTHER, symbols.COMMON):  # faces among them, which stand in for emoji
        return _any_of(rng, _catalogue(held_out)[form])
    if form == "letter":
        family = rng.choice(assets.HELD_OUT_FONTS if held_out else list(assets.FONTS))
        return _letter(str(font_files(family)[0]), rng.choice(_LETTERS))
    if form == "logo":
        return _letter(str(assets.package_folder("qtawesome") / _LOGOS), chr(rng.choice(_LOGO_CODES)))
    mark, thick = np.zeros((_MASTER, _MASTER), np.uint8), rng.choice((-1, -1, 4, 7))
    if rng.random() < 0.7:
        return cv2.circle(mark, (32, 32), rng.randint(12, 26), (255,), thick, cv2.LINE_AA)
    return cv2.rectangle(mark, (8, 8), (56, rng.choice((56, 56, 40, 14))), (255,), thick)


@cache
def _drawing(set_name: str, own: str) -> np.ndarray:
    shapes = symbols.shapes(set_name, own, 1.9).replace("currentColor", "#fff")
    svg = f'<svg width="{_MASTER}" height="{_MASTER}" viewBox="0 0 24 24">{shapes}</svg>'
    html = f'<body style="margin:0;display:flex;background:#000">{svg}'
    return np.asarray(Layout(html, _MASTER, _MASTER, 1).paint().convert("L"))


@cache
def _letter(font: str, letter: str) -> np.ndarray:
    image = Image.new("L", (_MASTER, _MASTER))
    ImageDraw.Draw(image).text((32, 32), letter, 255, ImageFont.truetype(font, 48), anchor="mm")
    return np.asarray(image)


def _on_page(rng: random.Random, master: np.ndarray) -> tuple[np.ndarray, Box]:
    """The pixels around a drawing in some size, weight and colours, and the box that a detector might give it."""
    weight = choose(rng, {"same": 6, "bolder": 2, "lighter": 2})
    changed = master if weight == "same" else (cv2.dilate if weight == "bolder" else cv2.erode)(master, _PLUS)
    if cv2.countNonZero(changed) * 2 > cv2.countNonZero(master):  # a hairline must not vanish
        master = changed
    row, column = (rng.randint(12, 20) for _ in range(2))  # its edges fall anywhere within a pixel
    canvas = np.zeros((_CANVAS, _CANVAS), np.uint8)
    canvas[row : row + _MASTER, column : column + _MASTER] = master
    side = (12 + 28 * rng.random() ** 2) * _CANVAS / _MASTER
    size = round(side * rng.uniform(0.93, 1.07)), round(side)
    cover = cv2.resize(canvas, size, interpolation=cv2.INTER_AREA)
    pixels = _degraded(rng, _colored(rng, cover))
    x, y, width, height = cv2.boundingRect((cover > cover.max() // 4).view(np.uint8))
    slack = max(width, height) * rng.choice((0.04, 0.08, 0.14))
    left, top, right, bottom = (rng.uniform(-0.6, 1.2) * slack for _ in range(4))
    least = 2  # pixels that a flat icon's box keeps
    return pixels, Box(x - left, y - top, max(least, width + left + right), max(least, height + top + bottom))


def _colored(rng: random.Random, cover: np.ndarray) -> np.ndarray:
    light, dark = np.array(list(rng.randbytes(6)), np.float32).reshape(2, 3)
    light, dark = 255 - light * rng.choice((0.05, 0.3)), dark * rng.choice((0.2, 0.6, 0.7))
    ground, ink = (light, dark) if rng.random() < 0.65 else (dark, light)
    ramp = ground + np.linspace(0, 1, 256, dtype=np.float32)[:, None] * (ink - ground)
    pixels = ramp.astype(np.uint8).take(cover, axis=0)
    if rng.random() < 0.2:  # on a disc, with the page around it
        height, width = cover.shape
        outside = np.ones_like(cover)
        cv2.circle(outside, (width // 2, height // 2), round(height * rng.uniform(0.46, 0.6)), (0,), -1)
        pixels[outside.view(bool)] = ink
    return pixels


def _degraded(rng: random.Random, pixels: np.ndarray) -> np.ndarray:
    if rng.random() < 0.25:
        pixels = cv2.GaussianBlur(pixels, (3, 3), rng.uniform(0.3, 0.8))
    if rng.random() < 0.25:
        jpeg = cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, rng.randint(40, 90)))[1]
        pixels = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return pixels
