"""One page under construction: its size, colours and framework, and the small parts that all blocks use."""

import random
from collections.abc import Callable, Mapping
from functools import cache
from itertools import count
from typing import Any

from pix2code_tf.encoding import data_uri, image_bytes
from pix2code_tf.kits import builtin_kits
from pix2code_tf.synth import pictures
from pix2code_tf.synth.icons import set_names
from pix2code_tf.synth.look import Look, choose
from pix2code_tf.synth.page import Page
from pix2code_tf.synth.ui import symbols, wording
from pix2code_tf.synth.ui.frameworks import choose_framework

_WIDTHS = {
    "desktop": (1024, 1100, 1200, 1280, 1280, 1280, 1366, 1440, 1536),
    "tablet": (600, 768, 768, 820, 900),
    "phone": (320, 360, 375, 390, 390, 412, 430),
}
_COMPLETE_SET = "lucide"
_LARGE_PHOTOS = 200
_OTHER_ICONS = 150  # of each set, as each drawing is slow to read for the first time


class Site:
    def __init__(self, rng: random.Random, held_out: bool, pins: Mapping[str, Any]) -> None:
        self.rng = rng
        device = pins.get("device") or choose(rng, {"desktop": 68, "tablet": 12, "phone": 20})
        self.native, self.phone = device == "app", device in ("phone", "app")
        self.width: int = rng.choice(_WIDTHS["phone" if self.phone else device])
        plain = {"framework.real": False, "framework": "own"} if self.native else {}
        fixed = {"sketch": False, "title": "none", "width": self.width, "dark": rng.random() < 0.2}
        self.look = Look(rng, held_out, fixed | plain | dict(pins))
        self.page = Page(builtin_kits()["ui"], self.look, self.phone)  # for what the other kits draw too
        self.colors = self.page.colors
        self.framework = choose_framework(self.look, self.colors.dark)
        self._ids = count()

    def maybe(self, share: float) -> bool:
        return self.rng.random() < share

    def some(self, low: int, high: int, make: Callable[[], str]) -> str:
        return "".join(make() for _ in range(self.rng.randint(low, high)))

    def say(self, kind: str) -> str:
        return wording.stock(self.look, kind)

    def part(self, component: str, text: str = "", **slots: object) -> str:
        """A component of frameworks.toml."""
        markup = self.framework.markup
        template = markup[component]
        defaults = {"attrs": "", "tone": self.tone(), "id": f"c{next(self._ids)}", "text": text}
        return (template if isinstance(template, str) else self.rng.choice(template)).format(
            **defaults | slots
        )

    def tone(self, usual: float = 0) -> str:
        tones = self.framework.markup["tones"].split()
        return tones[0] if self.maybe(usual) else self.rng.choice(tones)

    def heading(self, level: int, text: str = "") -> str:
        return self.part("heading", text or wording.phrase(self.look), level=level, smaller=min(6, level + 1))

    def muted(self, text: str) -> str:
        return f'<div class="u-muted">{text}</div>'

    def link(self, text: str) -> str:
        return f'<a href="#">{text}</a>'

    def icon(self, name: str | None = None, size: float = 0) -> str:
        """The icon of this name, or any."""
        look, rng = self.look, self.rng
        set_name = look.pick("icons", set_names(look.held_out))
        drawings = symbols.drawings(set_name)
        if name and name not in drawings:
            set_name, drawings = _COMPLETE_SET, symbols.drawings(_COMPLETE_SET)
        if name is None:
            name = (
                rng.choice((symbols.OTHER, symbols.COMMON))
                if self.maybe(0.35)
                else rng.choice(list(drawings))
            )
        own = rng.choice(drawings[name][:: len(drawings[name]) // _OTHER_ICONS + 1])
        shapes = symbols.shapes(set_name, own, look.between("icons.stroke", 1.3, 2.3))
        side = size or look.whole("icons.size", 14, 25)
        mark = f'data-kind="icon" data-icon="{name}"'
        return f'<svg class="u-icon" {mark} width="{side:.0f}" height="{side:.0f}" viewBox="0 0 24 24">{shapes}</svg>'

    def photo(self, css: str, large: bool = True) -> str:
        uri = _large_photo(self.rng.randrange(_LARGE_PHOTOS)) if large else pictures.photo_uri(self.rng)
        return f'<img data-kind="image" src="{uri}" style="object-fit:cover;flex:none;display:block;{css}">'

    def avatar(self, side: int = 0) -> str:
        side = side or self.look.whole("avatar", 26, 48)
        css = f"width:{side}px;height:{side}px;border-radius:{self.look.pick('avatar.round', (50, 50, 50, 15))}%"
        if self.maybe(0.7):
            return self.photo(css, large=False)
        initials = "".join(word[0] for word in wording.name(self.rng).split())
        return f'<span class="u-tile {self.own_tone()}" style="{css};font-size:{side * 0.38:.0f}px">{initials}</span>'

    def tile(self, side: int) -> str:
        """An icon on a coloured ground."""
        css = f"width:{side}px;height:{side}px;border-radius:{self.look.pick('tile.round', (50, 22, 12))}%"
        solid = "solid" * self.look.chance("tile.solid", 0.6)
        return f'<span class="u-tile {solid} {self.own_tone()}" style="{css}">{self.icon(size=side * 0.6)}</span>'

    def own_tone(self) -> str:
        """A class of theme.css that sets a colour."""
        return self.rng.choice(("accent", "accent", "gray", "green", "amber", "red", "cyan"))


@cache
def _large_photo(seed: int) -> str:
    """With fine detail, which the other kits' thumbnails lose when they are enlarged."""
    photo = pictures.photo(random.Random(seed), 320, 180)
    return data_uri(image_bytes(photo, "JPEG", quality=60), "image/jpeg")


def row(*parts: str, css: str = "", kind: str = "") -> str:
    return f'<div class="u-row {kind}" style="{css}">{"".join(parts)}</div>'


def stack(*parts: str, css: str = "", kind: str = "") -> str:
    """Parts one below the other, each at its own width unless it is a block."""
    inner = "".join(f"<div>{part}</div>" for part in parts if part)
    return f'<div class="u-stack {kind}" style="{css}">{inner}</div>'


def grid(cells: list[str], columns: str | int, css: str = "") -> str:
    tracks = f"repeat({columns},minmax(0,1fr))" if isinstance(columns, int) else columns
    inner = "".join(f"<div>{cell}</div>" for cell in cells)
    return f'<div class="u-grid" style="grid-template-columns:{tracks};{css}">{inner}</div>'


def grow(inner: str = "") -> str:
    return f'<div style="flex:1;min-width:0">{inner}</div>'
