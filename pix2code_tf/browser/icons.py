"""Tells which known icon an element shows from the names that icon sets give it."""

import re

from pix2code_tf.dsl.look import ICON_NAMES

OTHER_NAMES = {
    "add": "plus",
    "arrow-left": "arrow-back long-arrow-left",
    "arrow-right": "arrow-forward long-arrow-right",
    "calendar": "calendar-today calendar-days event date-range",
    "camera": "photo-camera",
    "cart": "shopping-cart",
    "chart": "bar-chart chart-bar",
    "chat": "comment comments message message-square message-circle chat-bubble chat-dots speech",
    "check": "done checkmark",
    "chevron-down": "angle-down expand-more keyboard-arrow-down",
    "chevron-left": "angle-left navigate-before keyboard-arrow-left",
    "chevron-right": "angle-right navigate-next keyboard-arrow-right",
    "chevron-up": "angle-up expand-less keyboard-arrow-up",
    "clock": "time schedule access-time",
    "close": "x times xmark clear × ✕ ✖",  # noqa: RUF001
    "contact": "user person account account-circle user-circle person-circle",
    "copy": "content-copy",
    "dashboard": "tachometer speedometer gauge",
    "delete": "trash trash-can",
    "download": "file-download",
    "edit": "pencil pen create",
    "eye": "visibility",
    "file": "file-text file-earmark document description",
    "filter": "funnel filter-list",
    "globe": "language public world earth",
    "heart": "favorite",
    "help": "question question-circle help-circle circle-question",
    "home": "house house-door",
    "image": "photo picture",
    "info": "info-circle circle-info information",
    "location": "map-marker map-pin place location-on location-dot geo",
    "logout": "log-out sign-out box-arrow-right",
    "mail": "envelope email",
    "menu": "bars navicon hamburger toggler ☰",
    "microphone": "mic",
    "moon": "dark-mode",
    "more": "ellipsis ellipsis-h more-horizontal more-horiz three-dots dots-horizontal",
    "more-vertical": "ellipsis-v ellipsis-vertical more-vert three-dots-vertical dots-vertical",
    "notifications": "bell",
    "people": "users group",
    "phone": "telephone call",
    "play": "play-arrow",
    "refresh": "sync reload refresh-cw arrow-clockwise",
    "search": "magnify magnifier magnifying-glass",
    "send": "paper-plane",
    "settings": "cog gear",
    "star": "★ ☆",
    "upload": "file-upload",
    "warning": "exclamation-triangle alert-triangle triangle-exclamation",
}
NAMES = {name: name for name in ICON_NAMES} | {
    other: name for name, others in OTHER_NAMES.items() for other in others.split()
}
SET = re.compile(
    r"^(fa|bi|bx[sr]?|mdi|ti|ri|la|ni|nc|pe-7s|cil|uil|zmdi|(glyph)?icon|feather|lucide|btn|navbar)-"
)
VARIANT = re.compile(r"(-(o|alt|fill|filled|line|outline|outlined|border|solid|icon|lg|\d+)|\.svg|\.png)+$")


def icon_name(given: str | None, hints: str) -> str:
    """`given` if it is a known name, or else what a class, ligature or file name in `hints` stands for, or ""."""
    if given in ICON_NAMES:
        return given
    words = (VARIANT.sub("", SET.sub("", word)) for word in hints.lower().replace("_", "-").split())
    return next((NAMES[word] for word in words if word in NAMES), "")
