"""The neutral tree that every target prints: roles with their look, names and state already worked out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pix2code_tf.kits.kit import CONTAINER_ROLES
from pix2code_tf.targets.components import Component
from pix2code_tf.targets.icons import Icon
from pix2code_tf.targets.theme import Theme

GAP = 12  # points between neighbours
PADDING = 16  # points inside the screen and cards
CAPTION_GAP = 8  # points between a control or icon and its own words
HEADING_SIZES = {1: 32, 2: 26, 3: 22, 4: 18, 5: 16, 6: 14}
TEXTS = ("heading", "text", "paragraph", "link")
FIELDS = ("slider", "input", "select")
TOGGLES = ("switch", "checkbox", "radio")

_CLOSING = tuple(".,;:!?)]}%\u2019\u201d\u2026\u3001\u3002")
_CONTROL_WIDTHS = {"switch": 56, "slider": 48, "button": 28, "tab": 28, "checkbox": 28, "radio": 28}


@dataclass(frozen=True)
class State:
    """A variable. Radio buttons and tabs share one that holds the chosen index, or -1."""

    name: str
    initial: bool | int | float | str


@dataclass(frozen=True)
class Picture:
    name: str  # unique among all screens
    png: bytes


@dataclass(frozen=True)
class Paint:
    color: str | None = None
    background: str | None = None


class Edges(NamedTuple):
    top: int = 0
    right: int = 0
    bottom: int = 0
    left: int = 0

    @classmethod
    def all(cls, points: int) -> Edges:
        return cls(points, points, points, points)

    def __bool__(self) -> bool:
        return any(self)

    @property
    def is_even(self) -> bool:
        return len(set(self)) == 1

    @property
    def across(self) -> int:
        return self.left + self.right


class Track(NamedTuple):
    """A column of a table: a preferred width, or else a share of what is left."""

    width: int | None
    weight: int


@dataclass
class View:
    """Sizes are whole points. A colour or size of None is left to the theme."""

    role: str
    children: list[View] = field(default_factory=list)
    id: str = ""
    text: str = ""  # what shows; in an empty field, its hint
    label: str = ""  # what a screen reader calls it
    label_for: View | None = field(default=None, repr=False)  # the control that this text names
    icon: Icon | None = None
    picture: Picture | None = None  # of a container, its backdrop
    level: int = 2
    component: Component | None = None
    measured: bool = False  # it has no fill, border or padding but those given here

    state: State | None = None
    index: int = 0  # among the radio buttons or tabs that share `state`
    on: bool = False
    position: float = 0.5
    value: str = ""
    lines: int = 1  # of an input
    caption_first: bool = False  # of a switch, checkbox or radio button

    color: str | None = None
    background: str | None = None
    border: str | None = None
    rule: str | None = None  # of a line along its bottom edge
    shadow: bool = False
    accent: str | None = None
    accented: bool = False  # without a colour of its own, it takes the accent
    hint_color: str | None = None
    chosen: Paint = Paint()  # a tab's colours follow its state, and are here instead
    idle: Paint = Paint()
    size: int | None = None
    bold: bool | None = None
    font: str | None = None  # serif or mono
    leading: int | None = None
    underline: bool | None = None
    text_align: str | None = None  # start, center or end
    radius: int | None = None

    width: int | None = None
    height: int | None = None
    min_width: int | None = None  # words must fit in any font, so their boxes may grow
    min_height: int | None = None
    padding: Edges = field(default_factory=Edges)
    margin: Edges = field(default_factory=Edges)
    gap: int = GAP
    align: str = "start"  # of its children, from side to side: start, center, end or spread
    cross: str = "center"  # of a row's children, from top to bottom: start, center, end or stretch
    place: str | None = None  # across its parent, in place of that one's `align` or `cross`
    tracks: tuple[Track, ...] = ()  # of a table
    has_header: bool = False  # a table whose first row names its columns
    span: int = 0  # twelfths of a row in which every child has a span
    weight: int = 0  # in a row, its share of the width; 0 is its natural width
    fills: bool = False  # in a column, it takes the whole width
    shrinks: bool = False  # in a row, it wraps its words sooner than push its neighbours out
    crowded: bool = False  # a row whose children go on in a new line, or scroll, where they do not fit
    folds_below: int = 0  # a row that wraps only in windows narrower than this
    # What native toolkits get in place of those two; see native.py
    wraps: bool = False  # a row without weights, whose children go on in a new line
    scrolls: bool = False  # a row around one child that is wider than a phone
    share: float = 0  # its part of its row's weights, if those differ
    hugs: bool = False  # a container that is as wide as its content

    def walk(self) -> Iterator[View]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def is_container(self) -> bool:
        return self.role in CONTAINER_ROLES

    @property
    def runs(self) -> list[tuple[str, View]]:
        """The parts of a paragraph that differ in look, each with the space that comes before it."""
        return [
            ("" if not at or run.text.startswith(_CLOSING) else " ", run)
            for at, run in enumerate(self.children)
        ]

    @property
    def is_rigid(self) -> bool:
        """Whether it keeps its width however little room there is."""
        is_small = self.role in ("image", "divider") and 0 < (self.width or 0) <= 96
        return self.role == "icon" or (self.role in TOGGLES and not self.text) or is_small

    @property
    def is_sized(self) -> bool:
        """Whether its width comes from its place or its attributes, and not from its content."""
        return bool(self.fills or self.weight or self.width)

    @property
    def is_bold(self) -> bool:
        return self.role == "heading" if self.bold is None else self.bold

    @property
    def surface_radius(self) -> int | None:
        return GAP if self.role in ("card", "sidebar") and self.radius is None else self.radius

    @property
    def is_clear(self) -> bool:
        """Whether it has no fill, where its kind of control usually has."""
        return self.measured and not self.background

    @property
    def has_surface(self) -> bool:
        """Whether the theme fills it."""
        return self.role in ("card", "sidebar", "tab-bar") and not (self.background or self.measured)

    @property
    def glyph(self) -> tuple[int, int]:
        """The width and height of what an icon shows."""
        width, height = self.width or 24, self.height or 24
        if (self.background or self.border) and not self.picture:
            return (min(self.size or round(min(width, height) * 0.6), width, height),) * 2
        return width, height

    @property
    def is_upright(self) -> bool:
        """Of a divider."""
        return bool(self.width and self.height and self.height > self.width)

    @property
    def is_row(self) -> bool:
        return self.role in ("row", "nav-bar", "tab-bar")

    @property
    def has_weights(self) -> bool:
        return any(child.weight for child in self.children)

    @property
    def is_grid(self) -> bool:
        return any(child.span for child in self.children)

    @property
    def slack(self) -> int:
        """The twelfths of a grid that stay empty."""
        return 12 - sum(child.span for child in self.children) if self.is_grid else 0

    @property
    def overflows(self) -> bool:
        """Whether to make it scroll or wrap in a toolkit whose rows then lose their alignment and weights."""
        return self.scrolls or (self.crowded and self.align == "start" and not self.has_weights)

    @property
    def font_size(self) -> int:
        return self.size or (HEADING_SIZES[self.level] if self.role == "heading" else 16)

    @property
    def rough_width(self) -> int:
        words = round(len(self.text) * self.font_size * 0.55)
        return self.width or max(words + _CONTROL_WIDTHS.get(self.role, 0), self.min_width or 0)

    @property
    def is_plain_tab_bar(self) -> bool:
        """Whether a platform's own tab bar can stand for it: those hold only tabs with icons."""
        plain = all(tab.role == "tab" and tab.icon and not tab.component for tab in self.children)
        return self.role == "tab-bar" and not self.component and len(self.children) > 1 and plain

    @property
    def slot(self) -> View:
        """An empty box in its place, to wrap code that takes no layout of its own."""
        place = {name: getattr(self, name) for name in ("span", "weight", "fills", "margin", "place")}
        return View("slot", **place)

    @property
    def needs_slot(self) -> bool:
        return bool(self.weight or self.fills or self.margin or self.place)

    @property
    def paint(self) -> Paint:
        """A tab's colours at the start."""
        return self.chosen if self.on else self.idle

    @property
    def variable(self) -> str:
        return self.state.name if self.state else ""


