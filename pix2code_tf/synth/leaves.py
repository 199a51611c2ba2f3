"""Built-in looks of the leaves, by role. Each takes the element's id and the most width that it may use."""

from collections.abc import Callable

from pix2code_tf.kits import Element
from pix2code_tf.synth import controls, pictures, sliders, words
from pix2code_tf.synth.colors import (
    BLACK,
    WHITE,
    against,
    any_color,
    channels,
    control_color,
    ink_on,
    mix,
    tone_color,
)
from pix2code_tf.synth.look import choose
from pix2code_tf.synth.page import CENTER, ROUND, Page, square

_PLACEHOLDERS = (
    '<path fill="currentColor" d="M2 20l7-10 5 6 3-3 5 7z"/><circle cx="17" cy="6" r="2.5" fill="currentColor"/>',
    '<path fill="currentColor" d="M3 23c0-12 18-12 18 0z"/><circle cx="12" cy="7.5" r="5" fill="currentColor"/>',
    '<path fill="none" stroke="currentColor" stroke-width="1.6" d="M3 4h18v16H3zM3 17l6-6 5 5 3-3 4 4"/>',
)
_FRAMES = {
    'circle cx="12" cy="12" r="10"': 4,
    'path d="M3 3h18v18H3z"': 0.6,
    'rect x="2" y="2" width="20" height="20" rx="5"': 1,
}
_CHEVRON = '<path d="M6 9l6 6 6-6" fill="none" stroke="currentColor" stroke-width="2.5"/>'


def label(page: Page, element: Element, key: str, room: float) -> str:
    look = page.look
    numeric = not look.chance("native", 0) and page.rng.random() < 0.06
    text = words.number(page.rng) if numeric else words.phrase(look, page.letters(room))
    muted = look.chance("label.muted", 0.25) and page.rng.random() < 0.4
    weight = look.pick("label.weight", {0: 6, 500: 1.5, 600: 1, 700: 0.7})
    return page.text(text, page.colors.muted * muted, weight=weight, key=key)


def link(page: Page, element: Element, key: str, room: float) -> str:
    css = "text-decoration:underline" * page.look.chance("link.underlined", 0.6)
    return page.text(words.phrase(page.look, page.letters(room)), page.colors.accent, css=css, key=key)


def heading_size(page: Page, level: int) -> float:
    return page.size * page.look.between("heading.scale", 1.08, 1.65) * 1.25 ** (4 - min(level, 5))


def heading(page: Page, element: Element, key: str, room: float) -> str:
    look, size = page.look, heading_size(page, element.level)
    weight = look.pick("heading.weight", (400, 500, 600, 700, 700, 800))
    if size < page.size * 1.25 or page.sketch:
        weight = max(weight, 600)
    text = [words.phrase(look, page.letters(room, size * 1.08))]
    if room < 16 * size and not look.chance("native", 0) and page.rng.random() < 0.15:  # it wraps
        text.append(words.phrase(look, page.letters(room, size * 1.08), 1))
    return page.text(text, page.colors.accent * look.chance("heading.accent", 0.1), size, weight, key=key)


def paragraph_letters(page: Page, room: float) -> float:
    """The most letters that a paragraph of this width holds."""
    letters = page.look.once("paragraph.letters", lambda: 25 + 190 * page.rng.random() ** 2.2)
    return min(letters, page.letters(room) * page.look.pick("paragraph.lines", (3.8, 3.8, 6.5)))


def paragraph(page: Page, element: Element, key: str, room: float) -> str:
    look = page.look
    letters = paragraph_letters(page, room) * page.rng.uniform(0.9 if look.chance("native", 0) else 0.55, 1)
    css = f"line-height:{look.between('paragraph.leading', 1.2, 1.65):.2f};"
    per_line, long_word = page.letters(room) * 1.12, 0
    if per_line < letters and look.chance("paragraph.long_words", 0.1) and page.rng.random() < 0.45:
        # Like an address, it leaves short lines around it, and may run on into the next card.
        long_word = round(page.rng.uniform(0.8, 1.65 if page.has_neighbour else 0.95) * per_line)
        css += f"max-width:{room:.0f}px;z-index:1;"
    lines = words.prose(look, letters, per_line, long_word)
    color = page.colors.muted * look.chance("paragraph.muted", 0.45)
    return page.text(lines, color, css=css, key=key)


