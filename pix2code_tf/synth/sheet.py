"""Many screens on one picture, to check by eye what a kit draws."""

import math
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from pix2code_tf.dsl import Box
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import whole
from pix2code_tf.sampling.finds import LINES
from pix2code_tf.synth.screens import Screen

_GAP = 8
_GROUND, _LEAF, _CONTAINER, _LINE = "#808080", "#ff00c8", "#00b4ff", "#00c060"


def contact_sheet(screens: Sequence[Screen], boxes: bool = False) -> Image.Image:
    """A grid of the screens; with `boxes`, every element is outlined."""
    upright = sum(screen.image.height > screen.image.width for screen in screens) * 2 > len(screens)
    width, height, most = (240, 460, 8) if upright else (488, 330, 4)
    columns = max(1, min(most, len(screens)))
    rows = math.ceil(len(screens) / columns)
    sheet = Image.new("RGB", (columns * (width + _GAP) + _GAP, rows * (height + _GAP) + _GAP), _GROUND)
    for index, screen in enumerate(screens):
        tile = ImageOps.contain(screen.image, (width, height), Image.Resampling.LANCZOS)
        factor = tile.width / screen.image.width
        for box, color in _outlines(screen) if boxes else ():
            ImageDraw.Draw(tile).rectangle([value * factor for value in box.corners], outline=color)
        row, column = divmod(index, columns)
        sheet.paste(tile, (_GAP + column * (width + _GAP), _GAP + row * (height + _GAP)))
    return sheet


def _outlines(screen: Screen) -> list[tuple[Box, str]]:
    """What a model learns from: a page's finds, or else the elements of the program."""
    if screen.labels:
        return [
            (find.box, _LINE if find.kind in LINES else _LEAF) for find in screen.labels.finds if find.score
        ]
    nodes = screen.program.walk()
    return [(node.box, _LEAF if node.children is None else _CONTAINER) for node in nodes if node.box]


def check_sheet_path(path: Path, force: bool) -> None:
    if path.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise Pix2CodeError(f"{path}: give --sheet a name that ends in .png or .jpg")
    if path.exists() and not force:
        raise Pix2CodeError(f"{path}: already exists. Use --force to replace it.")


def save_sheet(screens: Sequence[Screen], path: Path) -> None:
    with whole(path) as draft:
        contact_sheet(screens, boxes=True).save(draft)
