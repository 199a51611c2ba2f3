"""Work out, once for all targets, each element's text, colours, size and place in its container."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from pix2code_tf.dsl import Node, Program
from pix2code_tf.kits import Element, Kit
from pix2code_tf.kits.kit import CONTAINER_ROLES
from pix2code_tf.targets import icons
from pix2code_tf.targets.components import Component
from pix2code_tf.targets.controls import TOGGLES, wire
from pix2code_tf.targets.names import screen_name
from pix2code_tf.targets.theme import TONES, Theme, ink, is_dark
from pix2code_tf.targets.view import GAP, PADDING, Picture, Screen, View

_PLACEHOLDERS = {"text": "Label", "radio": "Option", "paragraph": "Text of paragraph"}
_NARROWEST = 300  # points inside a small phone's margins
_INHERITED = ("color", "accent", "size", "bold")
_OUTLINED = (*CONTAINER_ROLES, "button", "tab", "image")
_STRETCHY = (*CONTAINER_ROLES, "paragraph", "input", "select", "slider")


def resolve(program: Program, kit: Kit, stem: str, components: Mapping[str, Component]) -> Screen:
    builder = _Builder(program, kit, screen_name(stem), components)
    views = [builder.view(node, {}) for node in program.nodes]
    footer = views.pop() if views and views[-1].role == "tab-bar" else None
    if len(views) == 1 and views[0].role == "column" and not (views[0].component or views[0].padding):
        body = views[0]
        body.width = None
    else:
        body = View("column", views)
    body.padding, body.fills = PADDING, True
    phone = kit.device == "phone"
    width = round(program.look.get("width", 0)) or (393 if phone else 1200)
    height = round(program.look.get("height", 0)) or (852 if phone else 800)
    screen = Screen(stem, builder.name, phone, width, height, builder.theme, body, footer)
    wire(screen)
    for view in screen.walk():
        if view.component:  # it lays out its own children
            for child in view.children:
                child.span = 0
        else:
            (_arrange_row if view.is_row else _arrange_column)(view)
    return screen


class _Builder:
    def __init__(self, program: Program, kit: Kit, name: str, components: Mapping[str, Component]) -> None:
        self.kit, self.name, self.components = kit, name, components
        self.theme = Theme.from_look(program.look)
        self.pictures = {
            src: Picture(f"{name}_image_{number}", png)
            for number, (src, png) in enumerate(program.assets.items(), 1)
        }
        self.counts: Counter[str] = Counter()

    def view(self, node: Node, inherited: Mapping[str, Any]) -> View:
        element = self.kit.elements[node.kind]
        look = {**inherited, **node.look}
        view = View(element.role, level=element.level, span=element.span)
        view.component = self.components.get(node.kind)
        view.on = look.get("on", element.selected)
        view.position = float(round(look.get("position", 0.5), 2))
        view.value = look.get("value", "")
        if view.role in ("image", "icon") and "src" in look:
            view.picture = self.pictures[look["src"]]
        if view.role in ("icon", "tab", "button"):
            view.icon = icons.ICONS.get(element.icon, icons.UNKNOWN if view.role == "icon" else None)
        view.text = self._placeholder(element, view) if node.text is None else node.text
        view.background = look.get("background", "").lower() or None
        if view.role in _OUTLINED:
            view.border = look.get("border", "").lower() or None
        if view.role in TOGGLES and view.text:
            side = look.get("align", "end" if view.role == "switch" else "start")
            view.caption_first, view.align = side in ("end", "spread"), side if side == "spread" else "start"
        if view.role == "button":
            view.background = view.background or node.look.get("accent") or TONES.get(element.tone)
        if view.role in ("button", "tab"):
            look["color"] = node.look.get("color", view.background and ink(view.background))
        elif view.background and is_dark(view.background) == is_dark(look.get("color", self.theme.color)):
            look["color"] = node.look.get("color", ink(view.background))
        _measure(view, look)
        if node.children is None:
            self._paint(view, look)
        else:
            handed_down = {key: look[key] for key in _INHERITED if key in look}
            _fill(view, [self.view(child, handed_down) for child in node.children], look.get("align"))
        return view

    def _placeholder(self, element: Element, view: View) -> str:
        if not element.has_text:
            return ""
        if view.icon:
            return view.icon.title
        self.counts[view.role] += 1
        return f"{_PLACEHOLDERS.get(view.role, view.role.title())} {self.counts[view.role]}"

    def _paint(self, view: View, look: Mapping[str, Any]) -> None:
        """Keep what differs from the theme."""
        view.color, view.accent = ((look.get(key) or "").lower() or None for key in ("color", "accent"))
        usual = {"link": self.theme.accent, "icon": self.theme.accent, "button": None, "tab": None}
        if self.theme.given and view.color == usual.get(view.role, self.theme.color):
            view.color = None
        if self.theme.given and view.accent == self.theme.accent:
            view.accent = None
        view.size, view.bold = round(look.get("size", 0)) or None, look.get("bold")


def _measure(view: View, look: Mapping[str, Any]) -> None:
    width, height = (round(look.get(key, 0)) or None for key in ("width", "height"))
    if view.role in ("image", "icon"):
        side = 64 if view.role == "image" else 24
        view.width, view.height = width or height or side, height or width or side
    elif view.role == "divider":
        view.width, view.height = width, height or 1
    elif view.role in _STRETCHY:
        view.width, view.min_height = width, height
    else:
        view.min_width, view.min_height = width, height
    if "radius" in look:
        view.radius = round(look["radius"])
    elif view.border and view.role in ("button", "tab"):  # its outline must match its fill
        view.radius = 8
    if view.role == "card":
        view.padding = PADDING
    elif view.role in ("row", "column", "nav-bar") and (view.background or view.border):
        view.padding = GAP


def _fill(view: View, children: list[View], align: str | None) -> None:
    """Give a container its children. A row of more than twelve twelfths becomes a column of rows."""
    is_setting = [child.role for child in children] in (["text", "switch"], ["text", "icon"])
    view.children, view.align = children, align or ("spread" if view.is_row and is_setting else "start")
    if view.role != "row" or view.component or not all(child.span for child in children):
        return
    lines: list[list[View]] = [[]]
    for child in children:
        if sum(other.span for other in lines[-1]) + child.span > 12:
            lines.append([])
        lines[-1].append(child)
    if len(lines) > 1:
        view.role, view.children = "column", [View("row", line) for line in lines]


def _stretches(view: View) -> bool:
    return view.role in _STRETCHY or view.align == "spread"


def _arrange_column(column: View) -> None:
    if column.is_container and column.align == "spread":
        column.align = "start"
    for child in column.children:
        child.fills, child.span = (_stretches(child) or child.role == "divider") and not child.width, 0


def _arrange_row(row: View) -> None:
    spans = [child.span for child in row.children]
    is_grid = row.role == "row" and all(spans) and sum(spans) <= 12
    for child in row.children:
        if child.span or row.role == "tab-bar":
            child.weight, child.width = child.span or 1, None if child.role in _STRETCHY else child.width
        elif _stretches(child) and not child.width:
            child.weight = max(1, 12 - sum(spans)) if any(spans) else 1
        elif child.role == "divider":  # it stands upright between its neighbours
            child.width, child.height = child.width or 1, 24 if child.height == 1 else child.height
        child.span = child.span if is_grid else 0
    needed = sum(child.rough_width + GAP for child in row.children)
    is_tight = row.role == "row" and not is_grid and len(spans) > 2 and needed > _NARROWEST
    row.crowded = row.role == "nav-bar" or is_tight
    wordy = [child for child in row.children if child.role in ("text", "heading", *TOGGLES) and child.text]
    if wordy and not row.has_weights and not row.overflows:
        max(wordy, key=lambda child: len(child.text)).shrinks = True
