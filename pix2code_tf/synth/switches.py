"""Switches: a thumb inside its track or over it, as design systems from iOS to Material 3 draw them."""

from dataclasses import dataclass, replace

from pix2code_tf.synth.colors import WHITE, against, control_color, hsl, ink_on, mix
from pix2code_tf.synth.page import CENTER, ROUND, TICK, Page, placed

_CROSS = '<path d="M6 6l12 12M18 6L6 18" fill="none" stroke="currentColor" stroke-width="3"/>'


@dataclass(frozen=True)
class _Paint:
    track: str
    thumb: str
    inset: float = 0  # of the thumb, from the switch's edge
    track_share: float = 1  # of the switch's height
    line: str = ""
    thumb_line: str = ""
    shadow: str = ""


def switch_size(page: Page) -> tuple[int, int]:
    height = page.look.whole("switch.height", 13, 34)
    return round(height * page.look.between("switch.ratio", 1.5, 2.4)), height


def switch(page: Page, on: bool) -> str:
    look, colors = page.look, page.colors
    width, height = switch_size(page)
    styles = {"inset": 4.5, "overhang": 2, "rail": 1, "outlined": 2.5, "square": 1}
    style = look.pick("switch", styles, held_out=["leaf"])
    green = hsl(look.between("switch.hue", 125, 150), 0.6, 0.5)
    usual = control_color(look, "switch", colors)
    active = colors.accent if page.sketch else look.pick("switch.color", {usual: 4, green: 1})
    if style in ("overhang", "rail"):
        paint = _overhanging(page, on, active, style == "rail")
    else:
        paint = (_outlined if style == "outlined" else _inset)(page, on, active)
    if page.sketch:
        paint = replace(paint, thumb=colors.ink if look.chance("sketch.solid_thumb", 0.4) else colors.page)
    radius = {"square": look.pick("switch.radius", (0, 3, 3, 6)), "leaf": 0}.get(style, ROUND)
    if style == "outlined" and look.chance("switch.boxy", 0.15):
        radius = height // 4
    corners = "border-radius:12px 0;" * (style == "leaf")
    side, track_height = height - 2 * paint.inset, round(height * paint.track_share)
    wide = min(side * 1.5, width * 0.6) if look.chance("switch.wide_thumb", 0.1) else side
    legend = look.pick("switch.legend", {"none": 16, "thumb": 2, "marks": 1, "words": 1.2})
    spare = width - wide - paint.inset
    return page.box(
        f"width:{width}px;height:{height}px",
        page.box(
            placed(0, (height - track_height) / 2, width, track_height) + corners,
            fill=paint.track,
            line=paint.line,
            thick=look.pick("switch.line", (1, 1.5, 2)),
            radius=radius,
        )
        + page.box(
            placed(0 if on else width - spare, 0, spare, height) + CENTER,
            _legend(page, legend, on, ink_on(paint.track), min(spare, height)) * (paint.track_share == 1),
        )
        + page.box(
            placed(spare if on else paint.inset, paint.inset, wide, side) + CENTER + corners,
            _legend(page, "marks", on, against(paint.track, paint.thumb), side * 1.3)
            * (legend == "thumb" and (on or look.chance("switch.crossed", 0.4))),
            fill=paint.thumb,
            line=paint.thumb_line,
            thick=look.pick("switch.thumb_stroke", (1, 1, 2)),
            radius=radius,
            shadow=paint.shadow,
        ),
    )


def _legend(page: Page, legend: str, on: bool, color: str, room: float) -> str:
    if legend == "marks":
        return page.svg(TICK if on else _CROSS, room * 0.55, color)
    if legend == "words" and not page.sketch:
        return page.text(
            page.look.pick("switch.words", (("OFF", "ON"), ("No", "Yes"), "OI"))[on], color, room * 0.45, 600
        )
    return ""


def _overhanging(page: Page, on: bool, active: str, thin: bool) -> _Paint:
    look, colors = page.look, page.colors
    share = look.between("switch.track", *((0.14, 0.45) if thin else (0.55, 0.8)))
    faint = look.chance("switch.faint", 0.15)
    shadow = f"0 1px 2px rgba(0,0,0,{0.2 if faint else 0.5})"
    thumb = mix(colors.surface, colors.ink, 0.07 if faint else 0.7 * colors.dark)
    track = mix(colors.fill, colors.surface, 0.25 * faint)
    form = look.pick("switch.thumb", {"toned": 6, "white": 2, "ringed": 1, "grey": 1})
    if form == "white":
        return _Paint(active if on else track, WHITE, 0, share, "", colors.fill, shadow)
    if form == "ringed":
        return _Paint(active if on else track, colors.surface, 0, share, "", active if on else colors.muted)
    if on:
        return _Paint(mix(active, colors.surface, 0.5), active, 0, share)
    if form == "grey":
        return _Paint(track, colors.muted, 0, share)
    return _Paint(
        mix(track, colors.muted, look.pick("switch.depth", (0, 0, 0.3, 0.9))), thumb, 0, share, shadow=shadow
    )


def _outlined(page: Page, on: bool, active: str) -> _Paint:
    look, colors = page.look, page.colors
    inset = switch_size(page)[1] * look.between("switch.rest_inset", 0.12, 0.28)
    if on and look.chance("switch.fills", 0.65):
        filled = _inset(page, on, active)
        return filled if look.chance("switch.grows", 0.6) else replace(filled, inset=inset)
    thumb = active if on else mix(colors.fill, colors.muted, look.between("switch.rest", 0.2, 1))
    line = colors.fill if not on and look.chance("switch.pale_line", 0.4) else thumb
    well = look.pick("switch.well", (colors.surface, colors.page, colors.fill))
    return _Paint(well, against(thumb, well, 0.12), inset, line=line)


def _inset(page: Page, on: bool, active: str) -> _Paint:
    look, colors = page.look, page.colors
    inset, shadow, line = look.between("switch.inset", 1.5, 4), "", ""
    raised = look.chance("switch.raised", 0.3)
    if raised:  # a thumb as high as its track, or nearly
        inset, shadow = (
            look.pick("switch.flush", (0, 1, 2)),
            look.pick("switch.shadow", ("0 0 2px 0.5px #0006", "0 1px 3px #0004")),
        )
    if on:
        light = ink_on(active) == WHITE and not look.chance("switch.dark_thumb", 0.08)
        thumb = WHITE if light else look.pick("switch.deep", (colors.page, mix(active, colors.page, 0.7)))
        return _Paint(active, against(thumb, active, 0.2), inset, shadow=shadow)
    if page.sketch:
        return _Paint(colors.fill, WHITE, inset)
    if raised and look.chance("switch.hollow", 0.4):  # little but a shadow shows it
        line = mix(colors.surface, colors.fill, 0.7) * look.chance("switch.hairline", 0.6)
        return _Paint(
            mix(colors.surface, colors.ink, 0.07 * (not line)), WHITE, inset, line=line, shadow=shadow
        )
    track = mix(colors.fill, colors.muted, look.pick("switch.depth", (0, 0, 0.3, 0.9)))
    thumb = look.pick("switch.rest_thumb", {WHITE: 6, colors.page: 1, colors.muted: 1, colors.ink: 0.5})
    return _Paint(track, against(thumb, track, 0.07), inset, shadow=shadow)
