"""An Xcode storyboard for iOS 15 or later: one view controller, of stack views under Auto Layout."""

import struct
from dataclasses import replace

from pix2code_tf.dsl import Box
from pix2code_tf.targets.asset_catalog import asset_catalog
from pix2code_tf.targets.code import Code
from pix2code_tf.targets.frames import frames
from pix2code_tf.targets.names import pascal
from pix2code_tf.targets.native import boxed, stack_up
from pix2code_tf.targets.source import custom_markup, present, template
from pix2code_tf.targets.storyboard_xml import (
    color_of,
    font_of,
    group,
    id_of,
    pin,
    placed,
    rect,
    runtime,
    size_pins,
    spacer,
    tag,
)
from pix2code_tf.targets.view import Edges, Screen, View

_BAR_HEIGHT = 49
_CANVAS_WIDTH = 440  # of the widest iPhone
_SIDES = {"start": "top", "center": "center", "end": "bottom"}  # Xcode's names, whatever a stack's axis
_TEXT_SIDES = {"center": "center", "end": "right"}
_CONTROL = {"opaque": "NO", "contentHorizontalAlignment": "center", "contentVerticalAlignment": "center"}
_MARKS = {"checkbox": ("square", "checkmark.square.fill"), "radio": ("circle", "circle.inset.filled")}


def render(screen: Screen) -> Code:
    screen = _for_stack_views(screen)
    scene, theme, footer = _Scene(screen), screen.theme, screen.footer
    body, bar = id_of(screen.body.id), footer and id_of(footer.id)
    scroll, content, safe = id_of("scroll"), id_of("content"), id_of("safe")
    scroll_view = tag(
        "scrollView",
        {
            "clipsSubviews": "YES",
            "multipleTouchEnabled": "YES",
            "contentMode": "scaleToFill",
            **placed("scroll"),
        },
        rect(Box(0, 0, screen.width, scene.fold)),
        group("subviews", [scene.view(screen.body)]),
        group(
            "constraints",
            [
                *(pin(body, edge, content) for edge in ("top", "leading", "trailing", "bottom")),
                pin(body, "width", id_of("frame")),
            ],
        ),
        tag("viewLayoutGuide", {"key": "contentLayoutGuide", "id": content}),
        tag("viewLayoutGuide", {"key": "frameLayoutGuide", "id": id_of("frame")}),
    )
    pins = [pin(scroll, edge, safe) for edge in ("top", "leading", "trailing")]
    if bar:
        pins += [pin(scroll, "bottom", bar, "top"), *(pin(bar, e, safe) for e in ("leading", "trailing"))]
    root = tag(
        "view",
        {"key": "view", "contentMode": "scaleToFill", "id": id_of("root")},
        rect(Box(0, 0, screen.width, screen.height)),
        tag("autoresizingMask", {"key": "autoresizingMask", "widthSizable": "YES", "heightSizable": "YES"}),
        group("subviews", present(scroll_view, footer and scene.view(footer))),
        tag("viewLayoutGuide", {"key": "safeArea", "id": safe}),
        color_of("backgroundColor", theme.background),
        color_of("tintColor", theme.accent if theme.given else None),
        group("constraints", [*pins, pin(bar or scroll, "bottom", safe)]),
        # UIUserInterfaceStyle: the colours above are fixed, so the controls must not follow the system.
        runtime({"overrideUserInterfaceStyle": 2 if theme.dark else 1}),
    )
    images = [
        {"name": name, "catalog": "system", "width": 128, "height": 128} for name in sorted(scene.symbols)
    ]
    for picture in screen.pictures:
        width, height = struct.unpack(">II", picture.png[16:24].ljust(8, b"\0"))
        images.append({"name": picture.name, "width": width, "height": height})
    resources = group("resources", [tag("image", image) for image in images])
    source = template(
        "storyboard.xml", screen=screen, name=pascal(screen.name), id=id_of, root=root, resources=resources
    )
    return Code(f"{screen.stem}.storyboard", {f"{screen.stem}.storyboard": source} | asset_catalog(screen))


def _for_stack_views(screen: Screen) -> Screen:
    """Only a stack view has margins, so one goes around each other view that needs room."""
    stack_up(screen)
    for parent in [view for view in screen.walk() if view.is_container]:
        for at, view in enumerate(parent.children):
            if parent.scrolls:
                view.width, view.weight = None, 1
            if view.padding and not view.is_container and view.role != "input":
                look = {"padding": view.padding, "background": view.background, "radius": view.radius}
                view = boxed(replace(view, padding=Edges()), "padding", **look)
            if view.margin:
                view = boxed(view, "margin", margin=Edges(), padding=view.margin)
            parent.children[at] = view
    return replace(screen, width=min(screen.width, _CANVAS_WIDTH)) if screen.general else screen


