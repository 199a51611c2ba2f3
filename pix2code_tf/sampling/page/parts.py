"""The working form of an element while a page is put together, and an index of things by their place."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, Generic, TypeVar

import numpy as np

from pix2code_tf.dsl import Box

T = TypeVar("T")

FIELDS = ("input", "select")
TOGGLES = ("checkbox", "radio", "switch")
ACROSS = ("row", "navbar", "tabbar")  # containers whose children run left to right
PANEL = "panel"  # the kind of a container whose children are not yet nested
PHONE = 600  # points; a narrower page is a phone's


def whole_page(pixels: np.ndarray, scale: float) -> Box:
    """In points."""
    return Box(0, 0, pixels.shape[1] / scale, pixels.shape[0] / scale)


@dataclass(eq=False)
class Part:
    kind: str
    box: Box  # in points
    look: dict[str, Any] = field(default_factory=dict)  # colours are RGB tuples until the program is written
    children: list[Part] | None = None
    text: str | None = None
    lines: list[str] = field(default_factory=list)  # a paragraph's text, as it was wrapped
    edged: bool = False  # its box is a visible edge, and not just the extent of its content
    ink: Box | None = None  # of an icon, whose box is the larger square that it is drawn in
    hugs: bool = False  # a row in a row that has no width, and so is as wide as its content

    @property
    def left(self) -> float:
        return self.box.x

    @property
    def right(self) -> float:
        return self.box.x + self.box.w

    @property
    def top(self) -> float:
        return self.box.y

    @property
    def bottom(self) -> float:
        return self.box.y + self.box.h

    @property
    def is_prose(self) -> bool:
        """Bare text, which takes whatever width it is given."""
        return bool(self.lines) and not self.edged

    @property
    def is_group(self) -> bool:
        """A container that only arranges its children."""
        return self.children is not None and not self.edged and not self.lines

    def walk(self) -> Iterator[Part]:
        yield self
        for child in self.children or ():
            yield from child.walk()


def extent(parts: Sequence[Part]) -> Box:
    return parts[0].box.union(*(part.box for part in parts))


def group(kind: str, parts: Sequence[Part]) -> Part:
    """A container around `parts`; a single part needs none."""
    return parts[0] if len(parts) == 1 else Part(kind, extent(parts), children=list(parts))


def alignment(boxes: Sequence[Box]) -> str:
    """Whether boxes that lie one above another share their "start", their "center" or their "end"."""
    sides = np.array([(box.x, box.x + box.w / 2, box.x + box.w) for box in boxes])
    ragged = np.ptp(sides, axis=0) + np.array([-3, 0, 1])  # in doubt, they start together
    return ("start", "center", "end")[ragged.argmin()]


class Near(Generic[T]):
    """Finds the things that touch a box, in time that does not grow with the page."""

    CELL = 128

    def __init__(self, things: Iterable[tuple[Box, T]] = ()) -> None:
        self._things: list[tuple[Box, T]] = []
        self._cells: dict[tuple[int, int], list[int]] = defaultdict(list)
        for box, thing in things:
            self.add(box, thing)

    def add(self, box: Box, thing: T) -> None:
        for cell in self._under(box):
            self._cells[cell].append(len(self._things))
        self._things.append((box, thing))

    def touching(self, box: Box) -> list[T]:
        """In the order in which they were added."""
        left, top, right, bottom = box.corners
        indices = sorted({index for cell in self._under(box) for index in self._cells.get(cell, ())})
        return [
            thing
            for (x, y, w, h), thing in map(self._things.__getitem__, indices)
            if x < right and left < x + w and y < bottom and top < y + h
        ]

    def _under(self, box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (int(side // self.CELL) for side in box.corners)
        return product(range(left, right + 1), range(top, bottom + 1))
