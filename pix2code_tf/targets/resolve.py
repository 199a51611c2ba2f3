"""Work out, once for all targets, each element's text, colours and type, and hand the tree on to be arranged."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pix2code_tf.dsl import Node, Program
from pix2code_tf.kits import Element, Kit
from pix2code_tf.kits.kit import CONTAINER_ROLES
from pix2code_tf.targets import arrange, flexbox, icons, sizes
from pix2code_tf.targets.components import Component
from pix2code_tf.targets.controls import tie, wire
from pix2code_tf.targets.names import screen_name
from pix2code_tf.targets.native import adapt
from pix2code_tf.targets.tabs import make_tabs
from pix2code_tf.targets.theme import TONES, Theme, ink, is_dark
from pix2code_tf.targets.view import FIELDS, PADDING, TEXTS, TOGGLES, Edges, Picture, Screen, View

Look = Mapping[str, Any]

_PLACEHOLDERS = {"text": "Label", "radio": "Option", "paragraph": "Text of paragraph"}
_INHERITED = ("color", "accent", "size", "bold", "font", "leading", "underline")
_OUTLINED = (*CONTAINER_ROLES, *TEXTS, "button", "tab", "image", "icon", "input", "select")
_MENUS = ("nav-bar", "sidebar", "tab-bar")
_WIDEST_PHONE = 600


def resolve(
    program: Program, kit: Kit, stem: str, components: Mapping[str, Component], native: bool = False
) -> Screen:
    """`native` is for toolkits that have no flexbox, and controls of their own size."""
    builder = _Builder(program, kit, screen_name(stem), components)
    views = [builder.view(node, {}) for node in program.nodes]
    builder.tie_labels()
    page = View("column", measured=builder.measured)
    arrange.fill(page, views, None)
    if kit.is_general:
        _rank_headings(page)
        for bar in list(page.walk()):
            if bar.role == "tab-bar" and (native or not bar.measured):
                make_tabs(bar)
    body, footer = _divide(page, program, kit.is_general)
    width = round(program.look.get("width", 0))
    phone = kit.device == "phone" or (kit.is_general and _is_phone(width, body, footer))
    height = round(program.look.get("height", 0)) or (852 if phone else 800)
    width = width or (393 if phone else 1200)
    screen = Screen(stem, builder.name, phone, kit.is_general, width, height, builder.theme, body, footer)
    (flexbox if kit.is_general else arrange).arrange(screen)
    wire(screen)
    if native:
        adapt(screen)
    return screen


def _divide(page: View, program: Program, general: bool) -> tuple[View, View | None]:
    """The column that scrolls, and the tab bar under it. A lone column needs no other around it."""

    def take_footer(column: View) -> View | None:
        return column.children.pop() if column.children and column.children[-1].role == "tab-bar" else None

    body, footer, spacing = page, take_footer(page), dict(program.look)
    if [view.role for view in page.children] == ["column"]:
        lone, look = page.children[0], program.nodes[0].look
        if not (lone.component or lone.padding or (general and look)):
            body, spacing = replace(lone, width=None, margin=Edges(), place=None), {**look, **spacing}
            footer = footer or take_footer(body)
    sizes.space(body, spacing, PADDING)
    body.fills = True
    return body, footer


def _is_phone(width: int, body: View, footer: View | None) -> bool:
    if width:
        return width < _WIDEST_PHONE
    return bool(footer) and not any(view.role == "sidebar" for view in body.walk())


def _rank_headings(body: View) -> None:
    """The largest type is level 1. Without sizes the first heading is, and those in cards and lists rank low."""
    headings = [view for view in body.walk() if view.role == "heading"]
    ranks = sorted({view.size for view in headings if view.size}, reverse=True)
    for box in body.walk():
        if box.role in ("card", "list", "table", *_MENUS):
            for view in box.walk():
                view.level = 4 if box.role in _MENUS else 3
    if not ranks and (first := next((view for view in headings if view.level == 2), None)):
        first.level = 1
    for view in headings:
        if view.size:
            view.level = min(ranks.index(view.size) + 1, 6)


class _Builder:
    def __init__(self, program: Program, kit: Kit, name: str, components: Mapping[str, Component]) -> None:
        self.kit, self.name, self.components = kit, name, components
        self.theme = Theme.from_look(program.look)
        self.measured = program.look.get("measured", False)
        self.pictures = {
            src: Picture(f"{name}_image_{number}", png)
            for number, (src, png) in enumerate(program.assets.items(), 1)
        }
        self.counts: Counter[str] = Counter()
        self.controls: dict[str, View] = {}  # by their `id`
        self.labels: list[tuple[View, str]] = []  # with their `for`

    def view(self, node: Node, inherited: Look) -> View:
        element = self.kit.elements[node.kind]
        look = {**inherited, **node.look}
        view = View(element.role, level=element.level, span=element.span, measured=self.measured)
        view.component = self.components.get(node.kind)
        self._content(view, element, node)
        self._surface(view, element, node.look)
        if view.role in ("button", "tab") and (view.background or not view.measured):
            look["color"] = node.look.get("color", view.background and ink(view.background))
        elif view.background and is_dark(view.background) == is_dark(look.get("color", self.theme.color)):
            look["color"] = node.look.get("color", ink(view.background))
        sizes.measure(view, node.look, self.kit.is_general)
        if node.children is None:
            self._paint(view, look)
            return view
        handed_down = {key: look[key] for key in _INHERITED if key in look}
        if view.role in _MENUS and self.kit.is_general:
            handed_down.setdefault("underline", False)
        children = [self.view(child, handed_down) for child in node.children]
        is_inline = look.get("inline") and view.role == "row" and not (view.component or view.picture)
        if is_inline and _are_runs(children):
            view.role, view.children = "paragraph", children
            view.text = "".join(space + run.text for space, run in view.runs)
            self._paint(view, look)
        else:
            arrange.fill(view, children, look.get("align"))
        return view

    def tie_labels(self) -> None:
        """A `for` that names no control is left to the rule for neighbours, as a browser would leave it."""
        for text, name in self.labels:
            if name in self.controls:
                tie(text, self.controls[name])

    def _content(self, view: View, element: Element, node: Node) -> None:
        look = node.look
        view.on = look.get("on", element.selected)
        view.position = float(round(look.get("position", 0.5), 2))
        view.value, view.lines = look.get("value", ""), round(look.get("lines", 1))
        if view.role in ("icon", "tab", "button", "input", "select"):
            view.icon = icons.ICONS[look["icon"]] if "icon" in look else icons.of_element(element.icon)
        if "src" in look and (
            view.role == "image" or view.is_container or (view.role == "icon" and "icon" not in look)
        ):
            view.picture = self.pictures[look["src"]]
        if view.role == "icon":
            view.icon = view.icon or icons.UNKNOWN
        view.text = self._placeholder(element, view) if node.text is None else node.text
        if view.role == "input" and look.get("hint") and view.value:
            view.label, view.text, view.value = view.text, view.value, ""
        if view.role in TOGGLES and view.text:
            side = look.get("align", "end" if view.role == "switch" else "start")
            view.caption_first, view.align = side in ("end", "spread"), side if side == "spread" else "start"
        if "id" in look and view.role in (*FIELDS, *TOGGLES):
            self.controls.setdefault(look["id"], view)
        if "for" in look and view.role in TEXTS and view.text:
            self.labels.append((view, look["for"]))

    def _placeholder(self, element: Element, view: View) -> str:
        if not element.has_text:
            return ""
        if view.icon:
            return view.icon.title
        self.counts[view.role] += 1
        return f"{_PLACEHOLDERS.get(view.role, view.role.title())} {self.counts[view.role]}"

    def _surface(self, view: View, element: Element, look: Look) -> None:
        view.background, view.shadow = _color(look, "background"), look.get("shadow", False)
        if view.role in _OUTLINED:
            view.border = _color(look, "border")
        if view.is_container:
            view.rule = _color(look, "rule")
        if view.role == "divider":
            view.background = view.background or _color(look, "color")
        if view.role == "button":
            view.background = view.background or _color(look, "accent") or TONES.get(element.tone)
            if self.kit.is_general and view.border and not view.measured:  # an outlined button
                view.background = view.background or self.theme.background

    def _paint(self, view: View, look: Look) -> None:
        """Keep what differs from the theme."""
        theme = self.theme
        view.color, view.accent = _color(look, "color"), _color(look, "accent")
        view.accented = view.role == "link" or (view.role == "icon" and not self.kit.is_general)
        if view.role == "input" and look.get("hint"):
            view.hint_color, view.color = view.color, view.background and ink(view.background)
        if view.role in ("button", "tab"):
            view.color = view.color or (theme.color if view.measured else None)
        elif theme.given and view.color == (theme.accent if view.accented else theme.color):
            view.color = None
        if theme.given and view.accent == theme.accent:
            view.accent = None
        view.size, view.leading = (round(look.get(key, 0)) or None for key in ("size", "leading"))
        view.bold, view.font, view.underline = look.get("bold"), look.get("font"), look.get("underline")
        if view.measured and view.role == "heading":
            view.bold = bool(view.bold)
        if view.role != "link" or view.measured:
            view.underline = view.underline or (False if view.role == "link" else None)
        if view.role in (*TEXTS, "button", "input", "select") and look.get("align") != "spread":
            view.text_align = look.get("align")


def _color(look: Look, key: str) -> str | None:
    return (look.get(key) or "").lower() or None


def _are_runs(views: list[View]) -> bool:
    return bool(views) and all(view.role in ("text", "link") and not view.component for view in views)
