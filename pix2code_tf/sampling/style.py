"""Write what was measured as a program's look: in points, rounded, unified and without repeats."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median_low
from typing import Any, TypeVar

from pix2code_tf.dsl import Box, Node, Program
from pix2code_tf.kits import Kit
from pix2code_tf.kits.kit import Element
from pix2code_tf.sampling.bounds import MAX_SIDE
from pix2code_tf.sampling.elements import Seen
from pix2code_tf.sampling.pixels import Color, difference, is_vivid, luma

T = TypeVar("T")

BOLD = 0.097  # the width of strokes, as a share of the font size

_PLAIN_TEXT = ("heading", "text", "paragraph", "checkbox", "radio", "switch")
_FIELDS = ("input", "select")


class Style:
    """One screen's palette and sizes. `seen` holds the measurements by the id of each node."""

    def __init__(
        self,
        program: Program,
        kit: Kit,
        seen: Mapping[int, Seen],
        screen: Box,
        background: Color,
        scale: float,
    ) -> None:
        self.program, self.kit, self.seen, self.screen, self.scale = program, kit, seen, screen, scale
        found = [(kit.elements[node.kind], seen[id(node)]) for node in program.walk() if id(node) in seen]

        fills = [s.background for _, s in found if s.background]
        self.fills = unify(fills, lambda a, b: difference(a, b) <= 3, first=[background])
        # Thin strokes fall short of their colour, so the colour of a solid area stands for those near it.
        areas = [s.accent for _, s in found if s.accent] + [
            fill for fill in self.fills.values() if is_vivid(fill)
        ]
        strokes = [s.color for _, s in found if s.color]
        self.inks = unify(strokes, lambda a, b: difference(a, b) <= 24, first=areas)
        edges = [s.border for _, s in found if s.border]
        self.borders = unify(edges, lambda a, b: difference(a, b) <= 16, first=areas)

        self.background = background
        self.color = most_usual(self.inks[s.color] for e, s in found if s.color and e.role in _PLAIN_TEXT)
        marked = [s for e, s in found if not e.tone and not e.children]
        hues = [self.inks.get(c, c) for s in marked for c in (s.accent, s.background, s.color) if c]
        self.accent = most_usual(hue for hue in hues if is_vivid(hue) and hue not in (self.color, background))

        # A size is measured to about a tenth, so it is unified most among elements that usually share one.
        fonts = [(_family(e), self._font(s.font)) for e, s in found if s.font]
        self.fonts = unify(fonts, lambda a, b: abs(a[1] - b[1]) <= a[1] * (0.13 if a[0] == b[0] else 0.07))
        self.weights = {
            name: [s.weight for e, s in found if s.font and _family(e) == name] for name, _ in fonts
        }
        sides = [side for e, s in found if e.role in ("image", "icon") for side in s.box[2:]]
        lengths = [*sides, *(s.radius for _, s in found if s.radius is not None)]
        self.lengths = unify(map(self._points, lengths), lambda a, b: abs(a - b) <= 1)

    def apply(self) -> Program:
        colors = {"background": self.background, "color": self.color, "accent": self.accent}
        look: dict[str, Any] = {"width": self._points(self.screen.w), "height": self._points(self.screen.h)}
        look |= {name: to_hex(color) for name, color in colors.items() if color}
        look["dark"] = luma(self.background) < 110
        nodes = tuple(self._node(node, self.background, self.screen) for node in self.program.nodes)
        return replace(self.program, nodes=nodes, kit=self.kit.name, look=look)

    def _points(self, pixels: float) -> int:
        return min(round(pixels / self.scale), MAX_SIDE)

    def _font(self, pixels: float) -> int:
        return min(max(self._points(pixels), 1), 1000)

    def _node(self, node: Node, behind: Color, room: Box) -> Node:
        """`behind` and `room` are the colour and the box of the nearest container that shows."""
        element, seen = self.kit.elements[node.kind], self.seen.get(id(node))
        look: dict[str, Any] = {}
        if seen:
            fill = self.fills[seen.background] if seen.background else behind
            if fill != behind or element.role in ("button", "card"):  # targets would give these a fill
                look["background"], behind = to_hex(fill), fill
            if seen.border and element.role not in _FIELDS:  # targets outline these anyway
                look["border"] = to_hex(self.borders[seen.border])
            if seen.radius is not None:
                room = seen.box
                if look or element.role in ("image", *_FIELDS):
                    look["radius"] = self.lengths[self._points(seen.radius)]
            if node.children is None:
                look = self._ink(element, seen) | look | self._content(element, seen)
            elif align := self._align(element, node.children, seen.box if element.role == "card" else room):
                look["align"] = align
        return replace(
            node,
            children=node.children and tuple(self._node(child, behind, room) for child in node.children),
            text=(seen.text if seen else "") if element.has_text else None,
            look={**look, **node.look},
            box=seen.box if seen else None,
        )

    def _ink(self, element: Element, seen: Seen) -> dict[str, Any]:
        look: dict[str, Any] = {}
        # What a target shows when the element says nothing; buttons and tabs depend on their fill.
        usual = {"link": self.accent, "icon": self.accent, "button": None, "tab": None}
        if seen.color and self.inks[seen.color] != usual.get(element.role, self.color):
            look["color"] = to_hex(self.inks[seen.color])
        if seen.accent and self.inks[seen.accent] != self.accent:
            look["accent"] = to_hex(self.inks[seen.accent])
        if seen.font:
            look["size"] = self.fonts[_family(element), self._font(seen.font)][1]
            usual_weight = median_low(self.weights[_family(element)])
            is_odd = abs(seen.weight - usual_weight) > 0.25 * usual_weight
            bold = (seen.weight if is_odd else usual_weight) > BOLD
            if bold != (element.role == "heading"):
                look["bold"] = bold
        return look

    def _content(self, element: Element, seen: Seen) -> dict[str, Any]:
        if element.role in ("image", "icon"):
            width, height = (self.lengths[self._points(side)] for side in seen.box[2:])
            return {"width": width, "height": height}
        if element.role in _FIELDS:
            return {"value": seen.text} if seen.text else {}
        if seen.position is not None:
            return {"position": round(seen.position, 2)}
        look: dict[str, Any] = {} if seen.on is None else {"on": seen.on}
        usual = "end" if element.role == "switch" else "start"
        return look | ({"align": seen.align} if seen.align not in (None, usual) else {})

    def _align(self, element: Element, children: Sequence[Node], room: Box) -> str | None:
        """How the children lie in the width of `room`; None where targets place them so anyway."""
        boxes = [self.seen[id(child)].box for child in children if id(child) in self.seen]
        inside = [self.kit.elements[child.kind] for child in children]
        if not boxes or element.role == "tab-bar" or any(e.children or e.role == "slider" for e in inside):
            return None
        across = element.role in ("row", "nav-bar")
        span = boxes[0].union(*boxes) if across else min(boxes, key=lambda box: box.w)
        before, after = (span.x - room.x) / room.w, (room.x + room.w - span.x - span.w) / room.w
        if across and max(before, after) < 0.15:
            return "spread" if any(b.x - a.x - a.w > 0.08 * room.w for a, b in pairwise(boxes)) else None
        if before > 0.12 and abs(before - after) < 0.04:
            return "center"
        if before > after + 0.15 and after < 0.15:
            return "end"
        is_setting = [e.role for e in inside] in (
            ["text", "switch"],
            ["text", "icon"],
        )  # targets spread these
        return "start" if across and is_setting else None


def unify(values: Iterable[T], alike: Callable[[T, T], bool], first: Iterable[T] = ()) -> dict[T, T]:
    """For each value, the commonest of those that are like it. Those in `first` come before all others."""
    chosen: dict[T, T] = {}
    for value, _ in Counter(first).most_common() + Counter(values).most_common():
        chosen[value] = next((kept for kept in chosen.values() if alike(kept, value)), value)
    return chosen


def most_usual(values: Iterable[T]) -> T | None:
    return next((value for value, _ in Counter(values).most_common(1)), None)


def _family(element: Element) -> str:
    return {"heading": element.name, "button": "button", "tab": "tab"}.get(element.role, "body")


def to_hex(color: Color) -> str:
    return "#" + bytes(color).hex()
