"""Write what was measured as a program's look: in points, rounded, unified and without repeats."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from pix2code_tf.dsl import Box, Node, Program
from pix2code_tf.kits import Kit
from pix2code_tf.sampling.elements import Seen
from pix2code_tf.sampling.pixels import Color, difference, is_vivid, luma

T = TypeVar("T")

_TEXT_ROLES = ("heading", "text", "paragraph", "checkbox", "radio", "switch")
_FIELDS = ("input", "select")


def unify(values: Iterable[T], alike: Callable[[T, T], bool]) -> dict[T, T]:
    """For each value, the commonest of those that are like it."""
    chosen: dict[T, T] = {}
    for value, _ in Counter(values).most_common():
        chosen[value] = next((kept for kept in chosen.values() if alike(kept, value)), value)
    return chosen


def _hex(color: Color) -> str:
    return "#" + bytes(color).hex()


def _commonest(values: Iterable[T]) -> T | None:
    return next((value for value, _ in Counter(values).most_common(1)), None)


class Style:
    """One screen's palette and sizes. `seen` holds the measurements by the id of each node."""

    def __init__(
        self, program: Program, kit: Kit, seen: dict[int, Seen], screen: Box, background: Color, scale: float
    ) -> None:
        self.program, self.kit, self.seen, self.screen, self.scale = program, kit, seen, screen, scale
        found = [(kit.elements[node.kind], seen[id(node)]) for node in program.walk() if id(node) in seen]
        fills = [s.background for _, s in found if s.background]
        self.fills = unify([background] * (len(fills) + 1) + fills, lambda a, b: difference(a, b) <= 3)
        # Thin strokes never reach their full colour, so a solid area's colour stands for those near it.
        solid = [s.accent for _, s in found if s.accent]
        solid += [
            s.background
            for e, s in found
            if e.role in ("button", "tab") and s.background and is_vivid(s.background)
        ]
        inks = [s.color for _, s in found if s.color]
        self.inks = unify(solid * (len(inks) + 1) + inks, lambda a, b: difference(a, b) <= 24)
        self.sizes = unify((self._font(s) for _, s in found if s.font), lambda a, b: abs(a - b) <= 0.08 * a)
        self.lengths = unify(
            (self.points(side) for _, s in found for side in s.box[2:]), lambda a, b: abs(a - b) <= 1
        )
        self.radii = unify(
            (self.points(s.radius) for _, s in found if s.radius), lambda a, b: abs(a - b) <= 1
        )
        self.background = background
        self.color = _commonest(self.inks[s.color] for e, s in found if s.color and e.role in _TEXT_ROLES)
        hues = [
            c
            for e, s in found
            if not e.tone
            for c in (s.accent, s.background, s.color)
            if c in self.inks and c and is_vivid(c)
        ]
        self.accent = _commonest(self.inks[c] for c in hues if self.inks[c] != self.color)

    def points(self, pixels: float) -> int:
        return min(round(pixels / self.scale), 100_000)

    def apply(self) -> Program:
        colors = {"background": self.background, "color": self.color, "accent": self.accent}
        look: dict[str, Any] = {"width": self.points(self.screen.w), "height": self.points(self.screen.h)}
        look |= {name: _hex(color) for name, color in colors.items() if color}
        look["dark"] = luma(self.background) < 110
        nodes = tuple(self._node(node, self.background, self.screen) for node in self.program.nodes)
        return replace(self.program, nodes=nodes, kit=self.kit.name, look=look)

    def _font(self, seen: Seen) -> int:
        return min(max(self.points(seen.font or 0), 1), 1000)

    def _node(self, node: Node, behind: Color, parent: Box) -> Node:
        element, seen = self.kit.elements[node.kind], self.seen.get(id(node))
        if not seen:
            children = node.children and tuple(self._node(child, behind, parent) for child in node.children)
            return replace(node, children=children, text="" if element.has_text else None)
        look: dict[str, Any] = {}
        fill = self.fills[seen.background] if seen.background else behind
        if fill != behind or element.role == "button":  # a button without one gets the accent
            look["background"] = _hex(fill)
        if seen.radius is not None and (look or element.role in ("image", *_FIELDS)):
            look["radius"] = self.radii.get(self.points(seen.radius), 0)
        if node.children is not None:
            inner = seen.box if look or element.role == "card" else parent
            boxes = [self.seen[id(child)].box for child in node.children if id(child) in self.seen]
            if element.role in ("row", "nav-bar", "card") and not any(
                self.kit.elements[c.kind].span for c in node.children
            ):
                look |= _align(boxes, inner, across=element.role != "card")
            children = tuple(self._node(child, fill, inner) for child in node.children)
            return replace(node, children=children, look=look, box=seen.box)
        look = self._ink(element.role, element.selected, seen) | look
        if element.role in ("image", "icon"):
            look["width"], look["height"] = (self.lengths[self.points(side)] for side in seen.box[2:])
        if seen.on is not None:
            look["on"] = seen.on
        if seen.position is not None:
            look["position"] = round(seen.position, 2)
        if element.role in _FIELDS and seen.text:
            look["value"] = seen.text
        text = seen.text if element.has_text else None
        return replace(node, text=text, look={**look, **node.look}, box=seen.box)

    def _ink(self, role: str, selected: bool, seen: Seen) -> dict[str, Any]:
        look: dict[str, Any] = {}
        given = {"link": self.accent, "icon": self.accent, "button": None, "tab": None}.get(role, self.color)
        if seen.color and self.inks[seen.color] != given:
            look["color"] = _hex(self.inks[seen.color])
        if seen.accent and self.inks[seen.accent] != self.accent:
            look["accent"] = _hex(self.inks[seen.accent])
        if seen.font:
            look["size"] = self.sizes[self._font(seen)]
            if seen.bold != (role == "heading"):
                look["bold"] = seen.bold
        return look


def _align(boxes: Sequence[Box], room: Box, across: bool) -> dict[str, str]:
    """How children lie in the width of `room`: side by side if `across`, else one under another."""
    if not boxes:
        return {}
    span = boxes[0].union(*boxes) if across else min(boxes, key=lambda box: box.w)
    before, after = (span.x - room.x) / room.w, (room.x + room.w - span.x - span.w) / room.w
    if across and len(boxes) > 1 and max(before, after) < 0.15:
        gaps = [(b.x - a.x - a.w) / room.w for a, b in zip(boxes, boxes[1:], strict=False)]
        return {"align": "spread"} if max(gaps) > 0.08 else {}
    if before > 0.12 and abs(before - after) < 0.04:
        return {"align": "center"}
    if before > after + 0.15 and after < 0.15:
        return {"align": "end"}
    return {"align": "start"} if across and len(boxes) == 2 else {}
