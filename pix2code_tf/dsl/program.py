"""A program: a tree of elements, each with its text, its look and its box where those are known."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

NAME = r"[A-Za-z][A-Za-z0-9_-]*"  # of an element, a kit or an asset


class Box(NamedTuple):
    """Pixels of the upright image."""

    x: float
    y: float
    w: float
    h: float

    @classmethod
    def from_corners(cls, left: float, top: float, right: float, bottom: float) -> Box:
        return cls(left, top, right - left, bottom - top)

    @property
    def corners(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.x + self.w, self.y + self.h

    def union(self, *others: Box) -> Box:
        lefts, tops, rights, bottoms = zip(*(box.corners for box in (self, *others)), strict=True)
        return Box.from_corners(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(frozen=True)
class Node:
    """One element. `children` is None for a leaf, and a tuple for an element written with braces."""

    kind: str
    children: tuple[Node, ...] | None = None
    text: str | None = None
    look: Mapping[str, Any] = field(default_factory=dict)  # see look.py
    box: Box | None = field(default=None, compare=False)
    place: tuple[int, int] = field(default=(0, 0), compare=False, repr=False)  # line and column

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children or ():
            yield from child.walk()


@dataclass(frozen=True)
class Program:
    nodes: tuple[Node, ...]
    kit: str | None = None
    look: Mapping[str, Any] = field(default_factory=dict)
    assets: Mapping[str, bytes] = field(default_factory=dict)  # PNG files, by the name in a node's `src`
    source: str = field(default="<program>", compare=False)  # what error messages call it

    def walk(self) -> Iterator[Node]:
        """Every element in reading order, a container before its children."""
        for node in self.nodes:
            yield from node.walk()

    def leaves(self) -> list[Node]:
        return [node for node in self.walk() if node.children is None]

    def map(self, change: Callable[[Node], Node]) -> Program:
        """A copy with `change` applied to every element, in the order of `walk`."""

        def visit(node: Node) -> Node:
            node = change(node)
            return node if node.children is None else replace(node, children=tuple(map(visit, node.children)))

        return replace(self, nodes=tuple(map(visit, self.nodes)))

    def plain(self) -> Program:
        """Elements, text and boxes only."""
        return Program(self.map(lambda node: replace(node, look={})).nodes, source=self.source)

    def elements(self) -> list[dict[str, Any]]:
        """The flat list that `sample --json` prints and `synth` writes."""
        return [
            {"kind": node.kind, "box": node.box and [round(v) for v in node.box], "text": node.text or ""}
            | ({"value": node.look["value"]} if "value" in node.look else {})
            for node in self.walk()
        ]
