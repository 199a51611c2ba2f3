"""What the dense head finds on a page, before any text is read or any layout is worked out."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pix2code_tf.dsl import Box

CELL = 8  # pixels of the network's input

# One line of text each, or the part of it that has one kind. It reaches from 0.95 of the font's size above
# the baseline to 0.25 below. Lines in buttons and fields are `text`.
LINES = ("text", "heading", "link")
LINE_HEIGHT = 1.2  # in font sizes
# A checkbox, radio button or switch is the control alone, without its label. `system` is a status bar or keyboard.
CONTROLS = (
    "button",
    "input",
    "select",
    "checkbox",
    "radio",
    "switch",
    "slider",
    "image",
    "divider",
    "system",
)
# Finds of one plane do not overlap. Those of different planes may, as an icon and a line do their button.
PLANES = (LINES, CONTROLS, ("icon",))
KINDS = tuple(kind for plane in PLANES for kind in plane)


@dataclass(frozen=True)
class Find:
    kind: str  # one of KINDS
    box: Box  # pixels of the upright image
    score: float = 1.0  # in a label, 0 marks a doubtful place, where its plane is not taught
    icon: str = ""  # one of ICON_NAMES, if it is a known icon

    @property
    def logit(self) -> float:
        score = min(self.score, 1 - 1e-6)
        return math.log(score / (1 - score))

    @classmethod
    def from_json(cls, content: Mapping[str, Any]) -> "Find":
        if content["kind"] not in KINDS:
            raise ValueError(f"{content['kind']!r} is not one of {', '.join(KINDS)}")
        box = Box(*map(float, content["box"]))
        if not all(map(math.isfinite, box)) or min(box.w, box.h) < 0:
            raise ValueError(f"{content['box']} is not a box")
        return cls(content["kind"], box, float(content.get("score", 1)), str(content.get("icon", "")))

    def to_json(self) -> dict[str, Any]:
        more = ({} if self.score == 1 else {"score": self.score}) | ({"icon": self.icon} if self.icon else {})
        return {"kind": self.kind, "box": [round(value, 1) for value in self.box]} | more


@dataclass(frozen=True)
class Labels:
    """All that there is to find on one page."""

    finds: tuple[Find, ...]
    scale: float  # pixels per point
