"""Draw one labelled page of the `ui` kit: random HTML, which Chromium paints and labels."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from pix2code_tf.browser import Shot
from pix2code_tf.dsl import Box
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import Kit, builtin_kits
from pix2code_tf.sampling.finds import Labels
from pix2code_tf.synth.capture import capture, density
from pix2code_tf.synth.ui import theme
from pix2code_tf.synth.ui.native import native_pins, native_screen
from pix2code_tf.synth.ui.painter import with_browser
from pix2code_tf.synth.ui.site import Site
from pix2code_tf.synth.ui.web import web_page

_NATIVE_SHARE = 0.14
_LOWEST = 400  # points; a window grows from here with its page


@dataclass(frozen=True)
class Document:
    html: str
    width: int
    height: int  # the most that is captured
    phone: bool
    dark: bool


def page_html(seed: int, *, held_out: bool = False, pins: Mapping[str, Any] | None = None) -> Document:
    """`pins` settle decisions of the page's `Look` in advance."""
    rng = random.Random(f"ui {seed} {held_out}")
    if pins is None:
        pins = native_pins(rng, held_out) if rng.random() < _NATIVE_SHARE else {}
    site = Site(rng, held_out, pins)
    if site.native:
        height = round(site.width * rng.uniform(1.8, 2.2))
        body = native_screen(site, height)
    else:
        height = rng.randint(1100, 1900) if site.phone else rng.randint(760, 1200)
        body = web_page(site, height)
    root = site.framework.markup.get("root", "").format(theme=site.framework.theme)
    html = f'<!doctype html><html {root}>{theme.head(site)}<body class="{theme.body_classes(site)}">{body}'
    return Document(html, site.width, height, site.phone, site.colors.dark)


def draw_page(seed: int, *, held_out: bool = False, scale: float | None = None) -> Shot:
    """The page with this seed. `held_out` pages have looks that the others never have.

    At a given `scale`, in pixels per point, it is clean. Otherwise it is captured as a user's device might.
    """
    page, rng = page_html(seed, held_out=held_out), random.Random(f"ui capture {seed} {held_out}")
    pixels = scale or density(rng, page.phone, page.width * page.height, None)
    shot = paint(page, pixels)
    return shot if scale else _captured(shot, rng)


def paint(page: Document, scale: float) -> Shot:
    return with_browser(
        lambda browser: browser.shoot(
            page.html, page.width, _LOWEST, scale=scale, most=page.height, dark=page.dark
        )
    )


def check_drawable(kit: Kit) -> None:
    """Refuse a general kit that these pages do not show."""
    if kit.is_general and (kit.has_own_look or kit.elements.keys() != builtin_kits()["ui"].elements.keys()):
        raise Pix2CodeError(
            f'{kit.folder or kit.name}: a kit with device = "any" cannot be drawn from its own elements or CSS. '
            'Set device = "phone" or "desktop", or use the ui kit.'
        )


def _captured(shot: Shot, rng: random.Random) -> Shot:
    scale = shot.labels.scale
    taken = capture(shot.image, scale, rng, native=False, small=False)

    def place(box: Box) -> Box:
        return taken.place(Box(*(value / scale for value in box)))

    return Shot(
        taken.image,
        Labels(tuple(replace(find, box=place(find.box)) for find in shot.labels.finds), taken.scale),
        shot.program.map(lambda node: replace(node, box=node.box and place(node.box))),
        tuple(replace(block, box=place(block.box)) for block in shot.blocks),
    )
