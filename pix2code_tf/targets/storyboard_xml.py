"""The pieces of XML that Interface Builder writes: ids, frames, colours, fonts and constraints."""

import hashlib

from pix2code_tf.dsl import Box
from pix2code_tf.targets.source import block, pairs, present
from pix2code_tf.targets.theme import channels
from pix2code_tf.targets.view import View

_FONTS = {"serif": ("Georgia", "Georgia", "Georgia-Bold"), "mono": ("Menlo", "Menlo-Regular", "Menlo-Bold")}


def id_of(name: str) -> str:
    """In Xcode's form, and the same each time, so that a regenerated file has a small diff."""
    number = int.from_bytes(hashlib.sha256(name.encode()).digest())
    alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
    letters = "".join(alphabet[number // 62**place % 62] for place in range(8))
    return f"{letters[:3]}-{letters[3:5]}-{letters[5:]}"


def tag(name: str, attributes: dict, *children: object) -> str:
    opening = " ".join([name, *pairs(attributes)])
    return block(f"<{opening}>", present(*children), f"</{name}>", 4) if any(children) else f"<{opening}/>"


def group(name: str, items: list[str]) -> str:
    return tag(name, {}, *items) if items else ""


def placed(name: str) -> dict[str, str]:
    return {"translatesAutoresizingMaskIntoConstraints": "NO", "id": id_of(name)}


def rect(box: Box) -> str:
    return tag("rect", {"key": "frame", "x": box.x, "y": box.y, "width": box.w, "height": box.h})


def color_of(key: str, color: str | None) -> str:
    if not color:
        return ""
    red, green, blue = (round(channel / 255, 4) for channel in channels(color))
    space = {"alpha": 1, "colorSpace": "custom", "customColorSpace": "sRGB"}
    return tag("color", {"key": key, "red": red, "green": green, "blue": blue} | space)


def font_of(view: View, key: str = "fontDescription") -> str:
    face = {"type": "boldSystem" if view.is_bold else "system"}
    if view.font:
        family, regular, bold = _FONTS[view.font]
        face = {"name": bold if view.is_bold else regular, "family": family}
    return tag("fontDescription", {"key": key, **face, "pointSize": view.font_size})


def runtime(numbers: dict[str, int | None]) -> str:
    attributes = [
        tag(
            "userDefinedRuntimeAttribute",
            {"type": "number", "keyPath": path},
            tag("integer", {"key": "value", "value": number}),
        )
        for path, number in numbers.items()
        if number
    ]
    return group("userDefinedRuntimeAttributes", attributes)


def pin(first: str, attribute: str, second: str, other: str = "", **more: object) -> str:
    items = {
        "firstItem": first,
        "firstAttribute": attribute,
        "secondItem": second,
        "secondAttribute": other or attribute,
    }
    return tag("constraint", items | more | {"id": id_of(f"{first} {attribute} {second}")})


def size_pins(view: View) -> list[str]:
    sizes = []
    for side, exact, least in (
        ("width", view.width, view.min_width),
        ("height", view.height, view.min_height),
    ):
        if exact or least:
            size = {"relation": None if exact else "greaterThanOrEqual", "constant": exact or least}
            # Below required, so that a narrower screen squeezes it and reports no conflict.
            rest = {"priority": 999 if side == "width" else None, "id": id_of(f"{view.id} {side}")}
            sizes.append(tag("constraint", {"firstAttribute": side} | size | rest))
    return sizes


def spacer(name: str) -> str:
    return tag(
        "view",
        {"contentMode": "scaleToFill", "horizontalHuggingPriority": 1, **placed(name)},
        rect(Box(0, 0, 0, 0)),
    )
