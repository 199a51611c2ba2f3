"""Switches, checkboxes, radio buttons and sliders, built from boxes."""

from pix2code_tf.kits import Element
from pix2code_tf.synth import words
from pix2code_tf.synth.colors import WHITE, against, hsl, ink_on, mix
from pix2code_tf.synth.page import CENTER, ROUND, Page, placed, square

_TICK = '<path d="M5 12.5l5 5L19.5 7" fill="none" stroke="currentColor" stroke-width="3.2"/>'


def control_size(page: Page, role: str) -> tuple[int, int]:
    """The width and height of a switch, checkbox or radio button without its caption."""
    if role != "switch":
        return (page.look.whole("box.size", 12, 27),) * 2
    height = page.look.whole("switch.height", 13, 34)
    return round(height * page.look.between("switch.ratio", 1.5, 2.4)), height


def toggle(page: Page, element: Element, key: str, room: float, alone: bool = False) -> str:
    """A switch, checkbox or radio button. One that is `alone` in its row may stand far from its caption."""
    look, is_switch = page.look, element.role == "switch"
    on = page.rng.random() < look.pick("on", (0.5, 0.5, 0.5, 0.1, 0.9))
    page.states[key] = {"on": on}
    control = _switch(page, on) if is_switch else _choice(page, element.role == "radio", on)
    if not element.caption:
        return page.box("", control, key=key)
    gap = look.whole("caption.gap", 6, 14)
    gap = look.whole("switch.caption_gap", 3, 14) if is_switch else gap
    letters = page.letters(room - control_size(page, element.role)[0] - gap)
    caption = page.text(words.phrase(look, letters), owner=key)
    first = look.chance("switch.caption_first", 0.55) if is_switch else look.chance("box.caption_first", 0.2)
    css = f"align-items:center;gap:{gap}px;"
    if alone and first and look.chance("caption.far", 0.7):
        css += "flex:1;justify-content:space-between"
    elif alone and not look.chance("native", 0):
        css += f"gap:{look.whole('caption.wide_gap', 6, 28)}px"
    return page.box(css, caption + control if first else control + caption, key=key)


def _switch(page: Page, on: bool) -> str:
    look, colors = page.look, page.colors
    width, height = control_size(page, "switch")
    style = look.pick(
        "switch", {"inset": 5, "overhang": 2.5, "outlined": 2.5, "square": 0.7}, held_out=["rail"]
    )
    green = hsl(look.between("switch.hue", 125, 150), 0.6, 0.5)
    active = colors.accent if page.sketch else look.pick("switch.color", {colors.accent: 3, green: 1})
    radius = 3 if style == "square" else ROUND
    track, line, thumb, shadow = active if on else colors.fill, "", WHITE, ""
    track_height, inset = height, look.between("switch.inset", 1.5, 4)
    if style in ("overhang", "rail"):
        track_height, inset = round(height * (0.7 if style == "overhang" else 0.25)), 0
        faint = look.chance("switch.faint", 0.15)
        track = mix(active, colors.surface, 0.5) if on else mix(colors.fill, colors.surface, 0.25 * faint)
        thumb = active if on else mix(colors.surface, colors.ink, 0.07 if faint else 0.7 * colors.dark)
        shadow = "" if on else f"0 1px 2px rgba(0,0,0,{0.2 if faint else 0.5})"
    elif style == "outlined" and not (on and look.chance("switch.fills", 0.7)):
        thumb = active if on else mix(colors.fill, colors.muted, look.between("switch.rest", 0.2, 1))
        line = colors.fill if not on and look.chance("switch.pale_line", 0.4) else thumb
        track = look.pick("switch.well", (colors.surface, colors.surface, colors.fill))
        inset = height * look.between("switch.rest_inset", 0.12, 0.28)
    elif on:
        thumb = (
            WHITE if ink_on(track) == WHITE and not look.chance("switch.dark_thumb", 0.08) else colors.page
        )
        thumb = against(thumb, track, 0.2)
    elif not page.sketch:
        track = mix(track, colors.muted, look.pick("switch.depth", (0, 0, 0.3, 0.9)))
        thumb = look.pick("switch.rest_thumb", {WHITE: 6, colors.page: 1, colors.ink: 0.5})
        thumb = against(thumb, track, 0.07)
    if style == "inset" and look.chance("switch.raised", 0.3):  # a thumb as high as its track, or nearly
        inset, shadow = look.pick("switch.flush", (0, 1)), "0 0 2px 0.5px #0006"
    if page.sketch:
        thumb = colors.ink if look.chance("sketch.solid_thumb", 0.4) else colors.page
    side = height - 2 * inset
    thick = look.pick("switch.line", (1, 1.5, 2))
    return page.box(
        f"width:{width}px;height:{height}px",
        page.box(
            placed(0, (height - track_height) / 2, width, track_height),
            fill=track,
            line=line,
            thick=thick,
            radius=radius,
        )
        + page.box(
            placed(width - side - inset if on else inset, inset, side, side) + CENTER,
            page.svg(_TICK, side * 0.7, track) if on and look.chance("switch.ticked", 0.08) else "",
            fill=thumb,
            radius=radius,
            shadow=shadow,
        ),
    )