class _Scene:
    def __init__(self, screen: Screen) -> None:
        self.theme = screen.theme
        self.symbols: set[str] = set()  # a storyboard lists those that it uses
        self.fold = max(screen.height - _BAR_HEIGHT, 0) if screen.footer else screen.height
        self.frames = frames(screen.body, 0, 0, screen.width)
        if screen.footer:
            self.frames |= frames(replace(screen.footer, height=_BAR_HEIGHT), 0, self.fold, screen.width)

    def view(self, view: View) -> str:
        if view.component:
            children, source = (
                "\n".join(map(self.view, view.children)),
                view.picture.name if view.picture else "",
            )
            return custom_markup(view, children, str, id=id_of(view.id), src=source)
        if view.role == "spacer":
            return spacer(view.id)
        if view.is_plain_tab_bar:
            items = [
                tag(
                    "tabBarItem",
                    {"tag": tab.index, "title": tab.label, **self.image(tab), "id": id_of(tab.id)},
                )
                for tab in view.children
            ]
            return self.element("tabBar", view, {}, group("items", items))
        if view.is_container:
            return self.stack(view)
        return self.captioned_switch(view) if view.role == "switch" and view.text else self.leaf(view)

    def element(
        self, name: str, view: View, attributes: dict, *children: object, pins: list[str] | None = None
    ) -> str:
        """What every kind of view has: a frame, a background, constraints and corners."""
        usual = {
            "card": None if view.measured else self.theme.surface,
            "divider": self.theme.line,
            "image": None if view.picture else self.theme.line,
        }
        background = (
            None if view.role in ("button", "link", "select") else view.background or usual.get(view.role)
        )
        return tag(
            name,
            {"contentMode": "scaleToFill"} | attributes | placed(view.id),
            rect(self.frames[view.id]),
            *children,
            color_of("backgroundColor", background),
            group("constraints", [*size_pins(view), *(pins or [])]),
            runtime({"layer.cornerRadius": view.surface_radius}),
        )

    def stack(self, view: View) -> str:
        children, ids = list(map(self.view, view.children)), [id_of(child.id) for child in view.children]
        attributes: dict[str, object] = {"opaque": "NO"}
        if view.is_row:
            shares = [(id_of(child.id), child.weight) for child in view.children if child.weight]
            before, after = f"{view.id} before", f"{view.id} after"
            if view.slack or (not shares and not view.hugs and view.align in ("start", "center")):
                children.append(spacer(after))
                shares.append((id_of(after), view.slack or 1))
            if not view.has_weights and view.align in ("center", "end"):
                children.insert(0, spacer(before))
                shares.append((id_of(before), 1))
            pins = [
                pin(item, "width", shares[0][0], multiplier=f"{weight}:{shares[0][1]}")
                for item, weight in shares[1:]
            ]
            attributes["distribution"] = None if shares else "equalSpacing"
            attributes["alignment"] = None if view.is_grid else _SIDES.get(view.cross)
        else:
            attributes["axis"], pins = "vertical", []
            if not all(child.fills for child in view.children):
                attributes["alignment"] = _SIDES[view.align]
                filling = [item for item, child in zip(ids, view.children, strict=True) if child.fills]
                pins = [
                    pin(item, "width", id_of(view.id), constant=-view.padding.across or None)
                    for item in filling
                ]
        margins = {"key": "layoutMargins"} | view.padding._asdict()
        insets = view.padding and tag("edgeInsets", margins)
        return self.element(
            "stackView",
            view,
            attributes | {"spacing": view.gap or None},
            group("subviews", children),
            insets,
            pins=pins,
        )

    def captioned_switch(self, view: View) -> str:
        """UISwitch shows no title on iOS, so a label stands beside it."""
        look = {name: getattr(view, name) for name in ("text", "color", "size", "bold", "font")}
        label = View("text", id=f"{view.id} label", **look)
        switch = View("switch", id=f"{view.id} control", label=view.label, on=view.on, accent=view.accent)
        row = replace(
            view,
            role="row",
            children=[label, switch] if view.caption_first else [switch, label],
            align="spread",
            cross="center",
        )
        self.frames |= frames(row, *self.frames[view.id][:3])
        return self.stack(row)

    def image(self, view: View, symbol: str = "") -> dict[str, str]:
        if view.picture:
            return {"image": view.picture.name}
        if symbol := symbol or (view.icon.symbol if view.icon else ""):
            self.symbols.add(symbol)
            return {"image": symbol, "catalog": "system"}
        return {}

    def leaf(self, view: View) -> str:
        named = view.label and tag(
            "accessibility", {"key": "accessibilityConfiguration", "label": view.label}
        )
        ink = color_of("textColor", view.color or self.theme.color)
        match view.role:
            case "heading" | "text" | "paragraph":
                attributes = {"opaque": "NO", "userInteractionEnabled": "NO", "contentMode": "left"}
                text = {
                    "text": view.text,
                    "textAlignment": _TEXT_SIDES.get(view.text_align or "", "natural"),
                    "lineBreakMode": "wordWrap",
                    "numberOfLines": 0,
                    "baselineAdjustment": "alignBaselines",
                }
                traits = tag("accessibilityTraits", {"key": "traits", "staticText": "YES", "header": "YES"})
                header = view.role == "heading" and tag(
                    "accessibility", {"key": "accessibilityConfiguration"}, traits
                )
                return self.element("label", view, attributes | text, header, font_of(view), ink)
            case "image":
                attributes = {
                    "clipsSubviews": "YES",
                    "userInteractionEnabled": "NO",
                    "contentMode": "scaleAspectFill",
                }
                return self.element("imageView", view, attributes | self.image(view), named)
            case "divider":
                return self.element("view", view, {})
            case "input" if view.lines > 1:
                area = {"clipsSubviews": "YES", "multipleTouchEnabled": "YES", "text": view.value or None}
                least = (
                    view.min_height or round(view.lines * view.font_size * 1.2) + 16
                )  # it has no height of its own
                box = replace(view, min_height=least, background=view.background or self.theme.surface)
                keyboard = tag("textInputTraits", {"key": "textInputTraits"})
                return self.element("textView", box, area, named, font_of(view), ink, keyboard)
            case "input":
                content = {
                    "borderStyle": "roundedRect",
                    "minimumFontSize": 17,
                    "text": view.value or None,
                    "placeholder": view.text or None,
                }
                field = (
                    _CONTROL
                    | {"contentHorizontalAlignment": "left", "horizontalHuggingPriority": 249}
                    | content
                )
                keyboard = tag("textInputTraits", {"key": "textInputTraits"})
                return self.element("textField", view, field, named, font_of(view), ink, keyboard)
            case "slider":
                values = {
                    "horizontalHuggingPriority": 249,
                    "value": view.position,
                    "minValue": 0.0,
                    "maxValue": 1,
                }
                return self.element(
                    "slider", view, _CONTROL | values, named, color_of("minimumTrackTintColor", view.accent)
                )
            case "switch":
                state = {
                    "horizontalHuggingPriority": 750,
                    "verticalHuggingPriority": 750,
                    "on": "YES" if view.on else None,
                }
                tint = color_of(
                    "onTintColor", view.accent or (self.theme.accent if self.theme.given else None)
                )
                return self.element("switch", view, _CONTROL | state, named, tint)
            case _:
                return self.button(view, "" if view.text and view.role not in ("icon", "select") else named)

    def button(self, view: View, named: str) -> str:
        """iOS has no link, select, checkbox or radio button: each is a kind of UIButton."""
        attributes = _CONTROL | {"buttonType": "system", "lineBreakMode": "middleTruncation"}
        title = {"select": view.value or view.text, "icon": ""}.get(view.role, view.text) or None
        if view.role in _MARKS:
            off, on = (self.image(view, symbol) for symbol in _MARKS[view.role])
            ink = color_of("titleColor", view.color or self.theme.color)
            states = [
                tag("state", {"key": "normal", "title": title} | off, ink),
                tag("state", {"key": "selected"} | on),
            ]
            state = {"buttonType": None, "selected": "YES" if view.on else None}
            return self.element(
                "button",
                view,
                attributes | state,
                named,
                font_of(view),
                color_of("tintColor", view.accent),
                *states,
            )
        if view.role == "icon":
            state = {"buttonType": None if view.picture else "system"}
            normal = tag("state", {"key": "normal"} | self.image(view))
            tint = view.color or (None if view.accented else self.theme.color)
            return self.element(
                "button", view, attributes | state, named, color_of("tintColor", tint), normal
            )
        fill = view.background or view.paint.background
        is_current = view.role == "tab" and view.on and not view.paint.color
        is_filled = (view.role == "button" and not view.is_clear) or fill or is_current
        configuration = tag(
            "buttonConfiguration",
            {
                "key": "configuration",
                "style": "filled" if is_filled else "plain",
                **self.image(view),
                "title": title,
            },
            (view.size or view.bold or view.font) and font_of(view, "titleFontDescription"),
            color_of("baseForegroundColor", view.color or view.paint.color),
            color_of("baseBackgroundColor", fill),
        )
        menu = ""
        if view.role == "select":
            attributes |= {"showsMenuAsPrimaryAction": "YES", "changesSelectionAsPrimaryAction": "YES"}
            option = tag("command", {"title": title or "", "id": id_of(f"{view.id} option")})
            menu = tag("menu", {"key": "menu", "id": id_of(f"{view.id} menu")}, group("children", [option]))
        return self.element("button", view, attributes, named, menu, configuration)