def button_height(page: Page) -> int:
    return max(page.look.whole("button.height", 24, 54), round(page.size * 1.45))


def button(page: Page, element: Element, key: str, room: float, wide: bool = False) -> str:
    look, colors = page.look, page.colors
    styles = {"filled": 9, "outlined": 2.2, "tinted": 1.6, "gradient": 1, "soft": 0.8}
    if not element.tone:
        styles |= {"neutral": 2.5, "plain": 2, "hairline": 1.8, "raised": 1.5}
        styles |= {"text": 0.9} if max(channels(colors.accent)) - min(channels(colors.accent)) > 90 else {}
    style = look.pick("button", styles, held_out=["ledge"])
    if not look.chance("native", 0) and look.chance("button.mixed", 0.1):
        style = page.rng.choice(list(styles))
    color = tone_color(look, element.tone, colors)
    if not element.tone and style != "text":
        color = control_color(look, "button", colors)
    tint = mix(colors.surface, color, look.between("button.tint", 0.18 if element.tone else 0.08, 0.35))
    legible = against(color, colors.surface, 0.25)
    if page.sketch:
        color = color if look.chance("sketch.colored", 0.55) else colors.ink
        style = (
            "filled"
            if look.chance("sketch.shaded_buttons", 0.3 if color == colors.ink else 0.8)
            else "outlined"
        )
        legible = color
    fill, line, ink = {
        "filled": (color, "", ink_on(color)),
        "ledge": (color, "", ink_on(color)),
        "gradient": (f"linear-gradient({mix(color, WHITE, 0.12)},{mix(color, BLACK, 0.1)})", "", WHITE),
        "outlined": ("", legible, legible),
        "tinted": (tint, "", against(color, tint, 0.35)),
        "soft": (tint, legible, against(color, tint, 0.35)),
        "neutral": (mix(colors.fill, colors.surface, look.pick("button.fade", (0, 0, 0.5))), "", colors.ink),
        "hairline": (
            "",
            mix(colors.fill, colors.muted, 0.25),
            look.pick("button.ink", (legible, colors.ink)),
        ),
        "raised": (mix(colors.surface, WHITE, 0.06), "", look.pick("button.ink", (legible, colors.ink))),
        "text": ("", "", legible),
        "plain": (mix(colors.surface, colors.fill, 0.3), mix(colors.fill, colors.muted, 0.5), colors.ink),
    }[style if style in styles or style == "ledge" else "filled"]
    size = page.size * look.between("button.text", 0.85, 1.05)
    pad = min(look.whole("button.pad", 8, 26), room // 6)
    upper = look.chance("button.upper", 0.25)
    text = words.phrase(
        look, min(16, page.letters(room - 2 * pad, size * (1.3 if upper else 1.05))), 1 if page.phone else 2
    )
    weight = look.pick("button.weight", (400, 500, 500, 600, 700))
    if style == "text":  # only its colour and weight tell it from a label
        return page.text(text.upper() if upper else text, ink, size, max(weight, 500), key=key)
    shadows = {"ledge": f"0 3px 0 {mix(color, BLACK, 0.35)}", "raised": "0 1px 3px 0.5px #0006"}
    lead = pad // 2 * look.chance("button.leading", 0.05)  # the text stands to the left
    return page.box(
        f"{CENTER}height:{button_height(page)}px;padding:0 {pad + lead}px 0 {pad - lead}px;"
        + f"width:{room:.0f}px" * wide,
        page.text(text.upper() if upper else text, ink, size, 0 if page.sketch else weight, owner=key),
        fill=fill,
        line=line,
        thick=look.pick("button.line", (1, 1.5, 2) if page.phone else (1, 2, 2.5)),
        radius=look.pick("button.radius", (0, 2, 4, 4, 6, 8, 12, ROUND, ROUND)),
        shadow=shadows.get(style, page.shadow() and "0 1px 2px #0005"),
        key=key,
    )


def icon_size(page: Page) -> int:
    return page.look.whole("add.size", 18, 44)


def icon(page: Page, element: Element, key: str, room: float) -> str:
    look, colors, side = page.look, page.colors, icon_size(page)
    style = look.pick("add", {"ring": 3, "filled": 4, "bare": 2.5, "tinted": 2.5})
    color = colors.ink if look.chance("add.inked", 0.25) else control_color(look, "icon", colors)
    radius = (
        ROUND
        if look.chance("native", 0)
        else look.pick("add.radius", (ROUND, ROUND, ROUND, ROUND, 0, 3, 7, 11))
    )
    fill = {"filled": color, "tinted": mix(colors.surface, color, 0.2)}.get(style, "")
    ink = ink_on(color) if style == "filled" and not page.sketch else color
    stroke = look.between("add.stroke", 1, 3)
    if element.icon == "add" and not look.chance("native", 0) and look.chance("add.badge", 0.3):
        # An icon set's circled or boxed plus, on the button.
        frame = look.pick("add.frame", _FRAMES)
        solid = look.chance("add.solid", 0.35) and not page.sketch
        cut = fill or colors.surface if solid else ink
        plus = f'<path d="{_plus(look.between("add.arm", 3, 6))}" stroke="{cut}"/>'
        shapes = f'<{frame} fill="{ink if solid else "none"}" stroke="{ink}"/>{plus}'
        share = 1 if style == "bare" else look.between("add.share", 0.5, 0.8)
        mark = page.svg(f'<g stroke-width="{stroke}">{shapes}</g>', side * share, ink)
    elif element.icon == "add":
        reach = look.between("add.reach", 0.14, 0.3) * 24 + 2.5 * (style == "bare")
        mark = page.svg(
            f'<path d="{_plus(reach)}" stroke="currentColor" stroke-width="{stroke * 24 / side:.1f}"/>',
            side,
            ink,
        )
    else:
        mark = page.icon(element.icon, side * (0.9 if style == "bare" else 0.6), ink)
    width = side
    if style != "bare" and (radius != ROUND or look.chance("add.pill", 0.15)):
        width = round(min(room, side * look.pick("add.ratio", (1, 1, 1.3, 1.6, 2))))
    css = f"width:{width}px;height:{side}px;{CENTER}"
    line = color * (style == "ring" or (page.sketch and style != "bare"))
    if style == "tinted" and not page.sketch and look.chance("add.grey", 0.4):
        fill = mix(colors.surface, colors.fill, look.between("add.depth", 0.3, 1))
    if style in ("ring", "tinted") and not page.sketch and look.chance("add.hairline", 0.3):
        line = colors.fill
    return page.box(
        css,
        mark,
        fill=fill * (not page.sketch),
        line=line,
        thick=round(min(stroke, 2), 1),
        radius=radius,
        shadow="0 2px 4px #0005" * (bool(fill) and look.chance("add.raised", 0.2)),
        key=key,
    )


def _plus(reach: float) -> str:
    return f"M12 {12 - reach:.1f}v{2 * reach:.1f}M{12 - reach:.1f} 12h{2 * reach:.1f}"


def image_height(page: Page) -> int:
    return page.look.whole("image.size", *((32, 68) if page.phone else (60, 150)))


def image(page: Page, element: Element, key: str, room: float) -> str:
    height = min(image_height(page), room)
    width = min(room, height * page.look.pick("image.ratio", {1: 7, 1.33: 1, 1.6: 1}))
    roundness = page.look.pick("image.round", {0: 3, 0.08: 2, 0.2: 3, 0.5: 2})
    return picture(page, width, height, height * (roundness if width == height else min(roundness, 0.2)), key)


def picture(page: Page, width: float, height: float, radius: float = 0, key: str = "") -> str:
    look, rng, colors = page.look, page.rng, page.colors
    css = f"width:{width:.0f}px;height:{height:.0f}px;{CENTER}"
    if page.sketch:
        return f'<div id={page.note("crossed", colors.ink, key)} style="{css}"></div>'
    style = look.pick(
        "image",
        {
            "photo": 9,
            "logo": 0.7,
            "initials": 0.6,
            "flat": 2,
            "gradient": 2.5,
            "placeholder": 2,
            "framed": 0.5,
            "crossed": 0.5,
        },
    )
    color = look.once("image.color", lambda: any_color(rng))
    if not look.chance("native", 0) and look.chance("image.varied", 0.6):
        color = any_color(rng)
    color = against(color, colors.surface, 0.14)
    fill, line, mark = color, "", ""
    side, subject = min(width, height), choose(rng, {"scene": 5, "things": 4, "logo": 1.5})
    if style == "logo" or (style == "photo" and subject == "logo"):
        initial = page.text(rng.choice("ABDEFGHKMNPRSTVWYZ"), ink_on(color), side * 0.7, 700)
        mark = rng.choice((initial, page.icon("", side * rng.uniform(0.5, 0.8), ink_on(color))))
    elif style == "photo" and subject == "things":
        fill = rng.choice((WHITE, WHITE, WHITE, BLACK, colors.surface, colors.fill, color))
        mark = page.svg(pictures.scattered(look, fill), side, color)
    elif style == "photo":
        fill = pictures.photo_css(rng)
    elif style == "gradient":
        fill = f"linear-gradient({rng.choice((45, 90, 135, 180))}deg,{color},{any_color(rng)})"
    elif style == "initials":
        mark = page.text(words.phrase(look, 6, 1)[:2].upper(), ink_on(color), min(width, height) * 0.4, 600)
    elif style == "framed":
        line = mix(color, colors.surface, 0.6)
    elif style == "crossed":
        fill, line = mix(colors.surface, colors.fill, 0.6), colors.muted
        cross = f'<path d="M0 0L{width} {height}M0 {height}L{width} 0" stroke="{line}"/>'
        mark, radius = f'<svg width="{width:.0f}" height="{height:.0f}">{cross}</svg>', 0
    elif style == "placeholder":
        grey = look.chance("image.grey", 0.55)
        fill = colors.fill if grey else color
        shapes = look.pick("image.mark", _PLACEHOLDERS)
        mark = page.svg(
            shapes,
            min(width, height) * look.between("image.mark_size", 0.5, 0.8),
            colors.muted if grey else ink_on(color),
        )
    thick = 3 if style == "framed" else 1
    return page.box(css, mark, fill=fill, line=line, thick=thick, radius=round(radius), key=key)


def field(page: Page, element: Element, key: str, room: float) -> str:
    """A text input, or a select with its chevron."""
    look, colors = page.look, page.colors
    style = look.pick("field", {"outlined": 5, "filled": 2, "underlined": 2})
    value = words.phrase(look, page.letters(room - 50)) if page.rng.random() < 0.8 else ""
    inner = page.text(value, colors.muted) if value else "<p></p>"
    if element.role == "select":
        inner += page.svg(_CHEVRON, 18, colors.muted)
    if style == "underlined":
        inner += page.rule(colors.muted, 1, "position:absolute;left:0;right:0;bottom:0")
    css = f"width:{room:.0f}px;height:{button_height(page) + 4}px;padding:0 10px;"
    return page.box(
        css + "align-items:center;justify-content:space-between",
        inner,
        fill=mix(colors.surface, colors.fill, 0.6) * (style == "filled"),
        line=mix(colors.line, colors.muted, 0.4) * (style == "outlined"),
        radius=page.radius,
        key=key,
    )


def divider(page: Page, element: Element, key: str, room: float) -> str:
    return page.box(f"width:{room:.0f}px;height:2px", fill=page.colors.line, key=key)


def dot(page: Page, side: float, color: str) -> str:
    return page.box(square(side), fill=color, radius=ROUND)


LEAVES: dict[str, Callable[[Page, Element, str, float], str]] = {
    "heading": heading,
    "text": label,
    "paragraph": paragraph,
    "link": link,
    "button": button,
    "icon": icon,
    "tab": link,  # outside a bar
    "image": image,
    "divider": divider,
    "input": field,
    "select": field,
    "checkbox": controls.toggle,
    "radio": controls.toggle,
    "switch": controls.toggle,
    "slider": sliders.slider,
}
