"""An Xcode storyboard for iOS 15 or later: one view controller, of stack views under Auto Layout."""

import hashlib
import struct
from dataclasses import replace

from pix2code_tf.dsl import Box
from pix2code_tf.targets.asset_catalog import asset_catalog
from pix2code_tf.targets.code import Code
from pix2code_tf.targets.frames import frames
from pix2code_tf.targets.names import pascal
from pix2code_tf.targets.source import block, custom_markup, pairs, present, template
from pix2code_tf.targets.theme import channels
from pix2code_tf.targets.view import GAP, Screen, View

_BAR_HEIGHT = 49
_CONTROL = {"opaque": "NO", "contentHorizontalAlignment": "center", "contentVerticalAlignment": "center"}
_MARKS = {"checkbox": ("square", "checkmark.square.fill"), "radio": ("circle", "circle.inset.filled")}


def render(screen: Screen) -> Code:
    scene, theme, footer = _Scene(screen), screen.theme, screen.footer
    body, bar = _id(screen.body.id), footer and _id(footer.id)
    scroll, content, safe = _id("scroll"), _id("content"), _id("safe")
    scroll_view = _tag(
        "scrollView",
        {
            "clipsSubviews": "YES",
            "multipleTouchEnabled": "YES",
            "contentMode": "scaleToFill",
            **_placed("scroll"),
        },
        _rect(Box(0, 0, screen.width, scene.fold)),
        _group("subviews", [scene.view(screen.body)]),
        _group(
            "constraints",
            [
                *(_pin(body, edge, content) for edge in ("top", "leading", "trailing", "bottom")),
                _pin(body, "width", _id("frame")),
            ],
        ),
        _tag("viewLayoutGuide", {"key": "contentLayoutGuide", "id": content}),
        _tag("viewLayoutGuide", {"key": "frameLayoutGuide", "id": _id("frame")}),
    )
    pins = [_pin(scroll, edge, safe) for edge in ("top", "leading", "trailing")]
    if bar:
        pins += [_pin(scroll, "bottom", bar, "top"), *(_pin(bar, e, safe) for e in ("leading", "trailing"))]
    root = _tag(
        "view",
        {"key": "view", "contentMode": "scaleToFill", "id": _id("root")},
        _rect(Box(0, 0, screen.width, screen.height)),
        _tag("autoresizingMask", {"key": "autoresizingMask", "widthSizable": "YES", "heightSizable": "YES"}),
        _group("subviews", present(scroll_view, footer and scene.view(footer))),
        _tag("viewLayoutGuide", {"key": "safeArea", "id": safe}),
        _color("backgroundColor", theme.background),
        _color("tintColor", theme.accent if theme.given else None),
        _group("constraints", [*pins, _pin(bar or scroll, "bottom", safe)]),
        # UIUserInterfaceStyle: the colours above are fixed, so the controls must not follow the system.
        _runtime({"overrideUserInterfaceStyle": 2 if theme.dark else 1}),
    )
    images = [
        {"name": name, "catalog": "system", "width": 128, "height": 128} for name in sorted(scene.symbols)
    ]
    for picture in screen.pictures:
        width, height = struct.unpack(">II", picture.png[16:24].ljust(8, b"\0"))
        images.append({"name": picture.name, "width": width, "height": height})
    resources = _group("resources", [_tag("image", image) for image in images])
    source = template(
        "storyboard.xml", screen=screen, name=pascal(screen.name), id=_id, root=root, resources=resources
    )
    return Code(f"{screen.stem}.storyboard", {f"{screen.stem}.storyboard": source} | asset_catalog(screen))


