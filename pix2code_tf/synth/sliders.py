"""Sliders: any thumb on any track, from a hairline to a trough as high as the thumb."""

from pix2code_tf.kits import Element
from pix2code_tf.synth.colors import WHITE, control_color, ink_on, mix
from pix2code_tf.synth.page import CENTER, ROUND, Page, placed, square

_THUMBS = {"dot": 4, "knob": 3, "ring": 2, "bar": 2, "block": 0.8, "capsule": 0.7, "eye": 0.7, "sunk": 1.3}


def slider_height(page: Page) -> int:
    tall = _style(page) == "bar"
    return page.look.whole("slider.thumb", *((18, 44) if tall else (10, 30)))


def _style(page: Page) -> str:
    return page.look.pick("slider", _THUMBS, held_out=["halo"])


def slider(page: Page, element: Element, key: str, room: float) -> str:
    look, style = page.look, _style(page)
    height, width = slider_height(page), round(room)
    widths = {"bar": look.whole("slider.bar", 3, 7), "block": height * 0.6, "capsule": height * 1.5}
    thumb_width = widths.get(style, height)
    centred = look.chance("slider.centred", 0.6 if look.chance("native", 0) else 0.1)
    position = 0.5 if centred else round(min(1, max(0, page.rng.uniform(-0.04, 1.04))), 2)
    page.states[key] = {"position": position}
    x, color = position * (width - thumb_width), control_color(look, "slider", page.colors)
    parts = _track(page, width, x, thumb_width, color) + _ticks(page, width)
    parts += _thumb(page, placed(x, 0, thumb_width, height), color)
    return page.box(f"width:{width}px;height:{height}px", parts, key=key)


def _track(page: Page, width: float, x: float, thumb_width: float, color: str) -> str:
    """The whole track, and its part up to the thumb at `x`."""
    look, colors, style, height = page.look, page.colors, _style(page), slider_height(page)
    gauges = (4, 8, 12, 16, 16, 24) if style == "bar" else (1, 2, 2, 3, 4, 4, 6, 8, 12, 16)
    thick = min(look.pick("slider.track", gauges), height * 0.8)
    thick = 2 if page.sketch and thick < 8 else thick
    done, reach = thick, x + thumb_width / 2
    if style == "sunk":  # the thumb lies inside the filled part
        thick, done, reach = height * look.pick("slider.trough", (0.3, 0.5, 1)), height, x + thumb_width
    elif look.chance("slider.swells", 0.12):
        done = min(height * 0.8, thick + 2)
    rests = {colors.fill: 6, mix(colors.surface, color, 0.3): 2.5, mix(colors.fill, colors.muted, 0.7): 1}
    rest = look.pick("slider.rest", rests) if not look.chance("native", 0) else colors.fill
    if look.chance("slider.faint", 0.15):
        rest = mix(rest, colors.surface, 0.7 if look.chance("native", 0) else 0.45)
    radius = look.pick("slider.radius", (ROUND, ROUND, ROUND, 0, 3))
    line = mix(colors.fill, colors.muted, 0.5) * (thick > 4 and look.chance("slider.lined", 0.15))
    start = 0.0
    parted = look.chance("slider.parted", 0.65 if style == "bar" else 0.06) and style != "sunk"
    if parted:  # the track stops short of the thumb on both sides
        gap = look.whole("slider.gap", 2, 7)
        start, reach = min(width, x + thumb_width + gap), max(0, x - gap)

    def piece(left: float, right: float, gauge: float, fill: str, border: str = "") -> str:
        css = placed(left, (height - gauge) / 2, right - left, gauge)
        if parted and gauge > 6:
            css += f"border-{'top-left' if left else 'top-right'}-radius:2px!important;"
            css += f"border-{'bottom-left' if left else 'bottom-right'}-radius:2px!important"
        return page.box(css, fill=fill, line=border, radius=radius)

    parts = piece(start, width, thick, rest, line)
    if parted or style == "sunk" or look.chance("slider.progress", 0.6) or look.chance("native", 0):
        fades = look.chance("slider.fades", 0.06)
        parts += piece(0, reach, done, f"linear-gradient(90deg,{rest},{color})" if fades else color)
    if parted and look.chance("slider.stop", 0.5):
        parts += page.box(placed(width - 8, height / 2 - 2, 4, 4), fill=color, radius=ROUND)
    return parts


def _ticks(page: Page, width: float) -> str:
    look, height = page.look, slider_height(page)
    count = look.pick("slider.ticks", {0: 12, 4: 1, 10: 1})
    if not count:
        return ""
    mark, stroke = ("m0 -5v10", 1) if look.chance("slider.notched", 0.3) else ("h.1", 3)
    marks = "".join(f"M{2 + (width - 4) * i / count:.1f} {height / 2}{mark}" for i in range(count + 1))
    pen = f'stroke="{page.colors.muted}" stroke-width="{stroke}" stroke-linecap="round"'
    return f'<svg width="{width}" height="{height}"><path d="{marks}" {pen}/></svg>'


def _thumb(page: Page, css: str, color: str) -> str:
    look, colors, style, height = page.look, page.colors, _style(page), slider_height(page)
    white = style == "knob" or (style in ("block", "capsule", "eye") and look.chance("slider.white", 0.6))
    fill, line, thick, inner = color, "", 1, ""
    if white:
        fill, line = WHITE, mix(colors.fill, colors.surface, 0.2)
        if look.chance("slider.rimmed", 0.25):
            line = look.pick("slider.rim", (colors.muted, ""))
    elif style == "ring":
        fill, line, thick = colors.surface, color, look.pick("slider.ring", (1, 2, 3, 4))
    elif style == "sunk":
        fill, line, thick = (
            look.pick("slider.core", (colors.page, ink_on(color), color)),
            color,
            height // 6 + 1,
        )
    elif style == "halo":
        line, thick = mix(color, colors.surface, 0.6), height // 4
    elif not page.sketch and look.chance("slider.grey", 0.2):
        fill = look.pick("slider.shade", (colors.muted, colors.ink))
    elif style == "dot" and look.chance("slider.collared", 0.15):
        line, thick = colors.surface, 2
    if style == "eye":
        inner = page.box(square(height * 0.5), fill=color if white else ink_on(fill), radius=ROUND)
    shadow = ""
    if white and (not line or not look.chance("slider.flat", 0.25)):
        shadow = look.pick("slider.shadow", ("0 2px 4px #0004", "0 2px 4px #0004", "0 1px 2px #0005"))
    radius = 2 if style == "block" else ROUND
    return page.box(css + CENTER, inner, fill=fill, line=line, thick=thick, radius=radius, shadow=shadow)
