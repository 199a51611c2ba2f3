"""Draw one labelled screen: a program, as HTML in a random look, laid out, checked, painted and captured."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PIL import Image

from pix2code_tf.dsl import Box, Node, Program
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import Kit, builtin_kits
from pix2code_tf.sampling.finds import Labels
from pix2code_tf.synth.capture import Capture, capture, density
from pix2code_tf.synth.families import native_pins
from pix2code_tf.synth.foreign import foreign_html
from pix2code_tf.synth.layout import screen_html
from pix2code_tf.synth.look import Look, choose
from pix2code_tf.synth.own.pages import draw_own
from pix2code_tf.synth.page import UNDERLAY, Page, element_key
from pix2code_tf.synth.pictures import non_screen
from pix2code_tf.synth.programs import random_program
from pix2code_tf.synth.renderer import Layout
from pix2code_tf.synth.sketch import sketch
from pix2code_tf.synth.ui import check_drawable, draw_page

Size = tuple[int, int]

_NATIVE_SHARE = 0.3
_ATTEMPTS = 40
_TALLEST = 3.2  # a page's height, in widths
_SLACK = 1  # points by which rounding may push a box over an edge


@dataclass(frozen=True)
class Screen:
    image: Image.Image
    program: Program  # with boxes in the image's pixels; empty if foreign
    foreign: bool
    scale: float  # pixels per point
    labels: Labels | None = None  # of a general kit's page


def draw(kit: Kit, seed: int, *, held_out: bool = False, size: Size | None = None) -> Screen:
    """The screen of `kit` with this seed. `held_out` screens have looks that the others never have.

    Given the `size` that the image will be stretched to, it is drawn only a little finer than that.
    """
    if kit.is_general:
        check_drawable(kit)
        drawn = draw_page(seed, held_out=held_out)
        return Screen(drawn.image, drawn.program, False, drawn.labels.scale, drawn.labels)
    rng = random.Random(f"own {seed} {held_out}")
    if kit.has_own_look:
        shot, program = draw_own(kit, rng, held_out, size)
        return Screen(shot.image, program, False, shot.scale)
    for attempt in range(_ATTEMPTS):
        page = _new_page(kit, rng, held_out, kit.device == "phone")
        if attempt % 3 == 0:  # a crowded program gets a few looks to fit in, or such programs would be rare
            most = max(1, 8 - attempt // 3) if attempt else page.look.pick("most", (None,))
            program = random_program(kit, rng, most)
        if screen := draw_program(page, program, size):
            return screen
    raise Pix2CodeError(
        f"{kit.name}: its elements do not fit on a screen. Lower 'count' or shorten 'patterns'."
    )


def draw_foreign(kit: Kit, seed: int, *, held_out: bool = False, size: Size | None = None) -> Screen:
    """A picture that `kit` cannot express: another kind of app, another device's screen, or no screen."""
    rng = random.Random(f"foreign {seed} {held_out}")
    form = choose(rng, {"app": 7, "picture": 1.5, "other kit": 1.5})
    if form == "other kit":
        other = rng.choice([other for other in builtin_kits().values() if other.name not in (kit.name, "ui")])
        screen = draw(other, rng.getrandbits(64), held_out=held_out, size=size)
        if other.device != kit.device or _is_strange(kit, other, screen.program):
            return Screen(screen.image, Program(()), True, screen.scale)
    page = _new_page(kit, rng, held_out, phone=(kit.device == "phone") == (rng.random() < 0.8))
    scale = _scale(page, size)
    if form == "picture":
        image = non_screen(rng, round(page.width * scale), round(page.height * scale))
        shot = capture(image, scale, rng, False, size is not None)
    else:
        shot = _shoot(page, Layout(foreign_html(page), page.width, page.height, scale), scale, size)
    return Screen(shot.image, Program(()), True, shot.scale)


def _is_strange(kit: Kit, other: Kit, program: Program) -> bool:
    """Whether `kit` has no role for a good part of this program of the `other` kit."""
    roles = {element.role for element in kit.elements.values()}
    strange = sum(other.elements[node.kind].role not in roles for node in program.leaves())
    return strange >= max(3, len(program.leaves()) / 4)


def draw_program(page: Page, program: Program, size: Size | None) -> Screen | None:
    """`program` on `page`, or None if an element would be clipped or covered."""
    html = screen_html(page, program)
    scale = _scale(page, size)
    layout = Layout(html, page.width, page.height, scale)
    keys = [element_key(index) for index, _ in enumerate(program.walk())]
    lowest = math.ceil(max((layout.boxes[key].corners[3] for key in keys), default=0))
    if lowest > page.height:
        page.height = lowest + page.rng.randint(4, 40)
        layout = Layout(html, page.width, page.height, scale)
    frame, boxes = Box(0, 0, page.width, page.height), (layout.boxes[key] for key in keys)
    if page.height > page.width * _TALLEST or not _all_visible(program.nodes, frame, boxes):
        return None
    shot, order = _shoot(page, layout, scale, size), iter(keys)

    def label(node: Node) -> Node:
        key = next(order)
        box = shot.place(layout.boxes[key])
        return Node(node.kind, node.children, page.written.get(key), page.states.get(key, {}), box)

    return Screen(shot.image, program.map(label), False, shot.scale)


def _new_page(kit: Kit, rng: random.Random, held_out: bool, phone: bool) -> Page:
    native = not held_out and phone == (kit.device == "phone") and rng.random() < _NATIVE_SHARE
    return Page(kit, Look(rng, held_out, native_pins(kit, rng) if native else {}), phone)


def _scale(page: Page, size: Size | None) -> float:
    return density(page.rng, page.phone, page.width * page.height, size)


def _all_visible(nodes: Sequence[Node], frame: Box, boxes: Iterator[Box]) -> bool:
    """Whether the elements lie inside `frame` and clear of each other, and so on for their children.

    `boxes` come in the order of `Program.walk`.
    """
    left, top, right, bottom = frame.corners
    earlier: list[tuple[float, float, float, float]] = []
    for node in nodes:
        box = next(boxes)
        x0, y0, x1, y1 = box.x + _SLACK, box.y + _SLACK, box.x + box.w - _SLACK, box.y + box.h - _SLACK
        if min(box.w, box.h) <= 0 or x0 < left or y0 < top or x1 > right or y1 > bottom:
            return False
        if any(x0 < u1 and u0 < x1 and y0 < v1 and v0 < y1 for u0, v0, u1, v1 in earlier):
            return False
        if node.children and not _all_visible(node.children, box, boxes):
            return False
        earlier.append(box.corners)
    return True


def _shoot(page: Page, layout: Layout, scale: float, size: Size | None) -> Capture:
    if page.sketch:
        layout.fill(UNDERLAY, sketch(page, layout.boxes))
    return capture(layout.paint(), scale, page.rng, page.look.chance("native", 0), size is not None)
