"""A capture and its truth, made from the tree that label.js returns and checked against the pixels."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image

from pix2code_tf.browser.icons import icon_name
from pix2code_tf.browser.nesting import nest
from pix2code_tf.dsl import Box, Node, Program
from pix2code_tf.dsl.boxes import middle
from pix2code_tf.sampling.finds import Find, Labels

Part = dict[str, Any]  # a leaf or a container of label.js, measured in points
FIELDS = ("input", "select")
FAINT = 12  # the least difference, in levels of 255, that counts as ink


@dataclass(frozen=True)
class Block:
    """The visible text of one leaf."""

    text: str
    box: Box
    color: str | None = None  # such as "#1a73e8"


@dataclass(frozen=True)
class Shot:
    """Boxes are in pixels of `image`."""

    image: Image.Image
    labels: Labels
    program: Program
    blocks: tuple[Block, ...]


def make_shot(image: Image.Image, parts: list[Part], scale: float) -> Shot:
    reader = _Reader(np.asarray(image), scale, _leaves(parts))
    nodes = nest("screen", reader.nodes(parts), None)
    look = {"width": round(image.width / scale), "height": round(image.height / scale)}
    program = Program(tuple(nodes), "ui", look)
    return Shot(image, Labels(tuple(reader.finds), scale), program, tuple(reader.blocks))


def _leaves(parts: list[Part]) -> list[Part]:
    return [leaf for part in parts for leaf in (_leaves(part["children"]) if "children" in part else [part])]


class _Reader:
    """Turns parts to nodes, and gathers their finds and blocks on the way."""

    def __init__(self, pixels: np.ndarray, scale: float, leaves: list[Part]) -> None:
        self.pixels, self.scale = pixels, scale
        self.finds: list[Find] = []
        self.blocks: list[Block] = []
        content = [leaf for leaf in leaves if not leaf.get("ghost") and leaf["kind"] not in ("image", "icon")]
        boxes = np.array([self.box(leaf.get("box") or leaf["lines"][0]["box"]) for leaf in content]).reshape(
            -1, 4
        )
        self.centres = boxes[:, :2] + boxes[:, 2:] / 2

    def box(self, points: list[float]) -> Box:
        return Box(*(value * self.scale for value in points))

    def nodes(self, parts: list[Part]) -> list[Node]:
        nodes = []
        for part in parts:
            if "children" in part:
                children = self.nodes(part["children"])
                nodes += nest(part["kind"], children, self.box(part["box"]), part["marked"])
            elif (node := self.leaf(part)) and not part.get("ghost") and node.kind != "system":
                nodes.append(node)
        return nodes

    def leaf(self, part: Part) -> Node | None:
        kind = part["kind"]
        if "box" not in part:
            block = self.text(part["lines"], kind)
            return Node(kind, text=block.text, look={"color": block.color}, box=block.box) if block else None
        box, sure = self.box(part["box"]), part["sure"]
        ink = self.ink(box, around=2, faint=FAINT if kind == "icon" else 3)
        if ink is None or (kind == "image" and self.is_backdrop(part, box)):
            return None
        if kind in ("button", *FIELDS) and not self.has_edge(box):
            sure = False
        look: dict[str, Any] = {"on": True} if part.get("on") else {}
        if kind == "icon" and not part.get("ghost"):
            box = self.ink(box) or box
            if name := icon_name(part.get("name"), part.get("hint", "")):
                look["icon"] = name
        self.finds.append(Find(kind, box, float(sure), look.get("icon", "")))
        for inner in part.get("inside", ()):
            self.leaf(inner)
        block = self.text(part.get("lines", []), "text")
        if block:
            look |= {"color": block.color} | ({"value": block.text} if kind in FIELDS else {})
        return Node(kind, text=block.text if block and kind not in FIELDS else None, look=look, box=box)

    def text(self, lines: list[Part], kind: str) -> Block | None:
        """Add a find for each line that has ink, and a block for them all."""
        inked = [line for line in lines if self.shows(line)]
        self.finds += [Find(kind, self.box(line["box"]), float(line["sure"])) for line in inked]
        # Of a line that is cut through, too little is left to read.
        legible = [line for line in inked if line["text"] and line["box"][3] > 0.7 * line["size"]]
        if not legible:
            return None
        box = Box.union(*(self.box(line["box"]) for line in legible))
        color = "#{:02x}{:02x}{:02x}".format(*max(legible, key=lambda line: len(line["text"]))["color"])
        self.blocks.append(Block(" ".join(line["text"] for line in legible), box, color))
        return self.blocks[-1]

    def ink(self, box: Box, around: int = 0, faint: int = FAINT) -> Box | None:
        """The part of `box` that differs from the colour just outside it; None if it is all of one colour."""
        left, top, right, bottom = (max(0, round(value)) for value in box.corners)
        left, top = max(0, left - around - 1), max(0, top - around - 1)
        patch = self.pixels[top : bottom + around + 1, left : right + around + 1]
        if min(patch.shape[:2]) < 3:
            return None
        if patch.shape[0] * patch.shape[1] > 40_000:  # too large for an icon, so only whether it has any
            return box if np.ptp(patch[::2, ::2, 1]) >= faint or np.ptp(patch[:, 0::7, 0]) >= faint else None
        rim = np.concatenate([patch[0], patch[-1], patch[:, 0], patch[:, -1]])
        ground = np.sort(rim, axis=0)[len(rim) // 2].astype(np.int16)
        contrast = np.abs(patch[1:-1, 1:-1] - ground).max(axis=2)
        if contrast.max() < faint:
            return None
        marked = contrast >= max(faint, contrast.max() // 4)
        rows, columns = (
            np.flatnonzero(marked.any(axis=1)).tolist(),
            np.flatnonzero(marked.any(axis=0)).tolist(),
        )
        return Box.from_corners(
            left + 1 + columns[0], top + 1 + rows[0], left + 2 + columns[-1], top + 2 + rows[-1]
        )

    def shows(self, line: Part) -> bool:
        """Whether a line has ink, which it has not if it is the colour of all that lies behind it."""
        left, top, right, bottom = (round(value) for value in self.box(line["box"]).corners)
        patch = self.pixels[top:bottom, left:right].reshape(-1, 3)
        if not patch.size:
            return False
        low, high = patch.min(axis=0).astype(int), patch.max(axis=0).astype(int)
        return bool(
            (high - low).max() >= FAINT
            and np.abs(patch.mean(axis=0) - line.get("color", -255)).max() >= FAINT
        )

    def has_edge(self, box: Box) -> bool:
        """Whether the picture changes across the top or bottom of `box`, at its left or in its middle."""
        reach = round(3 * self.scale)
        for x in (box.x + min(box.h, box.w) / 2, box.x + box.w / 2):
            for y in (round(box.y), round(box.y + box.h)):
                across = self.pixels[max(0, y - reach) : y + reach, int(x) : int(x) + 1]
                if across.size and np.ptp(across, axis=0).max() >= 3:
                    return True
        return False

    def is_backdrop(self, part: Part, box: Box) -> bool:
        """Whether text or controls lie on a picture, other than a badge at its edge."""
        reach = 0.38 * np.array([box.w, box.h])
        return not part.get("marked") and bool((np.abs(self.centres - middle(box)) < reach).all(axis=1).any())
