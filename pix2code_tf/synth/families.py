"""The platforms' classic looks, as pinned decisions: iOS 10, Android Material 1 and Bootstrap 3."""

import random
from typing import Any

from pix2code_tf.kits import Kit

_SHARED = {
    "native": True,
    "sketch": False,
    "dark": False,
    "shadow": False,
    "words.gibberish": True,
    "words.most": 1,
    "text.spacing": 0,
    "text.weight": 400,
    "row.justify": "flex-start",
    "row.stretch": False,
    "button.wide": False,
    "tabs.float": False,
    "tabs.marker": "none",
    "tabs.selects": False,
    "tabs.inline": False,
    "label.muted": False,
    "icons.mixed": False,
    "home": "none",
}
_IOS = {
    **{"width": 380.0, "aspect": 1.76, "font": "Inter", "text.size": 17.0, "most": 8},
    **{"color.page": "#ffffff", "color.surface": "#ebebeb", "color.ink": "#000000"},
    **{
        "color.accent": "#157efb",
        "color.muted": "#929292",
        "color.fill": "#b7b7b7",
        "switch.color": "#4cd964",
    },
    **{"status": "battery", "status.height": 20.0, "title": "none", "stack.top": 2, "stack.margin": 17.0},
    **{"rows": "filled", "radius": 0, "row.height": 65.0, "row.gap": 10.0, "row.top": True},
    **{"row.pad": 8.0, "row.pad_y": 5.0, "row.spacing": 29.0, "row.nudge": 0, "label.weight": 400},
    **{"switch": "inset", "switch.height": 31.0, "switch.ratio": 1.65, "switch.inset": 1.5, "on": 0.9},
    **{"slider": "knob", "slider.track": 2.0, "slider.thumb": 28.0, "slider.share": 0.43, "slider.ticks": 0},
    **{"image": "framed", "image.size": 52.0, "image.ratio": 1, "image.round": 0, "image.color": "#758de1"},
    **{
        "add": "ring",
        "add.inked": False,
        "add.size": 23.0,
        "add.stroke": 1.1,
        "icons": "drawn",
        "icons.classic": True,
    },
    **{"icons.stroke": 1.0, "tabs": "lined", "tabs.height": 50.0, "tabs.icon": 27.0, "tabs.color": "#f8f8f8"},
    **{"tabs.captions": "names", "tabs.text": 10.0, "tabs.uneven": False, "tabs.ink": "muted"},
}
_ANDROID = {
    **{"width": 384.0, "aspect": 1.56, "font": "Roboto", "text.size": 14.0, "most": 8},
    **{"color.page": "#fafafa", "color.surface": "#fafafa", "color.ink": "#1c1c1c", "color.bar": "#3f51b5"},
    **{"color.accent": "#ff4081", "color.muted": "#555555", "color.fill": "#d6d7d7"},
    **{"status": "right", "status.height": 25.0, "title": "bar", "title.height": 56.0, "title.center": False},
    **{"stack.top": 12.0, "stack.margin": 8.0, "rows": "plain", "row.height": 41.0, "row.gap": 4.0},
    **{"row.top": False, "row.pad": 3.0, "row.pad_y": 9.0, "row.spacing": 6.5, "row.nudge": 5.0},
    **{"label.weight": 700, "on": 0.1, "caption.far": False, "caption.gap": 7.0, "switch.caption_gap": 0},
    **{"switch": "overhang", "switch.height": 20.0, "switch.ratio": 1.85, "switch.faint": True},
    **{"switch.caption_first": True, "box.caption_first": False, "box.size": 19.0, "box.stroke": 2.0},
    **{"box.line": "ink", "box.radius": 2.0, "slider": "dot", "slider.track": 2.0, "slider.thumb": 12.0},
    **{
        "slider.share": 0.68,
        "slider.ticks": 10,
        "slider.faint": True,
        "button": "neutral",
        "button.upper": True,
    },
    **{
        "button.height": 37.0,
        "button.pad": 17.0,
        "button.radius": 2.0,
        "button.weight": 600,
        "button.text": 1,
    },
    **{"icons": "material", "icons.classic": True, "tabs": "bare", "tabs.height": 30.0, "tabs.icon": 23.0},
    **{"tabs.captions": "none", "tabs.uneven": True, "tabs.ink": "mixed", "home": "edge"},
}
_BOOTSTRAP = {
    **{"width": 1160.0, "aspect": 0.575, "font": "Arimo", "text.size": 14.0, "most": 5, "container": 1},
    **{
        "color.page": "#ffffff",
        "color.surface": "#f5f5f5",
        "color.ink": "#222222",
        "color.accent": "#337ab7",
    },
    **{
        "color.success": "#4fa94f",
        "color.warning": "#eea236",
        "color.danger": "#cf3f3b",
        "page.margin": 16.0,
    },
    **{
        "nav": "solid",
        "nav.idle": "#333333",
        "nav.bar": "none",
        "nav.justify": "flex-start",
        "nav.brand": False,
    },
    **{"nav.height": 40.0, "nav.pad": 15.0, "nav.gap": 20.0, "nav.margin": 16.0, "nav.fill": False},
    **{"cards": "filled", "radius": 4.0, "card.pad": 20.0, "card.gap": 22.0, "card.spacing": 10.0},
    **{"card.center": False, "card.level": False, "card.band": False, "card.foot": False, "card.end": False},
    **{"heading.scale": 1.29, "heading.weight": 600, "heading.accent": False, "paragraph.muted": False},
    **{"paragraph.letters": 56.0, "paragraph.leading": 1.43, "button": "gradient", "button.upper": False},
    **{
        "button.height": 34.0,
        "button.pad": 12.0,
        "button.radius": 4.0,
        "button.weight": 400,
        "button.text": 1,
    },
    **{"words.most": 2, "footer": "ruled", "browser": False},
}


def native_pins(kit: Kit, rng: random.Random) -> dict[str, Any]:
    """The family that suits the kit's device and roles. Floats are jittered, and a few pins are dropped."""
    captioned = any(element.caption for element in kit.elements.values())
    family = _BOOTSTRAP if kit.device == "desktop" else _ANDROID if captioned else _IOS
    loose = rng.choice((0, 0.04, 0.15))
    pins = {}
    for name, value in (_SHARED | family).items():
        # Grounds and inks go together, or text could vanish.
        if name in ("native", "sketch", "dark") or name.startswith("color.") or rng.random() >= loose:
            pins[name] = (
                value * rng.uniform(0.94 - loose, 1.06 + loose) if isinstance(value, float) else value
            )
    if rng.random() < 0.3:
        for name in ("color.accent", "color.bar", "image.color", "switch.color"):
            pins.pop(name, None)
    if rng.random() < 0.25:  # the same screen on a taller device
        pins["aspect"] = pins.get("aspect", family["aspect"]) * rng.uniform(1.1, 1.5)
    return pins
