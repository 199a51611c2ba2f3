"""Pages drawn with Pillow, together with what a perfect detector would find on them."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from pix2code_tf.dsl import Box, parse, to_gui
from pix2code_tf.kits import load_kit
from pix2code_tf.sampling.finds import Find
from pix2code_tf.sampling.page import PageReader, arrange


class Page:
    """Sizes are in points."""

    def __init__(self, reader, width, height, background="white", scale=1):
        self.reader, self.scale, self.finds = reader, scale, []
        self.image = Image.new("RGB", (width * scale, height * scale), background)
        self.draw = ImageDraw.Draw(self.image)

    def find(self, kind, *box, **more):
        self.finds.append(Find(kind, Box(*(value * self.scale for value in box)), **more))

    def text(self, x, y, text, kind="text", size=16, color="#202020", **style):
        """Returns where it ends. With no `kind`, the detector misses it."""
        font = ImageFont.load_default(size * self.scale)
        self.draw.text((x * self.scale, (y + 0.95 * size) * self.scale), text, color, font, "ls", **style)
        width = font.getlength(text) / self.scale
        if kind:
            self.find(kind, x, y, width, 1.2 * size)
        return x + width

    def shape(self, x, y, w, h, kind=None, fill=None, outline=None, radius=0, **more):
        left, top, right, bottom = (value * self.scale for value in (x, y, x + w, y + h))
        corners = left, top, right - 1, bottom - 1
        self.draw.rounded_rectangle(corners, radius * self.scale, fill, outline, self.scale)
        if kind:
            self.find(kind, x, y, w, h, **more)

    def photo(self, x, y, w, h, kind="image"):
        noise = np.random.default_rng(0).integers(0, 110, (h // 12 + 2, w // 12 + 2, 3), np.uint8)
        picture = Image.fromarray(noise).resize((w * self.scale, h * self.scale), Image.Resampling.BICUBIC)
        self.image.paste(picture, (x * self.scale, y * self.scale))
        if kind:
            self.find(kind, x, y, w, h)

    def read(self):
        program, self.warnings = self.reader.read(np.asarray(self.image), self.finds, self.scale)
        return valid(program)

    def arrange(self):
        return valid(arrange(np.asarray(self.image), self.finds, self.scale))


def valid(program):
    load_kit("ui").grammar.check(program)
    assert parse(to_gui(program)) == program
    return program


@pytest.fixture(scope="session")
def new_page():
    reader = PageReader()
    return lambda *args, **more: Page(reader, *args, **more)


@pytest.fixture
def outline():
    """A program's nesting on one line."""

    def write(nodes):
        return " ".join(n.kind if n.children is None else f"{n.kind}{{{write(n.children)}}}" for n in nodes)

    return lambda program: write(program.nodes)


@pytest.fixture
def login(new_page):
    def draw(scale=1):
        page = new_page(900, 420, "#f0f2f5", scale)
        page.shape(270, 40, 360, 330, fill="white", outline="#d0d4da", radius=8)
        page.text(294, 64, "Welcome back", "heading", 26)
        page.text(294, 116, "Email address")
        page.shape(294, 142, 312, 38, "input", "white", "#a0a8b0", 4)
        page.text(306, 151, "name@example.com", color="#98a0a8")
        page.shape(294, 200, 18, 18, "checkbox", "#1a73e8", radius=3)
        page.text(322, 199, "Remember me")
        page.shape(294, 240, 312, 40, "button", "#1a73e8", radius=6)
        page.text(418, 250, "Continue", color="white")
        end = page.text(294, 310, "Have no account yet?")
        page.text(end + 5, 310, "Create one", "link", color="#1a73e8")
        return page

    return draw


@pytest.fixture
def dashboard(new_page):
    page = new_page(1200, 620, "#f3f4f6")
    page.shape(0, 0, 1200, 56, fill="#1f2937")
    page.text(24, 18, "Acme", "link", color="white")
    page.text(1100, 18, "Sign out", "link", color="white")
    page.shape(0, 56, 220, 564, fill="white")
    for row, name in enumerate(["Home", "Orders", "Customers", "Reports"]):
        page.text(24, 84 + 40 * row, name, "link")
    for column, (name, value) in enumerate([("Sales", "1250"), ("Visits", "8400"), ("Returns", "36")]):
        page.shape(244 + 318 * column, 80, 296, 110, fill="white", radius=8)
        page.text(264 + 318 * column, 98, name)
        page.text(264 + 318 * column, 130, value, "heading", 30)
    page.shape(244, 214, 932, 230, fill="white", radius=8)
    rows = ["Name City Total", "Anna Paris 120", "Boris Madrid 75", "Chen Oslo 3400", "Dana Rome 56"]
    for row, cells in enumerate(rows):
        for x, cell in zip((264, 600, 940), cells.split(), strict=True):
            page.text(x, 227 + 46 * row, cell)
        if row:
            page.shape(244, 213 + 46 * row, 932, 1, fill="#d8dce0")
    return page
