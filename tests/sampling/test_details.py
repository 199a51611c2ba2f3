"""Screens here are drawn with Pillow in points, and their boxes are off as a network's are."""

import io
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib.resources import files

import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from pix2code_tf.dsl import Box, Node, Program, parse, to_gui
from pix2code_tf.dsl.boxes import iou
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import load_kit
from pix2code_tf.kits.kit import Element
from pix2code_tf.sampling.details import Details
from pix2code_tf.sampling.ocr import Recognizer

FONT = str(next(files("fontpkg_arimo").rglob("Arimo[[]*.ttf")))  # it has Cyrillic and Hebrew
BLUE = "#1a73e8"


@pytest.fixture(scope="module")
def details():
    return Details()


class Screen:
    def __init__(self, kit="android", scale=2, page="#ffffff", ink="#202124", size=(360, 640)):
        self.kit, self.scale, self.page, self.ink = load_kit(kit), scale, page, ink
        self.image = Image.new("RGB", (size[0] * scale, size[1] * scale), page)
        self.pen, self.nodes = ImageDraw.Draw(self.image), []

    def shape(self, x, y, w, h, fill=None, outline=None, radius=0):
        box = Box(*(v * self.scale for v in (x, y, w, h)))
        corners = (box.x, box.y, box.x + box.w - 1, box.y + box.h - 1)
        self.pen.rounded_rectangle(corners, radius * self.scale, fill, outline, 2 * self.scale)
        return box

    def write(self, x, y, text, color=None, size=16, bold=False):
        font = ImageFont.truetype(FONT, size * self.scale)
        font.set_variation_by_axes([700 if bold else 400])
        lines, x, y, pitch = text.split("\n"), x * self.scale, y * self.scale, 1.25 * size * self.scale
        for number, line in enumerate(lines):
            self.pen.text((x, y + number * pitch), line, color or self.ink, font)
        return Box(x, y, max(map(font.getlength, lines)), pitch * len(lines))

    def switch(self, x, y, on, color=BLUE):
        box = self.shape(x, y, 50, 30, color if on else "#c4c4c8", radius=15)
        self.shape(x + (22 if on else 2), y + 2, 26, 26, "white", radius=13)
        return box

    def well(self, x, y, on, radius):
        box = self.shape(x, y, 20, 20, outline=BLUE if on else "#777777", radius=radius)
        if on:
            self.shape(x + 6, y + 6, 8, 8, BLUE, radius=radius / 2.5)
        return box

    def add(self, kind, *boxes):
        self.nodes.append(Node(kind, box=boxes[0].union(*boxes)))

    def read(self, details, **options):
        dice = random.Random(0)

        def shaken(node):
            sides = node.box[2:] * 2
            corners = (v + dice.uniform(-0.1, 0.1) * s for v, s in zip(node.box.corners, sides, strict=True))
            return replace(node, box=Box.from_corners(*corners))

        program = Program(tuple(self.nodes)).map(shaken)
        program, self.warnings = details.read(self.image, program, self.kit, **options)
        assert parse(to_gui(program)) == program
        return program


def texts(program):
    return [node.text for node in program.leaves()]


def close(color, expected):
    return max(abs(a - b) for a, b in zip(*map(bytes.fromhex, (color[1:], expected[1:])), strict=True)) <= 8


def settings(**options):
    screen = Screen(**options)
    screen.add("label", screen.write(16, 20, "Sound and vibration"))
    screen.add("switch", screen.write(16, 65, "Wi-Fi calling"), screen.switch(290, 60, True))
    screen.add("switch", screen.switch(16, 110, False), screen.write(68, 115, "Bluetooth"))
    screen.add("check", screen.well(16, 160, True, 2), screen.write(44, 160, "Only on Monday"))
    screen.add("check", screen.write(16, 200, "Download"), screen.well(110, 200, False, 2))
    screen.add("radio", screen.well(16, 240, False, 10), screen.write(44, 240, "Often"))
    screen.add("radio", screen.well(130, 240, True, 10), screen.write(158, 240, "Never"))
    screen.add("btn", screen.shape(16, 290, 120, 40, BLUE, radius=8), screen.write(50, 300, "Save", "white"))
    screen.add("btn", screen.shape(150, 290, 120, 40, None, BLUE, 8), screen.write(180, 300, "Cancel", BLUE))
    return screen


