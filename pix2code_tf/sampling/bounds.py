"""Keep a page within what can be read, and its program within what a `.gui` file can hold."""

import io
import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PIL import Image

from pix2code_tf.dsl import Program, look
from pix2code_tf.dsl.parser import MAX_ELEMENTS
from pix2code_tf.encoding import image_bytes
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import MAX_TEXT_BYTES
from pix2code_tf.sampling.images import MAX_PIXELS

MIN_SCALE, MAX_SCALE = 0.1, 16  # pixels per point
MAX_SIDE = 100_000  # points, as in `look.POINTS`
MAX_ASSET_BYTES = MAX_TEXT_BYTES // 2  # base64 adds a third, and the elements need room too


def check_scale(scale: float | None) -> None:
    if scale is not None and not MIN_SCALE <= scale <= MAX_SCALE:
        raise Pix2CodeError(
            f"the scale must be from {MIN_SCALE} to {MAX_SCALE} pixels per point, not {scale}"
        )


def check_extent(size: tuple[int, int], scale: float, name: str) -> None:
    """The page network's work grows with the points, not the pixels."""
    width, height = (round(side / scale) for side in size)
    if max(width, height) > MAX_SIDE or width * height > MAX_PIXELS:
        raise Pix2CodeError(
            f"{name}: at a scale of {scale:g} it is {width}x{height} points, past the limit of {MAX_SIDE:,} a side "
            f"and {MAX_PIXELS // 10**6} million in all. Give a larger --scale, or read a part with --crop."
        )


def within_language(program: Program) -> Program:
    """Without measures that the parser would refuse, and with pictures small enough for `compile` to read."""
    if sum(1 for _ in program.walk()) > MAX_ELEMENTS:
        raise Pix2CodeError(
            f"{program.source}: shows more than the limit of {MAX_ELEMENTS:,} elements. Read it in parts with --crop."
        )
    if not program.look:  # only elements were read
        return program
    program = program.map(lambda node: replace(node, look=_accepted(node.look, look.ELEMENT)))
    assets = program.assets
    while (total := sum(map(len, assets.values()))) > MAX_ASSET_BYTES:
        factor = math.ceil(math.sqrt(total / MAX_ASSET_BYTES))
        large = total / len(assets) / 2  # icons keep their detail
        assets = {name: _reduced(png, factor) if len(png) > large else png for name, png in assets.items()}
    return replace(program, look=_accepted(program.look, look.SCREEN), assets=assets)


def _accepted(attributes: Mapping[str, Any], known: Mapping[str, look.Value]) -> dict[str, Any]:
    return {name: value for name, value in attributes.items() if known[name].accepts(value)}


def _reduced(png: bytes, factor: int) -> bytes:
    return image_bytes(Image.open(io.BytesIO(png)).reduce(factor), compress_level=3)
