"""A kit and its elements. Each element has a neutral role, which is all that targets know of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pix2code_tf.dsl.grammar import ROOT, Grammar, Rule

CONTAINER_ROLES = ("column", "row", "card", "list", "table", "nav-bar", "sidebar", "tab-bar")
LEAF_ROLES = (
    *("heading", "text", "paragraph", "link", "button", "icon", "tab", "image", "divider"),
    *("input", "select", "checkbox", "radio", "switch", "slider"),
)
ICONS = (
    "add",
    "contact",
    "dashboard",
    "download",
    "home",
    "more",
    "notifications",
    "search",
)  # of an element
TONES = ("primary", "secondary", "success", "warning", "danger")
DEVICES = ("phone", "desktop", "any")  # a kit for any device has free layout, and is read as a page


@dataclass(frozen=True)
class Element:
    name: str
    role: str
    children: str = ""  # a container's rule
    caption: bool = False  # a switch, checkbox or radio button that includes its own text
    icon: str = ""
    tone: str = ""
    selected: bool = False  # the current tab
    span: int = 0  # twelfths of its row; 0 is its natural width
    level: int = 2  # of a heading
    components: Mapping[str, Any] | None = None  # by target: the team's own component
    # How the generator draws it:
    html: tuple[str, ...] = ()  # one snippet is picked at random; see Kit.has_own_look
    count: tuple[int, int] = (1, 4)  # children in a repeating slot
    patterns: tuple[str, ...] = ()  # usual children, each as names separated by spaces
    free: float = 0.5  # where there are patterns, the share of draws from the whole rule instead
    weight: float = 1.0  # how often it is picked for its slot; 0 is never
    words: tuple[int, int] | None = None  # how many fill a snippet's {text} or {value}

    @property
    def has_text(self) -> bool:
        """Whether words may show in it."""
        return self.caption or self.role in ("heading", "text", "paragraph", "link", "button", "tab")


@dataclass(frozen=True)
class Kit:
    name: str
    device: str
    root: Element  # the screen, as a column
    elements: Mapping[str, Element]
    table: Mapping[str, Any]  # as read from kit.toml
    css: tuple[str, ...] = ()  # files in `folder`
    folder: Path | None = None  # None for the copy inside an exported model
    widths: tuple[int, int] | None = None  # of the window that snippets are drawn in, in points
    dark: float = 0  # the share of those windows that prefer a dark colour scheme

    @property
    def is_general(self) -> bool:
        """Whether its screens are pages of any size and layout, as the `ui` kit's are."""
        return self.device == "any"

    @cached_property
    def has_own_look(self) -> bool:
        """Whether it is drawn from its own snippets and CSS, rather than in the built-in looks."""
        return bool(self.css) or any(element.html for element in (self.root, *self.elements.values()))

    @cached_property
    def grammar(self) -> Grammar:
        containers = {ROOT: self.root} | {name: e for name, e in self.elements.items() if e.children}
        return Grammar(tuple(self.elements), {name: Rule.parse(e.children) for name, e in containers.items()})

    @cached_property
    def leaves(self) -> list[str]:
        return [name for name, element in self.elements.items() if not element.children]

    def portable(self) -> dict[str, Any]:
        """The part of `table` that sampling and compiling need, which an exported model carries."""

        def strip(table: Mapping[str, Any]) -> dict[str, Any]:
            drawing = ("css", "html", "count", "patterns", "free", "weight", "words", "widths", "dark")
            return {key: value for key, value in table.items() if key not in drawing}

        elements = {name: strip(table) for name, table in self.table["elements"].items()}
        return strip(self.table) | {"elements": elements}