@pytest.mark.parametrize("scale", [1, 2, 3])
@pytest.mark.parametrize(("page", "ink"), [("#ffffff", "#202124"), ("#121214", "#f0f0f0")])
def test_text_states_colours_and_scale_are_read(details, scale, page, ink):
    screen = settings(scale=scale, page=page, ink=ink)
    program = screen.read(details)
    captions = ["Wi-Fi calling", "Bluetooth", "Only on Monday", "Download", "Often", "Never"]
    assert texts(program) == ["Sound and vibration", *captions, "Save", "Cancel"]
    assert [node.look["on"] for node in program.nodes[1:7]] == [True, False, True, False, False, True]
    assert (program.kit, program.look["width"], program.look["height"]) == ("android", 360, 640)
    assert (program.look["background"], program.look["accent"]) == (page, BLUE)
    assert close(program.look["color"], ink)
    assert program.look["dark"] == (page != "#ffffff")
    assert [node.look["background"] for node in program.nodes[-2:]] == [BLUE, page]
    assert screen.warnings == []


def test_the_look_is_tidy_and_boxes_are_snapped(details):
    screen = settings()
    program = screen.read(details)
    assert {node.look["size"] for node in program.nodes} in ({15}, {16}, {17})
    assert not any({"color", "accent", "background", "bold"} & set(node.look) for node in program.nodes[:7])
    assert abs(program.nodes[-2].look["radius"] - 8) <= 1
    assert min(iou(a.box, b.box) for a, b in zip(program.nodes, screen.nodes, strict=True)) > 0.85


@pytest.mark.parametrize("scale", [1, 3])
def test_outlines_and_the_side_of_a_caption_are_read(details, scale):
    nodes = settings(scale=scale).read(details).nodes
    assert [node.look.get("align") for node in nodes[1:7]] == ["spread", "start", None, "end", None, None]
    assert [node.look.get("border") for node in nodes[-2:]] == [None, BLUE]


def test_a_card_with_only_an_outline_keeps_it(details):
    screen = Screen("web", size=(1200, 300))
    card = screen.shape(20, 20, 330, 170, None, "#dee2e6", 12)
    screen.add("text", screen.write(40, 68, "Inside"))
    screen.nodes = [Node("double", tuple(screen.nodes), box=card)]
    assert screen.read(details).nodes[0].look["border"] == "#dee2e6"


def test_a_second_reader_does_not_load_the_model_again(details, monkeypatch):
    monkeypatch.delattr("onnxruntime.InferenceSession")
    assert texts(settings().read(Details()))[0] == "Sound and vibration"


def test_a_repeated_line_is_recognised_once(details, monkeypatch):
    screen, lines, start = Screen(), [], Recognizer.start
    monkeypatch.setattr(Recognizer, "start", lambda self, line: lines.append(line) or start(self, line))
    for number, text in enumerate(["Buy now", "Sold out", "Buy now"]):
        screen.add("label", screen.write(16, 20 + 60 * number, text))
    assert texts(screen.read(details)) == ["Buy now", "Sold out", "Buy now"]
    assert len(lines) == 2


def test_a_given_scale_is_used_and_an_absurd_one_refused(details):
    assert settings().read(details, scale=1).look["width"] == 720
    for scale in (0, -1, float("nan"), 1e9):
        with pytest.raises(Pix2CodeError, match="scale must be"):
            settings().read(details, scale=scale)


def test_a_margin_is_not_part_of_the_screen(details):
    screen = settings()
    screen.image = ImageOps.expand(screen.image, 150, "#404850")
    screen.nodes = [replace(n, box=n.box._replace(x=n.box.x + 150, y=n.box.y + 150)) for n in screen.nodes]
    look = screen.read(details).look
    assert (look["width"], look["height"], look["background"]) == (360, 640, "#ffffff")


