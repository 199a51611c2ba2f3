"""Checkboxes and radio buttons, and the captions that they and switches have."""

from pix2code_tf.kits import Element
from pix2code_tf.synth import words
from pix2code_tf.synth.colors import against, control_color, ink_on, mix
from pix2code_tf.synth.page import CENTER, ROUND, TICK, Page, square
from pix2code_tf.synth.switches import switch, switch_size


def control_size(page: Page, role: str) -> tuple[int, int]:
    """The width and height of a switch, checkbox or radio button without its caption."""
    return switch_size(page) if role == "switch" else (page.look.whole("box.size", 12, 27),) * 2


def toggle(page: Page, element: Element, key: str, room: float, alone: bool = False) -> str:
    """A switch, checkbox or radio button. One that is `alone` in its row may stand far from its caption."""
    look, is_switch = page.look, element.role == "switch"
    on = page.rng.random() < look.pick("on", (0.5, 0.5, 0.5, 0.1, 0.9))
    page.states[key] = {"on": on}
    control = switch(page, on) if is_switch else _choice(page, element.role == "radio", on)
    if not element.caption:
        return page.box("", control, key=key)
    gap = look.whole("caption.gap", 4, 17)
    gap = look.whole("switch.caption_gap", 3, 14) if is_switch else gap
    letters = page.letters(room - control_size(page, element.role)[0] - gap)
    size = page.size * look.pick("caption.size", (1, 1, 1, 1, 0.85))
    color = page.colors.muted * look.chance("caption.muted", 0.12)
    caption = page.text(words.phrase(look, letters), color, size, owner=key)
    first = look.chance("switch.caption_first", 0.55) if is_switch else look.chance("box.caption_first", 0.2)
    css = f"align-items:center;gap:{gap}px;"
    if alone and first and look.chance("caption.far", 0.7):
        css += "flex:1;justify-content:space-between"
    elif alone and not look.chance("native", 0):
        css += f"gap:{look.whole('caption.wide_gap', 6, 28)}px"
    return page.box(css, caption + control if first else control + caption, key=key)


def _choice(page: Page, is_radio: bool, on: bool) -> str:
    look, colors = page.look, page.colors
    side, accent = control_size(page, "checkbox")[0], control_color(look, "choice", colors)
    radius = ROUND if is_radio else min(look.between("box.radius", 0, 8), side * 0.3)
    faint = mix(colors.fill, colors.muted, look.between("box.faintness", 0, 0.35))
    idle = {
        "ink": colors.ink,
        "muted": colors.muted,
        "accent": accent,
        "faint": against(faint, colors.surface, 0.09),
    }
    line = idle[look.pick("box.line", {"muted": 4, "ink": 2, "faint": 5, "accent": 1})]
    thick, mark = look.pick("box.stroke", (1, 1, 1, 1.5, 2, 2, 2.5)), ""
    wells = {"": 6, colors.page: 2, mix(colors.surface, colors.fill, look.between("box.depth", 0.3, 1)): 2}
    fill = "" if page.sketch else look.pick("box.well", wells)
    if on:
        styles = {"dot": 3, "filled": 2} if is_radio else {"filled": 6, "tick": 3, "dot": 0.4}
        style = look.pick("radio" if is_radio else "check", styles)
        line = color = accent
        if style == "filled" and not page.sketch:
            fill, color = accent, look.pick("box.cut", (ink_on(accent), against(colors.surface, accent)))
        elif not page.sketch and look.chance("box.plain_mark", 0.25):
            line, color = idle["faint"], look.pick("box.mark", (colors.ink, accent))
        if is_radio or style == "dot":
            dot = side - 2 * round(side * look.between("radio.ring", 0.16, 0.34) + (style == "filled") / 2)
            mark = page.box(square(dot), fill=color, radius=radius / 2)
        else:
            mark = page.svg(TICK, (side - 3) * look.between("box.tick", 0.6, 1.05), color)
    return page.box(
        square(side) + CENTER,
        mark,
        fill=fill,
        line=line,
        thick=round(thick, 1),
        radius=radius,
        shadow="0 1px 2px #0003" * look.chance("box.raised", 0.1),
    )