def _id(name: str) -> str:
    """In Xcode's form, and the same each time, so that a regenerated file has a small diff."""
    number = int.from_bytes(hashlib.sha256(name.encode()).digest())
    alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
    letters = "".join(alphabet[number // 62**place % 62] for place in range(8))
    return f"{letters[:3]}-{letters[3:5]}-{letters[5:]}"


def _tag(name: str, attributes: dict, *children: object) -> str:
    opening = " ".join([name, *pairs(attributes)])
    return block(f"<{opening}>", present(*children), f"</{name}>", 4) if any(children) else f"<{opening}/>"


def _group(name: str, items: list[str]) -> str:
    return _tag(name, {}, *items) if items else ""


def _placed(name: str) -> dict[str, str]:
    return {"translatesAutoresizingMaskIntoConstraints": "NO", "id": _id(name)}


def _rect(box: Box) -> str:
    return _tag("rect", {"key": "frame", "x": box.x, "y": box.y, "width": box.w, "height": box.h})


def _color(key: str, color: str | None) -> str:
    if not color:
        return ""
    red, green, blue = (round(channel / 255, 4) for channel in channels(color))
    space = {"alpha": 1, "colorSpace": "custom", "customColorSpace": "sRGB"}
    return _tag("color", {"key": key, "red": red, "green": green, "blue": blue} | space)


def _font(view: View, key: str = "fontDescription") -> str:
    is_bold = view.bold or (view.role == "heading" and view.bold is None)
    return _tag(
        "fontDescription",
        {"key": key, "type": "boldSystem" if is_bold else "system", "pointSize": view.font_size},
    )


def _runtime(numbers: dict[str, int | None]) -> str:
    attributes = [
        _tag(
            "userDefinedRuntimeAttribute",
            {"type": "number", "keyPath": path},
            _tag("integer", {"key": "value", "value": number}),
        )
        for path, number in numbers.items()
        if number
    ]
    return _group("userDefinedRuntimeAttributes", attributes)


def _pin(first: str, attribute: str, second: str, other: str = "", **more: object) -> str:
    items = {
        "firstItem": first,
        "firstAttribute": attribute,
        "secondItem": second,
        "secondAttribute": other or attribute,
    }
    return _tag("constraint", items | more | {"id": _id(f"{first} {attribute} {second}")})


def _sizes(view: View) -> list[str]:
    sizes = []
    for side, exact, least in (
        ("width", view.width, view.min_width),
        ("height", view.height, view.min_height),
    ):
        if exact or least:
            size = {"relation": None if exact else "greaterThanOrEqual", "constant": exact or least}
            # Below required, so that a narrower screen squeezes it and reports no conflict.
            rest = {"priority": 999 if side == "width" else None, "id": _id(f"{view.id} {side}")}
            sizes.append(_tag("constraint", {"firstAttribute": side} | size | rest))
    return sizes


def _spacer(name: str) -> str:
    return _tag(
        "view",
        {"contentMode": "scaleToFill", "horizontalHuggingPriority": 1, **_placed(name)},
        _rect(Box(0, 0, 0, 0)),
    )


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
            return custom_markup(view, children, str, id=_id(view.id), src=source)
        if view.is_plain_tab_bar:
            items = [
                _tag(
                    "tabBarItem", {"tag": tab.index, "title": tab.label, **self.image(tab), "id": _id(tab.id)}
                )
                for tab in view.children
            ]
            return self.element("tabBar", view, {}, _group("items", items))
        if view.is_container:
            return self.stack(view)
        return self.captioned_switch(view) if view.role == "switch" and view.text else self.leaf(view)

    def element(
        self, name: str, view: View, attributes: dict, *children: object, pins: list[str] | None = None
    ) -> str:
        """What every kind of view has: a frame, a background, constraints and corners."""
        usual = {
            "card": self.theme.surface,
            "divider": self.theme.line,
            "image": None if view.picture else self.theme.line,
        }
        background = (
            None if view.role in ("button", "link", "select") else view.background or usual.get(view.role)
        )
        radius = GAP if view.role == "card" and view.radius is None else view.radius
        return _tag(
            name,
            {"contentMode": "scaleToFill"} | attributes | _placed(view.id),
            _rect(self.frames[view.id]),
            *children,
            _color("backgroundColor", background),
            _group("constraints", [*_sizes(view), *(pins or [])]),
            _runtime({"layer.cornerRadius": radius}),
        )

    def stack(self, view: View) -> str:
        children, ids = list(map(self.view, view.children)), [_id(child.id) for child in view.children]
        attributes: dict[str, object] = {"opaque": "NO"}
        if view.is_row:
            shares = [(_id(child.id), child.weight) for child in view.children if child.weight]
            before, after = f"{view.id} before", f"{view.id} after"
            if view.slack or (not shares and view.align in ("start", "center")):
                children.append(_spacer(after))
                shares.append((_id(after), view.slack or 1))
            if not view.has_weights and view.align in ("center", "end"):
                children.insert(0, _spacer(before))
                shares.append((_id(before), 1))
            pins = [
                _pin(item, "width", shares[0][0], multiplier=f"{weight}:{shares[0][1]}")
                for item, weight in shares[1:]
            ]
            attributes["distribution"] = None if shares else "equalSpacing"
            attributes["alignment"] = None if view.is_grid else "center"
        else:
            attributes["axis"], pins = "vertical", []
            if not all(child.fills for child in view.children):
                attributes["alignment"] = {"start": "top", "end": "bottom"}.get(
                    view.align, "center"
                )  # Xcode's names
                filling = [item for item, child in zip(ids, view.children, strict=True) if child.fills]
                pins = [
                    _pin(item, "width", _id(view.id), constant=-2 * view.padding.top or None)
                    for item in filling
                ]
        margins = {"key": "layoutMargins"} | dict.fromkeys(
            ("top", "left", "bottom", "right"), view.padding.top
        )
        insets = view.padding.top and _tag("edgeInsets", margins)
        return self.element(
            "stackView", view, attributes | {"spacing": GAP}, _group("subviews", children), insets, pins=pins
        )

    def captioned_switch(self, view: View) -> str:
        """UISwitch shows no title on iOS, so a label stands beside it."""
        label = View(
            "text", id=f"{view.id} label", text=view.text, color=view.color, size=view.size, bold=view.bold
        )
        switch = View("switch", id=f"{view.id} control", label=view.label, on=view.on, accent=view.accent)
        row = replace(
            view,
            role="row",
            children=[label, switch] if view.caption_first else [switch, label],
            align="spread",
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
        named = view.label and _tag(
            "accessibility", {"key": "accessibilityConfiguration", "label": view.label}
        )
        ink = _color("textColor", view.color or self.theme.color)
        match view.role:
            case "heading" | "text" | "paragraph":
                attributes = {"opaque": "NO", "userInteractionEnabled": "NO", "contentMode": "left"}
                text = {
                    "text": view.text,
                    "textAlignment": "natural",
                    "lineBreakMode": "wordWrap",
                    "numberOfLines": 0,
                    "baselineAdjustment": "alignBaselines",
                }
                traits = _tag("accessibilityTraits", {"key": "traits", "staticText": "YES", "header": "YES"})
                header = view.role == "heading" and _tag(
                    "accessibility", {"key": "accessibilityConfiguration"}, traits
                )
                return self.element("label", view, attributes | text, header, _font(view), ink)
            case "image":
                attributes = {
                    "clipsSubviews": "YES",
                    "userInteractionEnabled": "NO",
                    "contentMode": "scaleAspectFill",
                }
                return self.element("imageView", view, attributes | self.image(view), named)
            case "divider":
                return self.element("view", view, {})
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
                keyboard = _tag("textInputTraits", {"key": "textInputTraits"})
                return self.element("textField", view, field, named, _font(view), ink, keyboard)
            case "slider":
                values = {
                    "horizontalHuggingPriority": 249,
                    "value": view.position,
                    "minValue": 0.0,
                    "maxValue": 1,
                }
                return self.element(
                    "slider", view, _CONTROL | values, named, _color("minimumTrackTintColor", view.accent)
                )
            case "switch":
                state = {
                    "horizontalHuggingPriority": 750,
                    "verticalHuggingPriority": 750,
                    "on": "YES" if view.on else None,
                }
                tint = _color("onTintColor", view.accent or (self.theme.accent if self.theme.given else None))
                return self.element("switch", view, _CONTROL | state, named, tint)
            case _:
                return self.button(view, "" if view.text and view.role not in ("icon", "select") else named)

    def button(self, view: View, named: str) -> str:
        """iOS has no link, select, checkbox or radio button: each is a kind of UIButton."""
        attributes = _CONTROL | {"buttonType": "system", "lineBreakMode": "middleTruncation"}
        title = {"select": view.value or view.text, "icon": ""}.get(view.role, view.text) or None
        if view.role in _MARKS:
            off, on = (self.image(view, symbol) for symbol in _MARKS[view.role])
            ink = _color("titleColor", view.color or self.theme.color)
            states = [
                _tag("state", {"key": "normal", "title": title} | off, ink),
                _tag("state", {"key": "selected"} | on),
            ]
            state = {"buttonType": None, "selected": "YES" if view.on else None}
            return self.element(
                "button",
                view,
                attributes | state,
                named,
                _font(view),
                _color("tintColor", view.accent),
                *states,
            )
        if view.role == "icon":
            state = {"buttonType": None if view.picture else "system"}
            normal = _tag("state", {"key": "normal"} | self.image(view))
            return self.element(
                "button", view, attributes | state, named, _color("tintColor", view.color), normal
            )
        fill = view.background or view.paint.background
        is_filled = view.role == "button" or fill or (view.role == "tab" and view.on and not view.paint.color)
        configuration = _tag(
            "buttonConfiguration",
            {
                "key": "configuration",
                "style": "filled" if is_filled else "plain",
                **self.image(view),
                "title": title,
            },
            (view.size or view.bold) and _font(view, "titleFontDescription"),
            _color("baseForegroundColor", view.color or view.paint.color),
            _color("baseBackgroundColor", fill),
        )
        menu = ""
        if view.role == "select":
            attributes |= {"showsMenuAsPrimaryAction": "YES", "changesSelectionAsPrimaryAction": "YES"}
            option = _tag("command", {"title": title or "", "id": _id(f"{view.id} option")})
            menu = _tag("menu", {"key": "menu", "id": _id(f"{view.id} menu")}, _group("children", [option]))
        return self.element("button", view, attributes, named, menu, configuration)