def test_wrapped_lines_accents_and_cards(details):
    screen = Screen("web", size=(1200, 300))
    card = screen.shape(20, 20, 330, 170, "#eef1f5", radius=12)
    screen.add("small-title", screen.write(40, 36, "Crème brûlée", size=22, bold=True))
    body = "Größe ändern für später,\nmañana en el café. A well-\nknown quick brown fox\njumps over\nit."
    screen.add("text", screen.write(40, 68, body))
    screen.nodes = [Node("double", tuple(screen.nodes), box=card)]
    program = screen.read(details)
    assert texts(program) == ["Crème brûlée", body.replace("-\n", "-").replace("\n", " ")]
    assert program.nodes[0].look["background"] == "#eef1f5"
    assert program.nodes[0].box == card
    assert (program.look["background"], program.look["width"]) == ("#ffffff", 1200)


def test_neighbours_keep_their_own_words(details):
    screen = Screen()
    first = screen.write(16, 20, "Left side")
    screen.add("label", first)
    screen.add("label", screen.write(16 + first.w / 2 + 12, 20, "Right side", bold=True))
    screen.add("label", screen.write(16, 41, "Just below"))
    program = screen.read(details)
    assert texts(program) == ["Left side", "Right side", "Just below"]
    assert [node.look.get("bold") for node in program.nodes] == [None, True, None]


def test_overlapping_boxes_do_not_repeat_a_word(details):
    screen = Screen()
    box = screen.write(16, 20, "Only once")
    screen.add("label", box)
    screen.add("label", box)
    assert " ".join(texts(screen.read(details))).split() == ["Only", "once"]


def test_a_line_and_a_track_are_followed_beyond_a_box_that_falls_short(details):
    screen = Screen("ios")
    box = screen.write(16, 20, "Show my next run")
    screen.add("label", box._replace(w=0.7 * box.w))
    screen.shape(40, 108, 220, 4, "#d0d0d4")
    screen.add("slider", screen.shape(200, 100, 20, 20, BLUE, radius=10), Box(300, 210, 10, 10))
    label, slider = screen.read(details).nodes
    assert label.text == "Show my next run"
    assert slider.look["position"] == pytest.approx(0.8, abs=0.03)


def test_a_pale_switch_that_touches_its_caption_takes_no_letter(details):
    screen = Screen()
    caption = screen.write(16, 100, "Dark mode")
    x = 15 + caption.w / 2
    track = screen.shape(x + 4, 102, 40, 16, "#e4e4e4", radius=8)
    screen.add("switch", caption, track, screen.shape(x, 98, 24, 24, "#eeeeee", "#dddddd", 12))
    switch = screen.read(details).nodes[0]
    assert (switch.text, switch.look["on"]) == ("Dark mode", False)


@pytest.mark.parametrize("position", [0, 0.3, 0.8, 1])
def test_a_slider_gives_its_position(details, position):
    screen = Screen("ios")
    track = screen.shape(40, 108, 220, 4, "#d0d0d4")
    screen.shape(40, 108, 10 + 200 * position, 4, BLUE)
    screen.add("slider", track, screen.shape(40 + 200 * position, 100, 20, 20, BLUE, radius=10))
    assert screen.read(details).nodes[0].look["position"] == pytest.approx(position, abs=0.03)


@pytest.mark.parametrize("on", [False, True])
def test_a_grey_switch_is_read_by_its_thumb(details, on):
    screen = Screen("ios")
    screen.add("switch", screen.switch(100, 100, on, color="#222222"))
    assert screen.read(details).nodes[0].look["on"] is on


@pytest.mark.parametrize("captions", [("Home", "Search", "Alerts"), ("", "", "")])
def test_tab_icons_do_not_turn_into_letters(details, captions):
    screen = Screen()
    for number, caption in enumerate(captions):
        x, color = 50 + 110 * number, BLUE if number == 1 else "#666666"
        icon = screen.shape(x, 586, 22, 22, outline=color, radius=11)  # like an O
        screen.add("btn-home", icon, *([screen.write(x - 6, 612, caption, color, 11)] if caption else []))
    screen.nodes = [Node("footer", tuple(screen.nodes), box=Box(0, 1150, 720, 130))]
    program = screen.read(details)
    assert texts(program) == list(captions)
    assert [tab.look.get("on") for tab in program.leaves()] == [None, True, None]
    assert screen.warnings == []


