"""Draw a kit's own page: choose a window and a program, lay it out, measure it and paint it."""

import math
import random
from dataclasses import dataclass, replace

from pix2code_tf.dsl import Box, Program
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import Kit
from pix2code_tf.synth import assets
from pix2code_tf.synth.capture import Capture, capture, density
from pix2code_tf.synth.look import Look
from pix2code_tf.synth.own import measure
from pix2code_tf.synth.own.compose import Composer
from pix2code_tf.synth.own.design import Design, load_design, place_of
from pix2code_tf.synth.programs import random_program
from pix2code_tf.synth.renderer import Layout
from pix2code_tf.synth.workers import expect_progress

TALLEST = 1400  # points; on a taller page, elements are too small for the network
MAX_LEAVES = 128  # the network reads no more
_ATTEMPTS = 40
_HTML = "p2c-html"  # an id
# The engine never returns from a float beside text. stylesheet.py puts the nearest thing in its place.
_ALWAYS = "*,::before,::after{transition:none!important;animation:none!important;float:none!important}"
# The engine fixes an element to its parent, not to the window. This puts a tab bar at the foot of the screen.
_PHONE = "html{width:100%;height:100%;display:flex;flex-direction:column}body{flex:1 0 auto}"


@dataclass(frozen=True)
class Window:
    width: int
    height: int
    dark: bool = False  # what prefers-color-scheme says
    css: str = ""  # after the kit's


def random_window(kit: Kit, rng: random.Random) -> Window:
    phone = kit.device == "phone"
    width = rng.randint(*(kit.widths or ((320, 430) if phone else (800, 1600))))
    aspect = rng.uniform(1.5, 2.25) if phone else rng.uniform(0.4, 0.8)
    return Window(width, min(TALLEST, round(width * aspect)), rng.random() < kit.dark)


def is_readable(program: Program) -> bool:
    return len(program.leaves()) <= MAX_LEAVES and len(list(program.walk())) <= measure.MAX_ELEMENTS


def draw_own(
    kit: Kit, rng: random.Random, held_out: bool, size: tuple[int, int] | None
) -> tuple[Capture, Program]:
    design = load_design(kit)
    for attempt in range(_ATTEMPTS):
        look = Look(rng, held_out, {})
        program = random_program(kit, rng, max(1, 7 - attempt // 3) if attempt > 2 else None)
        if not is_readable(program):
            continue
        window = replace(random_window(kit, rng), css=_variation(kit, look))
        if drawn := _draw(Composer(design, look), program, window, size):
            return drawn
    raise Pix2CodeError(
        f"{place_of(kit, kit.root.name)}: no page could be drawn with every element whole and clear of the others, "
        f"in {TALLEST:,} points of height. Run `pix2code kit check` on it."
    )


def lay_out(design: Design, html: str, window: Window, scale: float, rules: str = "") -> Layout:
    """`rules` that are !important win over all of the kit's."""
    rules += _PHONE * (design.kit.device == "phone")
    css = f"@layer p2c{{{_ALWAYS}{rules}}}{design.css}{window.css}"
    # A snippet's own <html> and <body> tags add their attributes to these.
    page = f"<!doctype html><html id={_HTML}><style>{css}</style><body>{html}"
    expect_progress()  # other CSS than floats may hang the engine too
    try:
        return Layout(page, window.width, window.height, scale, window.dark)
    except ValueError:
        raise Pix2CodeError(
            f"{design.kit.folder}: the drawing engine failed on a page. Look for a malformed address in the snippets."
        ) from None


def measure_page(layout: Layout, program: Program, window: Window, scale: float) -> Program | None:
    """`program` with its boxes, if all of it shows. The layout needs `mask_rules`."""
    layout.set_attribute(_HTML, "data-p2c-mask", "on")
    shown = measure.painted_boxes(layout.paint(), len(list(program.walk())), scale)
    layout.set_attribute(_HTML, "data-p2c-mask", "off")
    first_parts = {name.removesuffix("-0"): box for name, box in layout.boxes.items()}
    return measure.with_boxes(program, shown, first_parts, Box(0, 0, window.width, window.height))


def mask_rules(kit: Kit, program: Program) -> str:
    return measure.mask_css([kit.elements[node.kind] for node in program.walk()])


def _draw(
    composer: Composer, program: Program, window: Window, size: tuple[int, int] | None
) -> tuple[Capture, Program] | None:
    design, rng = composer.design, composer.look.rng
    phone = design.kit.device == "phone"
    html, rules = composer.page(program), mask_rules(design.kit, program)
    scale = density(rng, phone, window.width * window.height, size)
    layout = lay_out(design, html, window, scale, rules)
    lowest = math.ceil(max(box.corners[3] for box in layout.boxes.values()))
    if lowest > TALLEST:
        return None
    if lowest > window.height or rng.random() < 0.2:  # a capture of the whole page, or cut to its content
        window = replace(window, height=max(lowest + rng.choice((1, rng.randint(2, 60))), window.width // 4))
        scale = density(rng, phone, window.width * window.height, size)
        layout = lay_out(design, html, window, scale, rules)
    if not (boxed := measure_page(layout, program, window, scale)):
        return None
    shot = capture(layout.paint(), scale, rng, False, size is not None)
    return shot, composer.label(boxed).map(lambda node: replace(node, box=node.box and shot.place(node.box)))


def _variation(kit: Kit, look: Look) -> str:
    """What differs between the places where a design system is used: fonts, and the page's margins."""
    css = ""
    if look.held_out or look.chance("other_font", 0.7):
        spacing = look.pick("spacing", {0: 5, 0.03: 1, 0.06: 1, -0.02: 1})
        font, size = assets.font(look, False), look.between("size", 0.94, 1.08)
        css += f"p2c-words{{font-family:'{font}';font-size:{size}em;letter-spacing:{spacing}em}}"
    if look.chance("padded", 0.5):
        side = look.between("side", 0, 5 if kit.device == "phone" else 12) * look.rng.random()
        css += f"html{{box-sizing:border-box;padding:{look.whole('top', 0, 48)}px {side:.1f}vw 0}}"
    return css
