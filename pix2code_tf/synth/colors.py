"""Colour arithmetic on `#rrggbb` strings, and the palette of a look."""

import colorsys
import random
from dataclasses import dataclass

from pix2code_tf.synth.look import Look, choose

WHITE, BLACK = "#ffffff", "#000000"
_HELD_OUT_HUES = (286, 304)  # of the accent
_TONE_HUES = {"success": (85, 172), "warning": (24, 51), "danger": (-21, 9)}


@dataclass(frozen=True)
class Palette:
    dark: bool
    page: str
    surface: str  # of cards, rows and bars
    ink: str
    muted: str  # lesser text and icons
    line: str
    fill: str  # of a control at rest
    accent: str


def channels(color: str) -> bytes:
    return bytes.fromhex(color[1:])


def hsl(hue: float, saturation: float, lightness: float) -> str:
    return (
        "#" + bytes(round(255 * v) for v in colorsys.hls_to_rgb(hue / 360 % 1, lightness, saturation)).hex()
    )


def mix(one: str, other: str, share: float) -> str:
    """`one`, moved by `share` of the way to `other`."""
    pairs = zip(channels(one), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def brightness(color: str) -> float:
    red, green, blue = channels(color)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def ink_on(color: str) -> str:
    return "#16181c" if brightness(color) > 0.64 else WHITE


def against(color: str, ground: str, least: float = 0.28) -> str:
    """`color`, made darker or lighter where it would not show on `ground`."""
    far = BLACK if brightness(ground) > 0.5 else WHITE
    for _ in range(12):
        if abs(brightness(color) - brightness(ground)) >= least:
            break
        color = mix(color, far, 0.12)
    return color


def any_color(rng: random.Random) -> str:
    return hsl(rng.uniform(0, 360), rng.uniform(0.2, 0.9), rng.uniform(0.3, 0.75))


def control_color(look: Look, role: str, palette: Palette) -> str:
    """The accent, or in some looks a colour of this role's own: the ink, or a second hue."""
    if not look.chance("controls.varied", 0.35):
        return palette.accent
    options = (palette.accent, palette.accent, palette.ink, against(any_color(look.rng), palette.surface))
    return look.pick(f"color.{role}", options)


def tone_color(look: Look, tone: str, palette: Palette) -> str:
    """The colour of a button's tone, in a hue that people would name green, orange or red."""
    if tone not in _TONE_HUES:
        return palette.muted if tone == "secondary" else palette.accent
    rng = look.rng
    saturation = (0.35, 0.9) if tone == "success" else (0.62, 1) if tone == "danger" else (0.75, 1)
    lightness = (0.2, 0.62) if tone == "success" else (0.36, 0.7)
    ranges = (_TONE_HUES[tone], saturation, lightness)
    return look.once(f"color.{tone}", lambda: hsl(*(rng.uniform(*limits) for limits in ranges)))


def palette(look: Look, sketch: bool) -> Palette:
    rng = look.rng
    if sketch:
        return _paper(look)
    dark = look.chance("dark", 0.3)
    hue = _accent_hue(look)
    tint_hue = choose(rng, (hue, hue, 220, rng.uniform(0, 360)))
    tint = choose(rng, (0, 0, rng.uniform(0, 0.25), rng.uniform(0.1, 0.6)))
    if dark:
        page = choose(rng, (0, rng.uniform(0.04, 0.12), rng.uniform(0.06, 0.22)))
        surface = max(0, page + choose(rng, {1: 6, -0.6: 1}) * rng.uniform(0.04, 0.11))
        text = rng.uniform(0.8, 1)
    else:
        shade = rng.uniform(0.88, 0.97)
        page, surface = choose(rng, ((1, shade), (shade, 1), (shade, 1), (0.99, shade - 0.02)))
        text = rng.uniform(0, 0.28)
    ground = look.once("color.surface", lambda: hsl(tint_hue, tint, surface))
    ink = look.once("color.ink", lambda: hsl(tint_hue, tint / 2, text))
    saturation = choose(rng, {rng.uniform(0.5, 1): 12, rng.uniform(0, 0.3): 1})
    accent = hsl(hue, saturation, rng.uniform(0.5, 0.8) if dark else rng.uniform(0.3, 0.6))
    if rng.random() < 0.05:
        accent = ink
    backdrop = look.once("color.page", lambda: hsl(tint_hue, tint, page))
    # Elements stand on either ground, so they must show on the one that is nearer to the ink.
    nearer = (max if dark else min)(ground, backdrop, key=brightness)
    return Palette(
        dark,
        backdrop,
        ground,
        ink,
        look.once("color.muted", lambda: mix(nearer, ink, rng.uniform(0.42, 0.78))),
        mix(nearer, ink, rng.uniform(0.05, 0.32)),
        look.once("color.fill", lambda: mix(nearer, ink, 0.07 + 0.28 * rng.random() ** 1.4)),
        look.once("color.accent", lambda: against(accent, nearer)),
    )


def _accent_hue(look: Look) -> float:
    low, high = _HELD_OUT_HUES
    if look.held_out:
        return look.rng.uniform(low, high)
    return look.rng.uniform(200, 235) if look.rng.random() < 0.3 else look.rng.uniform(high, low + 360)


def _paper(look: Look) -> Palette:
    rng = look.rng
    dark = rng.random() < 0.05  # chalk on a board
    tinted = hsl(choose(rng, (45, 45, 55, 210, 0)), rng.uniform(0, 0.6), rng.uniform(0.84, 0.98))
    paper = hsl(rng.uniform(140, 230), 0.3, 0.16) if dark else choose(rng, (WHITE, tinted))
    pens = {hsl(0, 0, rng.uniform(0, 0.2)): 5, hsl(0, 0, rng.uniform(0.25, 0.42)): 3, hsl(225, 0.6, 0.32): 2}
    pen = "#eeeeee" if dark else choose(rng, pens)
    accent = against(hsl(_accent_hue(look), 0.7, 0.5), paper) if look.chance("sketch.colored", 0.55) else pen
    return Palette(dark, paper, paper, pen, pen, pen, paper, accent)