def test_a_picture_is_cropped_into_an_asset(details):
    screen = Screen("ios")
    picture = Image.merge(
        "RGB", [Image.linear_gradient("L").point(lambda v: v // 2).rotate(a) for a in (0, 90, 180)]
    )
    screen.image.paste(picture.resize((160, 120)), (100, 100))
    screen.add("img", Box(100, 100, 160, 120))
    program = screen.read(details)
    look = program.nodes[0].look
    assert (look["width"], look["height"]) == (80, 60)
    assert (
        Image.open(io.BytesIO(program.assets[look["src"]])).tobytes() == picture.resize((160, 120)).tobytes()
    )


def test_what_stands_in_a_field_is_its_value(details):
    screen = Screen()
    screen.kit = replace(screen.kit, elements={role: Element(role, role) for role in ("input", "select")})
    screen.add("input", screen.shape(16, 20, 300, 40, None, "#999999", 4), screen.write(28, 30, "Your name"))
    screen.add("select", screen.shape(16, 80, 300, 40, "#eeeeee"), screen.write(28, 90, "France"))
    screen.pen.line([(590, 194), (600, 206), (610, 194)], "black", 4)
    assert [(n.text, n.look["value"]) for n in screen.read(details).nodes] == [
        (None, "Your name"),
        (None, "France"),
    ]


@pytest.mark.parametrize("text", ["Настройки", "Открыть Wi-Fi", "שלום עולם"])
def test_another_script_gets_a_warning(details, text):
    screen = Screen()
    screen.add("label", screen.write(16, 20, text))
    screen.read(details)
    assert len(screen.warnings) == 1
    assert "--ocr-model" in screen.warnings[0]


@pytest.mark.parametrize("kit", ["ios", "android", "web"])
@pytest.mark.parametrize("size", [(1, 1), (7, 300), (300, 200)])
def test_any_box_on_any_image_gives_a_program_that_parses(details, kit, size):
    dice, kit = random.Random(1), load_kit(kit)
    noise = Image.frombytes("RGB", size, dice.randbytes(size[0] * size[1] * 3))
    boxes = [None, Box(0, 0, 0.1, 0.1), Box(-50, -50, 900, 900), Box(500, 500, 9, 9), Box(3, 30, 90, 25)]
    for image in (noise, Image.new("RGB", size, "white")):
        leaves = tuple(Node(kind, box=box) for kind in kit.leaves for box in boxes)
        program = Program(tuple(Node("row", leaves if box is boxes[2] else (), box=box) for box in boxes))
        read, _ = details.read(image, program, kit)
        assert parse(to_gui(read)) == read


def test_threads_get_the_same_answer(details):
    with ThreadPoolExecutor(4) as threads:
        programs = list(threads.map(lambda screen: screen.read(details), [settings() for _ in range(4)]))
    assert all(program == programs[0] for program in programs)


def test_a_local_model_can_be_named_and_a_wrong_one_is_explained(tmp_path):
    models = files("rapidocr") / "models"
    assert texts(settings().read(Details(next(models.glob("*_rec_*")))))[0] == "Sound and vibration"
    (tmp_path / "junk.onnx").write_bytes(b"junk")
    wrong = {"no such file": tmp_path / "gone.onnx", "not an ONNX": tmp_path / "junk.onnx"}
    for problem, path in (wrong | {"not a text recognition": next(models.glob("*_det_*"))}).items():
        with pytest.raises(Pix2CodeError, match=f"{path.name}: {problem}"):
            Details(path)


def test_loading_prints_nothing_and_leaves_out_downloads_and_telemetry(tmp_path):
    script = (
        "import os, sys; from pix2code_tf.sampling.details import Details; Details();"
        "assert not {'requests', 'rapidocr.main'} & set(sys.modules);"
        "assert os.environ['ORT_DISABLE_TELEMETRY'] == '1'"
    )
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"} | home
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert not list(tmp_path.iterdir()), "telemetry would have stored a device identifier"
