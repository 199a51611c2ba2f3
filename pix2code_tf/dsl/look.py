"""The attributes that a screen or an element may carry in parentheses, and the values that each takes."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from pix2code_tf.dsl.program import NAME


class Value(NamedTuple):
    description: str
    accepts: Callable[[Any], object]


def number(low: float, high: float) -> Value:
    return Value(f"a number from {low} to {high}", lambda v: type(v) in (int, float) and low <= v <= high)


def matching(pattern: str, description: str) -> Value:
    return Value(description, lambda v: isinstance(v, str) and re.fullmatch(pattern, v))


COLOR = matching("#[0-9a-fA-F]{6}", 'a colour such as "#1a73e8"')
WORD = matching(NAME, "a name of letters, digits, - and _ that starts with a letter")
POINTS = number(0, 100_000)
FLAG = Value("true or false", lambda v: isinstance(v, bool))
TEXT = Value("quoted text", lambda v: isinstance(v, str))

ICON_NAMES = (
    *("add", "arrow-left", "arrow-right", "bookmark", "calendar", "camera", "cart", "chart", "chat", "check"),
    *("chevron-down", "chevron-left", "chevron-right", "chevron-up", "clock", "close", "contact", "copy"),
    *("dashboard", "delete", "download", "edit", "eye", "file", "filter", "folder", "globe", "heart", "help"),
    *("home", "image", "info", "link", "location", "lock", "logout", "mail", "menu", "microphone", "moon"),
    *("more", "more-vertical", "notifications", "people", "phone", "play", "refresh", "search", "send"),
    *("settings", "share", "star", "upload", "warning"),
)
ICON = Value(f"one of {', '.join(ICON_NAMES)}", lambda v: v in ICON_NAMES)
PLACE = matching("start|center|end", '"start", "center" or "end"')
SPACING = {
    "gap": POINTS,  # between its children
    **dict.fromkeys(("pad-top", "pad-right", "pad-bottom", "pad-left"), POINTS),  # around its children
}

SCREEN = {
    "kit": WORD,
    "width": POINTS,
    "height": POINTS,
    "background": COLOR,
    "color": COLOR,
    "accent": COLOR,
    "dark": FLAG,
    "measured": FLAG,  # what an element does not state is nothing, rather than the target's default
    **SPACING,
}
ELEMENT = {
    "color": COLOR,  # of its text or icon
    "background": COLOR,
    "border": COLOR,  # of its outline, one point wide
    "rule": COLOR,  # of a line along a container's bottom edge
    "shadow": FLAG,
    "accent": COLOR,  # of a control's active part
    "size": number(1, 1000),  # of its font
    "bold": FLAG,
    "width": POINTS,
    "height": POINTS,
    "radius": POINTS,  # of its corners
    # Where its children lie across it; with a caption, where the control does
    "align": matching("start|center|end|spread", '"start", "center", "end" or "spread"'),
    "on": FLAG,  # a switch, checkbox or radio button; the selected tab
    "position": number(0, 1),  # a slider
    "value": TEXT,  # what stands inside a field
    "src": WORD,  # the name of an @asset
    "icon": ICON,  # what an icon shows, or the one before the text of a button or field
    "hint": FLAG,  # a field's `value` is its placeholder
    "lines": number(1, 1000),  # of an input
    "id": WORD,  # of a control
    "for": WORD,  # the `id` of the control that this text labels
    "font": matching("serif|mono", '"serif" or "mono"'),
    "leading": number(1, 2000),  # from one line of its text to the next
    "underline": FLAG,
    # Flowing layout
    **SPACING,
    **dict.fromkeys(("margin-top", "margin-left"), POINTS),  # before it, beyond its parent's gap and padding
    "grow": number(0, 100_000),  # its share of the width that is left in its row
    "wrap": FLAG,  # a row's children go on in a new line when they do not fit
    # Where a row's children lie vertically
    "cross": matching("start|center|end|stretch", '"start", "center", "end" or "stretch"'),
    "place": PLACE,  # where it lies across its parent, if not where its siblings do
    "inline": FLAG,  # a row's children are the runs of one paragraph
}
