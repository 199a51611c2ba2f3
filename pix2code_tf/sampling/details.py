"""Fill in what the network does not read: each element's text, colours, state and size."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image

from pix2code_tf.dsl import Box, Node, Program
from pix2code_tf.dsl.boxes import share_in
from pix2code_tf.kits import Kit
from pix2code_tf.sampling import words
from pix2code_tf.sampling.bounds import check_scale
from pix2code_tf.sampling.elements import Seen, look_at_container, look_at_leaf
from pix2code_tf.sampling.ocr import Recognizer, Transcript
from pix2code_tf.sampling.pixels import clip, commonest, crop, difference, fill_between, to_png
from pix2code_tf.sampling.scale import find_screen, infer_scale
from pix2code_tf.sampling.states import selected_tab
from pix2code_tf.sampling.style import Style

_BODY_TEXT = ("text", "paragraph", "button", "switch", "checkbox", "radio")


class Details:
    """Reads text and look. It may be shared between threads. `ocr_model` is a local recognition model."""

    def __init__(self, ocr_model: Path | None = None) -> None:
        self._recognizer = Recognizer(ocr_model)

    def read(
        self, image: Image.Image, program: Program, kit: Kit, scale: float | None = None
    ) -> tuple[Program, list[str]]:
        """`program` with text, look, assets and snapped boxes, and warnings. `scale` is pixels per point."""
        check_scale(scale)
        pixels, program = np.asarray(image), _name_pictures(program, kit)
        seen, pending = self._look_at_leaves(pixels, program, kit)
        for node in reversed(list(program.walk())):  # children before their container
            if node.box and node.children is not None:
                children = [(child, seen[id(child)]) for child in node.children if id(child) in seen]
                seen[id(node)] = _look_at_group(pixels, clip(node.box, pixels), node, children, kit)
        found = [(node, seen[id(node)]) for node in program.walk() if id(node) in seen]
        leaves = [(node, s) for node, s in found if node.children is None]

        panels = [s.box for node, s in found if node.children is not None and s.radius is not None]
        bars = [s.box for node, s in found if kit.elements[node.kind].role in ("tab-bar", "nav-bar")]
        screen = find_screen(pixels, [s.box for _, s in leaves], panels)
        background = fill_between(pixels, screen, [s.box for _, s in leaves] + panels + bars)
        assets = {node.look["src"]: to_png(crop(pixels, s.box)) for node, s in leaves if "src" in node.look}

        unread = []
        for node, s in leaves:
            transcripts = [future.result() for future in pending[id(node)]]
            if not words.fill_in(s, transcripts, kit.elements[node.kind]):
                unread.append(f"{node.kind} at ({s.box.x}, {s.box.y})")
        fonts = [s.font for node, s in leaves if s.font and kit.elements[node.kind].role in _BODY_TEXT]
        scale = scale or infer_scale(screen.w, median(fonts) if fonts else None, kit.device)
        style = Style(program, kit, seen, screen, background or commonest(crop(pixels, screen)), scale)
        return replace(style.apply(), assets=assets), [words.unread_warning(unread)] if unread else []

    def _look_at_leaves(
        self, pixels: np.ndarray, program: Program, kit: Kit
    ) -> tuple[dict[int, Seen], dict[int, list[Future[Transcript]]]]:
        """By the id of each leaf with a box: its measurements, and its lines, which are read meanwhile."""
        boxes = {id(node): clip(node.box, pixels) for node in program.leaves() if node.box}
        seen, pending = {}, {}
        started: dict[tuple[int, bytes], Future[Transcript]] = {}  # a line that repeats is read once
        taken: list[Box] = []  # where boxes overlap, a line still belongs to only one leaf
        # Text snaps most surely, and then keeps sliders and pictures from taking in its letters.
        for node in sorted(program.leaves(), key=lambda node: not kit.elements[node.kind].has_text):
            if box := boxes.pop(id(node), None):
                leaf = seen[id(node)] = look_at_leaf(
                    pixels, kit.elements[node.kind], box, list(boxes.values())
                )
                boxes[id(node)] = leaf.box = clip(leaf.box, pixels)
                leaf.lines = [line for line in leaf.lines if all(share_in(line.box, b) < 0.7 for b in taken)]
                taken += [line.box for line in leaf.lines]
                inks = [(len(line.ink), line.ink.tobytes()) for line in leaf.lines]
                for ink, line in zip(inks, leaf.lines, strict=True):
                    started[ink] = started.get(ink) or self._recognizer.start(line)
                pending[id(node)] = [started[ink] for ink in inks]
        return seen, pending


def _look_at_group(
    pixels: np.ndarray, box: Box, node: Node, children: Sequence[tuple[Node, Seen]], kit: Kit
) -> Seen:
    is_grid = any(kit.elements[child.kind].span for child, _ in children)
    is_panel = kit.elements[node.kind].role in ("row", "card") and not is_grid
    seen = look_at_container(pixels, box, [s.box for _, s in children], is_panel)
    inner = [s.background for child, s in children if child.children is not None and s.background]
    if (
        seen.background
        and seen.radius is None
        and any(difference(seen.background, fill) <= 3 for fill in inner)
    ):
        seen.background = None  # it is more likely that the children's panels reach beyond their boxes
    if not any(element.selected for element in kit.elements.values()):  # else the network has said which
        tabs = [s for child, s in children if kit.elements[child.kind].role == "tab"]
        bar = seen.background or commonest(crop(pixels, box))
        index = selected_tab([(tab.color or bar, tab.background or bar) for tab in tabs], bar)
        if index is not None:
            tabs[index].on = True
    return seen


def _name_pictures(program: Program, kit: Kit) -> Program:
    """Give a `src` to each picture, and to each icon that targets have no drawing of."""
    names: list[str] = []

    def name(node: Node) -> Node:
        element = kit.elements[node.kind]
        if not node.box or element.role not in ("image", "icon") or element.icon:
            return replace(node, look={})
        names.append(f"{element.role}-{len(names) + 1}")
        return replace(node, look={"src": names[-1]})

    return program.map(name)
