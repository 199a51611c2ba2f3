"""The platforms' classic looks, as pinned decisions: iOS 10, Android Material 1 and Bootstrap 3."""

import random
from pathlib import Path
from typing import Any

from pix2code_tf.files import read_toml
from pix2code_tf.kits import Kit

_FAMILIES = read_toml(Path(__file__).with_name("families.toml"))


def native_pins(kit: Kit, rng: random.Random) -> dict[str, Any]:
    """The family that suits the kit's device and roles. Floats are jittered, and a few pins are dropped."""
    captioned = any(element.caption for element in kit.elements.values())
    family = _FAMILIES["bootstrap-3" if kit.device == "desktop" else "material-1" if captioned else "ios-10"]
    loose = rng.choice((0, 0.04, 0.15))
    pins = {}
    for name, value in (_FAMILIES["shared"] | family).items():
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