@dataclass(frozen=True)
class Screen:
    stem: str  # for files, as the user wrote it
    name: str  # for types and resources
    phone: bool
    general: bool  # of a kit whose layout is free, and follows CSS flexbox
    width: int
    height: int
    theme: Theme
    body: View  # a column that scrolls
    footer: View | None  # a tab bar that stays at the bottom

    def walk(self) -> Iterator[View]:
        yield from self.body.walk()
        if self.footer:
            yield from self.footer.walk()

    def drawn(self) -> list[View]:
        """The views that the target prints itself, and no component replaces."""
        return [view for view in self.walk() if not view.component]

    @property
    def icons(self) -> list[Icon]:
        return list(dict.fromkeys(view.icon for view in self.drawn() if view.icon and not view.picture))

    @property
    def states(self) -> list[State]:
        used = (v.state for v in self.walk() if not v.component or v.component.uses("state", "set_state"))
        return list({state.name: state for state in used if state}.values())

    @property
    def pictures(self) -> list[Picture]:
        used = (view.picture for view in self.walk() if not view.component or view.component.uses("src"))
        return list(dict.fromkeys(filter(None, used)))

    @property
    def imports(self) -> list[str]:
        """The lines that its components need."""
        return list(dict.fromkeys(line for v in self.walk() if v.component for line in v.component.imports))
