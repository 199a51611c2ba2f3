"""Draw laid-out text: as the paper does, or in the monospace cells that the default network reads."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Protocol

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.snapshot.colours import PALETTE, colours
from pix2code_tf.snapshot.layout import lay_out, shown
from pix2code_tf.snapshot.recipe import Recipe, View, load_recipe
from pix2code_tf.snapshot.source import Source

CELL = (5, 8)  # width and height of a character for the default network, in pixels
PAPER_WINDOW = (2783, 2170)  # pixels of the paper's 120 columns by 30 lines
PAPER_FONT_SIZE = 50
MAX_FITTED = (400, 2000)  # columns and lines past which a canvas that fits its text is cut
MAX_PIXELS = 2**24  # a fitted canvas that would be larger gets smaller type

Box = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the picture


class Sheet(Protocol):
    lines: list[str]  # what is in the picture, before redaction

    def pixels(self) -> np.ndarray:
        """What the network sees: uint8, (height, width, 1 or 3), dark on white."""

    def image(self) -> Image.Image:
        """The same picture, large enough to read."""

    def box(self, line: int, start: int, end: int) -> Box:
        """Where those characters of a line are."""


def sheet(text: str, recipe: Recipe) -> Sheet:
    if recipe.model.network == "cells":
        return CellSheet(text, recipe.view)
    return PaperSheet(text, recipe.view, recipe.model.size)


def draw(
    sources: Sequence[Source], representation: str, recipe: Recipe | None = None
) -> Iterator[Image.Image]:
    """The paper's pictures at full size, or the pixels that `recipe`'s network sees."""
    chosen = (recipe or load_recipe("resnet18")).changed(representation)
    if not chosen.sees_pixels:
        raise Pix2CodeError(f"{chosen.model.network} reads no picture. Give default, alexnet or resnet18.")
    for text in lay_out(sources, chosen.view):
        page = sheet(text, chosen)
        yield as_image(page.pixels()) if recipe else page.image()


class CellSheet:
    """As wide as the window, and as high as the text that fits in it."""

    def __init__(self, text: str, view: View) -> None:
        self.view = view
        self.lines, self.colours = _window(text, view, view.columns, view.lines)

    def pixels(self, cell: tuple[int, int] = CELL) -> np.ndarray:
        rows, columns = len(self.lines), self.view.columns
        text = shown("".join(line.ljust(columns) for line in self.lines), self.view)
        codes = np.frombuffer(text.encode("utf-32-le"), "<u4")
        ink = _ascii(cell)[np.minimum(codes, 127)]  # (characters, height, width)
        for index in np.flatnonzero(codes > 127):
            ink[index] = _glyph(text[index], cell)
        grid = _paint(ink, self.colours).reshape(rows, columns, cell[1], cell[0], -1)
        return grid.swapaxes(1, 2).reshape(rows * cell[1], columns * cell[0], -1)

    def image(self) -> Image.Image:
        return as_image(self.pixels((2 * CELL[0], 2 * CELL[1])))

    def box(self, line: int, start: int, end: int) -> Box:
        rows, columns = len(self.lines), self.view.columns
        return start / columns, line / rows, end / columns, (line + 1) / rows


class PaperSheet:
    """Times at 50 pixels, in a fixed window or, for `original`, on a canvas that fits the text."""

    def __init__(self, text: str, view: View, size: int) -> None:
        self.view, self.size = view, size
        fitted = view.representation == "original"
        self.lines, self.colours = _window(
            text, view, *(MAX_FITTED if fitted else (view.columns, view.lines))
        )
        self.font = _font("STIXGeneral", PAPER_FONT_SIZE)
        pitch = PAPER_WINDOW[1] / View.lines
        self.width = PAPER_WINDOW[0] * view.columns / View.columns
        self.rows = len(self.lines) if fitted else view.lines
        if fitted:
            self.width = max(map(self.font.getlength, self.lines)) + PAPER_FONT_SIZE / 4
        self.scale = min(1.0, (MAX_PIXELS / (self.width * self.rows * pitch)) ** 0.5)
        self.pitch = pitch * self.scale

    def pixels(self) -> np.ndarray:
        small = self.image().resize((self.size, self.size), Image.Resampling.BILINEAR)
        return np.atleast_3d(np.asarray(small))

    def image(self) -> Image.Image:
        size = round(self.width * self.scale), round(self.rows * self.pitch)
        image = Image.new("L" if self.colours is None else "RGB", size, "white")
        draw, font = ImageDraw.Draw(image), _font("STIXGeneral", round(PAPER_FONT_SIZE * self.scale, 1))
        for row, line in enumerate(shown(line, self.view) for line in self.lines):
            kinds = [0] * len(line) if self.colours is None else self.colours[row, : len(line)]
            start = 0
            for kind, run in groupby(kinds):
                end = start + len(list(run))
                place = font.getlength(line[:start]), (row + 0.7) * self.pitch
                draw.text(place, line[start:end], "#" + PALETTE[kind].tobytes().hex(), font, anchor="ls")
                start = end
        return image

    def box(self, line: int, start: int, end: int) -> Box:
        text = shown(self.lines[line], self.view)
        left, right = (self.font.getlength(text[:place]) / self.width for place in (start, end))
        return left, line / self.rows, right, (line + 1) / self.rows


def specimen(coloured: bool) -> np.ndarray:
    """A cell for each printable ASCII character. Small letters, of which code is mostly made, come more often."""
    codes = [*range(33, 127), *2 * [*range(ord("a"), ord("z") + 1)]]
    kinds = np.arange(len(PALETTE) if coloured else 1).repeat(len(codes))
    return _paint(_ascii(CELL)[np.resize(codes, len(kinds))], kinds if coloured else None)


def _paint(ink: np.ndarray, kinds: np.ndarray | None) -> np.ndarray:
    """Cells of ink to cells of pixels: grey, or in the colour of each one's kind."""
    if kinds is None:
        return 255 - ink[..., None]
    return 255 - (ink[..., None] * (1 - PALETTE[kinds.ravel(), None, None] / np.float32(255))).astype("uint8")


def as_image(pixels: np.ndarray) -> Image.Image:
    return Image.fromarray(pixels[..., 0] if pixels.shape[-1] == 1 else pixels)


def _window(text: str, view: View, columns: int, rows: int) -> tuple[list[str], np.ndarray | None]:
    """The lines that fit, and for `coloured` a colour for each place in them."""
    whole = text.split("\n", rows)[:rows]
    lines = [line[:columns] for line in whole]
    if view.representation != "coloured":
        return lines, None
    kinds, grid, start = colours(text), np.zeros((len(lines), columns), "uint8"), 0
    for row, line in enumerate(lines):
        grid[row, : len(line)] = kinds[start : start + len(line)]
        start += len(whole[row]) + 1
    return lines, grid


@lru_cache(32)
def _font(name: str, size: float) -> ImageFont.FreeTypeFont:
    """From Matplotlib, so that all machines draw alike. STIX is a free design of Times."""
    path = Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf")
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(4096)
def _glyph(character: str, cell: tuple[int, int]) -> np.ndarray:
    """Its ink. Drawn large and averaged down, so that FreeType's hinting leaves no trace in a model."""
    image = Image.new("L", (120, 208))
    if not character.isspace():
        ImageDraw.Draw(image).text((0, 162), character, 255, _font("DejaVuSansMono-Bold", 200), anchor="ls")
    return np.asarray(image.resize(cell, Image.Resampling.BOX))


@cache
def _ascii(cell: tuple[int, int]) -> np.ndarray:
    return np.stack([_glyph(chr(code), cell) for code in range(128)])
