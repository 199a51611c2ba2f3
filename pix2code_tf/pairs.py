"""Folders of labelled screens: `NAME.png` with `NAME.gui`, and optionally its boxes in `NAME.json`."""

import json
import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from PIL import Image

from pix2code_tf.dsl import Box, Program, read_program, to_gui
from pix2code_tf.dsl.settings import check_format
from pix2code_tf.encoding import image_bytes
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import read_json, write_file
from pix2code_tf.kits import Kit
from pix2code_tf.sampling.bounds import MAX_SCALE, MIN_SCALE
from pix2code_tf.sampling.finds import CONTROLS, Find, Labels
from pix2code_tf.sampling.images import decode_image

FORMAT = 1  # of the boxes' file, which may leave it out
IMAGE_SUFFIXES = (
    ".png",
    ".jpg",
    ".jpeg",
    ".webp",
    ".bmp",
    ".gif",
    ".tif",
    ".tiff",
    ".heic",
    ".heif",
    ".avif",
)


@dataclass(frozen=True)
class Pair:
    image: Path
    gui: Path
    boxes: Path | None = None

    def program(self, kit: Kit) -> Program:
        """The label, checked against `kit`, with boxes if the pair has them."""
        program = read_program(self.gui)
        kit.grammar.check(program)
        if self.boxes is None:
            return program
        content = read_json(self.boxes)
        try:
            check_format(content.get("format"), FORMAT, str(self.boxes))
            elements = content["elements"]
            kinds = [element["kind"] for element in elements]
            boxes = iter([Box(*map(_finite, element["box"])) for element in elements])
        except (ValueError, KeyError, TypeError, AttributeError, OverflowError):
            raise Pix2CodeError(
                f'{self.boxes}: expected {{"elements": [{{"kind": ..., "box": [x, y, w, h]}}, ...]}}. '
                "Remove the file to use the pair without boxes."
            ) from None
        if kinds != [node.kind for node in program.walk()]:
            raise Pix2CodeError(
                f"{self.boxes}: lists other elements than {self.gui.name}. Correct or remove it."
            )
        return program.map(lambda node: replace(node, box=next(boxes)))

    def page(self, kit: Kit) -> Labels:
        """What a detector should find. Without `finds` in the boxes' file, only controls and icons are taught."""
        program = self.program(kit)
        if self.boxes is None:
            raise Pix2CodeError(f"{self.gui}: the {kit.name} kit needs boxes, in {self.gui.stem}.json")
        content = read_json(self.boxes)
        try:
            finds = map(Find.from_json, content["finds"]) if "finds" in content else _leaf_finds(program, kit)
            points = program.look.get("width")
            scale = float(
                content.get("scale") or (decode_image(self.image).size[0] / points if points else 1)
            )
            if not MIN_SCALE <= scale <= MAX_SCALE:
                raise ValueError(f"'scale' must be from {MIN_SCALE} to {MAX_SCALE}")
            return Labels(tuple(finds), scale)
        except (ValueError, KeyError, TypeError, OverflowError) as error:
            raise Pix2CodeError(f"{self.boxes}: has a wrong 'finds' or 'scale' ({error})") from None


def _finite(value: float | str) -> float:
    if not math.isfinite(number := float(value)):
        raise ValueError(f"{value} is not a number")
    return number


def _leaf_finds(program: Program, kit: Kit) -> Iterator[Find]:
    """A leaf's box does not say where its lines are, nor the icon in a button."""
    for node in program.leaves():
        role = kit.elements[node.kind].role
        if node.box and role != "icon":
            yield from (Find(kind, node.box, score=0) for kind in ("text", "icon"))
        if node.box and role in (*CONTROLS, "icon"):
            yield Find(role, node.box)


def _visible_files(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        parts = path.relative_to(folder).parts
        if not any(part.startswith(".") or part == "__MACOSX" for part in parts) and not path.is_dir():
            yield path


def find_images(folder: Path) -> list[Path]:
    """The images in and below `folder` in order of name, with or without a `.gui` file."""
    return sorted(path for path in _visible_files(folder) if path.suffix.lower() in IMAGE_SUFFIXES)


def find_pairs(folder: Path) -> tuple[list[Pair], list[str]]:
    """The pairs in and below `folder` in order of name, and a message for each file without one partner."""
    if not folder.is_dir():
        raise Pix2CodeError(f"{folder}: no such folder")
    groups: dict[str, list[Path]] = defaultdict(list)
    for path in _visible_files(folder):
        name = path.relative_to(folder).with_suffix("")
        groups[unicodedata.normalize("NFC", name.as_posix())].append(path)
    pairs, problems = [], []
    for _, paths in sorted(groups.items()):
        images, guis, boxes = (
            sorted(path for path in paths if path.suffix.lower() in suffixes)
            for suffixes in (IMAGE_SUFFIXES, (".gui",), (".json",))
        )
        if len(images) == len(guis) == 1:
            pairs.append(Pair(images[0], guis[0], boxes[0] if boxes else None))
        elif images and guis:
            problems.append(f"{', '.join(map(str, images + guis))}: keep one image and one .gui of this name")
        else:
            problems += [
                f"{path}: no {'.gui file' if images else 'image'} of this name" for path in images + guis
            ]
    if not pairs and not problems:
        raise Pix2CodeError(f"{folder}: no pairs. Put NAME.png beside NAME.gui, or draw some with `synth`.")
    return pairs, problems


def write_pair(
    folder: Path, name: str, image: Image.Image, program: Program, labels: Labels | None = None
) -> None:
    """Write a pair, with its boxes if every element has one. The `.gui` file comes last and marks it whole."""
    png = image_bytes(image, compress_level=1)
    for suffix in (".gui", ".json"):  # or a stop would leave the new image with an earlier pair's labels
        (folder / f"{name}{suffix}").unlink(missing_ok=True)
    write_file(folder / f"{name}.png", png)
    if all(node.box for node in program.walk()):
        more = {"scale": labels.scale, "finds": [find.to_json() for find in labels.finds]} if labels else {}
        write_file(folder / f"{name}.json", json.dumps({"elements": program.elements()} | more) + "\n")
    write_file(folder / f"{name}.gui", to_gui(program))