def _choice(page: Page, is_radio: bool, on: bool) -> str:
    look, colors = page.look, page.colors
    side = control_size(page, "checkbox")[0]
    radius = ROUND if is_radio else min(look.between("box.radius", 0, 6), side / 4)
    idle = {
        "ink": colors.ink,
        "muted": colors.muted,
        "accent": colors.accent,
        "faint": against(
            mix(colors.fill, colors.muted, look.between("box.faintness", 0, 0.35)), colors.surface, 0.09
        ),
    }
    line = idle[look.pick("box.line", {"muted": 4, "ink": 2, "faint": 4, "accent": 1})]
    thick, fill, mark = look.pick("box.stroke", (1, 1, 1, 1.5, 2, 2, 2.5)), "", ""
    if on:
        style = (
            look.pick("radio", ("dot", "dot", "filled"))
            if is_radio
            else look.pick("check", ("filled", "filled", "tick"))
        )
        filled = style == "filled" and not page.sketch
        line, fill = colors.accent, colors.accent * filled
        color = ink_on(fill) if filled else colors.accent
        if not filled and not page.sketch and look.chance("box.plain_mark", 0.25):
            line, color = idle["faint"], look.pick("box.mark", (colors.ink, colors.accent))
        if is_radio:
            dot = side - 2 * round(side * look.between("radio.ring", 0.18, 0.32) + filled)
            mark = page.box(square(dot), fill=color, radius=ROUND)
        else:
            mark = page.svg(_TICK, (side - 3) * look.between("box.tick", 0.65, 1), color)
    elif look.chance("box.sunken", 0.15):
        fill = mix(colors.surface, colors.fill, look.between("box.depth", 0.4, 1))
    return page.box(square(side) + CENTER, mark, fill=fill, line=line, thick=round(thick, 1), radius=radius)


def slider_height(page: Page) -> int:
    return page.look.whole("slider.thumb", 10, 30)


def slider(page: Page, element: Element, key: str, room: float) -> str:
    look, colors = page.look, page.colors
    style = look.pick("slider", {"dot": 5, "knob": 3, "ring": 2, "bar": 1, "block": 0.7}, held_out=["halo"])
    height, width = slider_height(page), round(room)
    track = min(look.pick("slider.track", (1, 2, 2, 3, 4, 4, 6, 8, 12, 16)), height * 0.8)
    track = 2 if page.sketch and track < 8 else track
    thumb_width = {"bar": 5, "block": height * 0.6}.get(style, height)
    centred = look.chance("slider.centred", 0.6 if look.chance("native", 0) else 0.1)
    position = 0.5 if centred else round(min(1, max(0, page.rng.uniform(-0.04, 1.04))), 2)
    page.states[key] = {"position": position}
    x, top = position * (width - thumb_width), (height - track) / 2
    rest = mix(colors.surface, colors.accent, 0.3) if look.chance("slider.tinted", 0.25) else colors.fill
    if look.chance("slider.faint", 0.1):
        rest = mix(rest, colors.surface, 0.7 if look.chance("native", 0) else 0.4)
    parts = page.box(placed(0, top, width, track), fill=rest, radius=ROUND)
    if look.chance("slider.progress", 0.5) or look.chance("native", 0):
        parts += page.box(placed(0, top, x + thumb_width / 2, track), fill=colors.accent, radius=ROUND)
    if ticks := look.pick("slider.ticks", {0: 12, 4: 1, 10: 1}):
        dots = "".join(f"M{2 + (width - 4) * i / ticks:.1f} {height / 2}h.1" for i in range(ticks + 1))
        stroke = f'stroke="{colors.muted}" stroke-width="3" stroke-linecap="round"'
        parts += f'<svg width="{width}" height="{height}"><path d="{dots}" {stroke}/></svg>'
    fill, line, thick = {
        "knob": (WHITE, mix(colors.fill, colors.surface, 0.2), 1),
        "ring": (colors.surface, colors.accent, look.pick("slider.ring", (1, 2, 3))),
        "halo": (colors.accent, mix(colors.accent, colors.surface, 0.6), height // 4),
    }.get(style, (colors.accent, "", 0))
    if style in ("dot", "block") and not page.sketch and look.chance("slider.grey", 0.2):
        fill = colors.muted
    shadow = "0 2px 4px #0004" if style == "knob" else ""
    radius = 2 if style == "block" else ROUND
    parts += page.box(
        placed(x, 0, thumb_width, height), fill=fill, line=line, thick=thick, radius=radius, shadow=shadow
    )
    return page.box(f"width:{width}px;height:{height}px", parts, key=key)
