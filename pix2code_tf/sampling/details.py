"""Fill in what the network does not read: each element's text, colours, state and size."""

import io
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image

from pix2code_tf.dsl import Box, Node, Program
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import Kit
from pix2code_tf.sampling import words
from pix2code_tf.sampling.elements import Seen, fill_between, look_at_container, look_at_leaf
from pix2code_tf.sampling.ocr import Recognizer
from pix2code_tf.sampling.pixels import clip, commonest, crop
from pix2code_tf.sampling.scale import find_screen, infer_scale
from pix2code_tf.sampling.states import selected_tab
from pix2code_tf.sampling.style import Style

SCALES = (0.1, 16)


class Details:
    """Reads text and look. It may be shared between threads. `ocr_model` is a local recognition model."""

    def __init__(self, ocr_model: Path | None = None) -> None:
        self._recognizer = Recognizer(ocr_model)

    def read(
        self, image: Image.Image, program: Program, kit: Kit, scale: float | None = None
    ) -> tuple[Program, list[str]]:
        """`program` with text, look, assets and snapped boxes, and warnings. `scale` is pixels per point."""
        if scale is not None and not SCALES[0] <= scale <= SCALES[1]:
            raise Pix2CodeError(
                f"the scale must be from {SCALES[0]} to {SCALES[1]} pixels per point, not {scale}"
            )
        pixels = np.asarray(image)
        program = _name_pictures(program, kit)
        seen = _look(pixels, program, kit)
        found = [(node, seen[id(node)]) for node in program.walk() if id(node) in seen]
        warnings = self._read_text(found, kit)

        def having(*roles: str) -> list[Seen]:
            return [s for node, s in found if kit.elements[node.kind].role in roles]

        leaves = [s.box for node, s in found if node.children is None]
        screen = find_screen(pixels, leaves, [s.box for s in having("card", "row")])
        covered = leaves + [
            s.box for s in having("card", "tab-bar", "nav-bar", "row") if s.radius is not None
        ]
        background = fill_between(pixels, screen, covered) or commonest(crop(pixels, screen))
        fonts = [
            s.font for s in having("text", "paragraph", "button", "switch", "checkbox", "radio") if s.font
        ]
        scale = scale or infer_scale(screen.w, median(fonts) if fonts else None, kit.device)
        assets = {node.look["src"]: _png(crop(pixels, s.box)) for node, s in found if "src" in node.look}
        styled = Style(program, kit, seen, screen, background, scale).apply()
        return replace(styled, assets=assets), warnings

    def _read_text(self, found: list[tuple[Node, Seen]], kit: Kit) -> list[str]:
        """Set the text and font of each element. Returns the warnings."""
        results = iter(self._recognizer.read([line.ink for _, seen in found for line in seen.lines]))
        doubtful = []
        for node, seen in found:
            readings = [next(results) for _ in seen.lines]
            if not readings or (kit.elements[node.kind].icon and not words.is_caption(readings[0])):
                continue
            seen.text = words.join(readings)
            seen.font = words.font_size(seen.lines, readings)
            seen.bold = words.is_bold(seen.lines, seen.font)
            if not all(map(words.is_legible, readings)):
                doubtful.append(f"{node.kind} at ({seen.box.x:.0f}, {seen.box.y:.0f})")
        if not doubtful:
            return []
        places = ", ".join(doubtful[:3]) + (f" and {len(doubtful) - 3} more" if len(doubtful) > 3 else "")
        return [
            f"Some text could not be read, and may be wrong or missing: {places}. If it is small or blurred, use "
            "a sharper capture. For a script that the text model lacks (the built-in one has no Korean, Cyrillic "
            "or Arabic), name a local recognition model with --ocr-model."
        ]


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


def _look(pixels: np.ndarray, program: Program, kit: Kit) -> dict[int, Seen]:
    """The measurements of each node that has a box, by the node's id."""
    boxes: dict[int, Box] = {id(node): clip(node.box, pixels) for node in program.leaves() if node.box}
    seen: dict[int, Seen] = {}
    for node in reversed(list(program.walk())):  # children before their container
        element = kit.elements[node.kind]
        if not node.box:
            continue
        if node.children is None:
            others = [box for key, box in boxes.items() if key != id(node)]
            seen[id(node)] = look_at_leaf(pixels, element, boxes[id(node)], others)
        else:
            children = [
                (kit.elements[child.kind], seen[id(child)]) for child in node.children if id(child) in seen
            ]
            seen[id(node)] = look_at_container(
                pixels, element, clip(node.box, pixels), [s.box for _, s in children]
            )
            tabs = [s for e, s in children if e.role == "tab"]
            bar = seen[id(node)].background or commonest(crop(pixels, node.box))
            if not any(e.selected for e in kit.elements.values()):
                index = selected_tab([(s.color or bar, s.background or bar) for s in tabs], bar)
                if index is not None:
                    tabs[index].on = True
        seen[id(node)].box = clip(seen[id(node)].box, pixels)
    return seen


def _png(pixels: np.ndarray) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return file.getvalue()
