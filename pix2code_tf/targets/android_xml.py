"""An Android layout of framework widgets. Icons and shapes are inline, so it needs no library or theme."""

from pix2code_tf.targets.code import Code
from pix2code_tf.targets.source import (
    backslashed,
    block,
    custom_markup,
    entities,
    indent,
    pairs,
    plain,
    present,
)
from pix2code_tf.targets.theme import Theme
from pix2code_tf.targets.view import GAP, Screen, View

Attributes = dict[str, object]

_PROLOG = '<?xml version="1.0" encoding="utf-8"?>\n'
_WIDGETS = {
    "button": "Button",
    "icon": "ImageButton",
    "image": "ImageView",
    "divider": "View",
    "input": "EditText",
    "select": "Spinner",
    "slider": "SeekBar",
    "switch": "Switch",
    "checkbox": "CheckBox",
    "radio": "RadioButton",
    "tab": "Button",
}


def render(screen: Screen) -> Code:
    layout, theme = _Layout(screen), screen.theme
    size: Attributes = {"layout_width": "match_parent", "layout_height": "0dp", "layout_weight": 1}
    children = [_tag("ScrollView", size, layout.view(screen.body))]
    children += present(screen.footer and layout.view(screen.footer))
    root: Attributes = {
        "layout_width": "match_parent",
        "layout_height": "match_parent",
        "orientation": "vertical",
    }
    if theme.given:
        root |= {
            "theme": f"@android:style/Theme.Material{'' if theme.dark else '.Light'}",
            "background": theme.background,
        }
    namespaces = present(
        'xmlns:android="http://schemas.android.com/apk/res/android"',
        any("<aapt:attr" in child for child in children) and 'xmlns:aapt="http://schemas.android.com/aapt"',
    )
    declared = "\n    ".join(dict.fromkeys([*namespaces, *screen.imports]))
    source = _tag("LinearLayout", root, *children).replace("<LinearLayout", f"<LinearLayout {declared}", 1)
    main = f"res/layout/{screen.name}.xml"
    files = {main: f"{_PROLOG}{source}\n".encode()}
    files |= {f"res/drawable-nodpi/{picture.name}.png": picture.png for picture in screen.pictures}
    if selects := [view for view in screen.drawn() if view.role == "select"]:
        arrays = block("<resources>", map(layout.options, selects), "</resources>", 4)
        files[f"res/values/{screen.name}_arrays.xml"] = f"{_PROLOG}{arrays}\n".encode()
    return Code(main, files)


def _escape(text: str) -> str:
    """A leading @ or ? names a resource, even after spaces, and aapt2 loses all that follows a NUL."""
    escaped = backslashed(text.replace("\0", "\ufffd"), "'\"")
    if escaped.startswith(("@", "?")):
        return "\\" + escaped
    return f"\\u{ord(escaped[0]):04x}{escaped[1:]}" if escaped[:1].isspace() else escaped


def _tag(name: str, attributes: Attributes, *children: str) -> str:
    given = {key if key == "style" else f"android:{key}": value for key, value in attributes.items()}
    lines = pairs({key: plain(value) for key, value in given.items() if value not in (None, "")})
    opening = (
        "\n".join([f"<{name}", *(indent(line, 4) for line in lines)])
        if len(lines) > 1
        else f"<{name} {lines[0]}"
    )
    if not children:
        return f"{opening} />"
    return block(f"{opening}>\n", ["\n\n".join(children)], f"</{name}>", 4)


def _inline(attribute: str, drawable: str) -> str:
    return block(f'<aapt:attr name="android:{attribute}">', [drawable], "</aapt:attr>", 4)


def _dp(points: int | None) -> str | None:
    return f"{points}dp" if points else None


class _Layout:
    def __init__(self, screen: Screen) -> None:
        self.name, self.theme = screen.name, screen.theme

    def options(self, select: View) -> str:
        item = entities(_escape(select.value or select.text))
        return block(
            f'<string-array name="{self.array(select)}">', [f'<item>"{item}"</item>'], "</string-array>", 4
        )

    def array(self, select: View) -> str:
        return f"{self.name}__{select.id}"

    def view(self, view: View, parent: View | None = None) -> str:
        if view.component:
            children = "\n\n".join(self.view(child, view) for child in view.children)
            source = f"@drawable/{view.picture.name}" if view.picture else "@null"
            code = custom_markup(view, children, _escape, src=source)
            spaced = parent and (view.weight or view is not parent.children[0])
            return _tag("FrameLayout", _place(view, parent), code) if spaced else code
        if view.is_container:
            return self.container(view, parent)
        attributes, drawables = self.leaf(view, parent)
        background, shape = self.background(view)
        attributes = {"id": f"@+id/{view.id}"} | _place(view, parent) | attributes | background
        return _tag(_WIDGETS.get(view.role, "TextView"), attributes, *drawables, *shape)

    def container(self, view: View, parent: View | None) -> str:
        children = [self.view(child, view) for child in view.children]
        if view.slack:
            children.append(
                _tag("Space", {"layout_width": "0dp", "layout_height": "0dp", "layout_weight": view.slack})
            )
        if view.align == "spread" and not view.has_weights and children:
            space = _tag("Space", {"layout_width": "0dp", "layout_height": "0dp", "layout_weight": 1})
            children = [f"\n\n{space}\n\n".join(children)]
        if view.is_row:
            gravity = {"center": "center", "end": "end|center_vertical"}.get(view.align, "center_vertical")
        else:
            gravity = {"center": "center_horizontal", "end": "end"}.get(view.align, "")
        background, shape = self.background(view)
        attributes: Attributes = {
            "orientation": "horizontal" if view.is_row else "vertical",
            "gravity": None if view.is_grid else gravity,
            "padding": _dp(view.padding.top),
        }
        # A RadioGroup is a LinearLayout that keeps its direct children exclusive.
        is_group = len({child.variable for child in view.children if child.role == "radio"}) == 1
        name = (
            "RadioGroup" if is_group and sum(c.role == "radio" for c in view.children) > 1 else "LinearLayout"
        )
        if not view.overflows:
            return _tag(name, _place(view, parent) | attributes | background, *shape, *children)
        content = _tag(name, _place(View("slot"), None) | attributes, *children)
        return _tag("HorizontalScrollView", _place(view, parent) | background, *shape, content)

    def background(self, view: View) -> tuple[Attributes, list[str]]:
        """An attribute where that is enough, else an inline shape."""
        theme = self.theme
        usual = {"card": _surface(theme), "tab-bar": _surface(theme), "divider": "#33808080"}
        usual |= {"image": "" if view.picture else "#33808080", "button": theme.accent if theme.given else ""}
        color = view.background or view.paint.background or usual.get(view.role)
        radius = GAP if view.role == "card" and view.radius is None else view.radius
        if not (view.border or (color and radius)):
            return {"backgroundTint" if view.role == "button" else "background": color}, []
        parts = present(
            color and _tag("solid", {"color": color}),
            view.border and _tag("stroke", {"width": "1dp", "color": view.border}),
            radius and _tag("corners", {"radius": _dp(radius)}),
        )
        return {}, [_inline("background", block("<shape>", parts, "</shape>", 4))]

    def leaf(self, view: View, parent: View | None) -> tuple[Attributes, list[str]]:
        accent = view.accent or (self.theme.accent if self.theme.given else None)
        described: Attributes = {"contentDescription": _escape(view.label)}
        source = view.picture and f"@drawable/{view.picture.name}"
        match view.role:
            case "divider":
                return {}, []
            case "image":
                return {
                    "src": source,
                    "scaleType": "centerCrop",
                    "contentDescription": _escape(view.label) or "@null",
                }, []
            case "icon":
                look = {
                    "style": "?android:attr/borderlessButtonStyle",
                    "padding": "0dp",
                    "scaleType": "fitCenter",
                }
                drawables = [] if source else [_inline("src", _vector(view, view.color or accent))]
                return {**look, "src": source, **described}, drawables
            case "select":
                return {"entries": f"@array/{self.array(view)}", **described}, []
            case "slider":
                return {
                    "progress": round(view.position * 100),
                    "progressTint": accent,
                    "thumbTint": accent,
                } | described, []
        attributes = self.words(view, accent) | ({} if view.text or view.role == "input" else described)
        if not view.icon:
            return attributes, []
        side = "drawableTop" if parent and parent.role == "tab-bar" else "drawableStart"
        color = attributes["textColor"] or "?android:attr/textColorSecondary"
        return attributes, [_inline(side, _vector(view, str(color)))]

    def words(self, view: View, accent: str | None) -> Attributes:
        theme, is_heading = self.theme, view.role == "heading"
        highlighted = view.role == "link" or (view.role == "tab" and view.on)
        usual = {"button": theme.on_accent, "tab": theme.muted}.get(view.role, theme.color)
        color = usual if theme.given else None
        if highlighted:
            color = accent or "?android:attr/colorAccent"
        size = view.size or (12 if view.role == "tab" and view.icon else view.font_size)
        attributes: Attributes = {
            "text": _escape(view.value if view.role == "input" else view.text),
            "textColor": view.color or view.paint.color or color,
            "textSize": f"{size}sp",
            "textStyle": "bold" if view.bold or (is_heading and view.bold is None) else None,
        }
        match view.role:
            case "heading":
                attributes["accessibilityHeading"] = True
            case "text" if view.label_for and not view.label_for.component:
                attributes["labelFor"] = f"@+id/{view.label_for.id}"
            case "link":
                attributes |= {"clickable": True, "focusable": True}
            case "button":
                attributes["textAllCaps"] = False
            case "tab":
                attributes |= {"style": "?android:attr/borderlessButtonStyle", "textAllCaps": False}
            case "input":
                attributes |= {"hint": _escape(view.label), "inputType": "text"}
            case "switch":
                tint = accent if view.on else None  # a plain colour would tint the off state too
                attributes |= {
                    "checked": view.on,
                    "switchPadding": "8dp",
                    "thumbTint": tint,
                    "trackTint": tint,
                }
            case "checkbox" | "radio":
                attributes |= {"checked": view.on, "buttonTint": accent}
        return attributes


def _surface(theme: Theme) -> str:
    return theme.surface if theme.given else "#14808080"  # a translucent grey suits light and dark themes


def _place(view: View, parent: View | None) -> Attributes:
    spaced = parent and parent.role != "tab-bar" and view is not parent.children[0]
    fills = view.fills or (view.role == "tab-bar" and not parent)
    return {
        "layout_width": "0dp"
        if view.weight
        else "match_parent"
        if fills
        else _dp(view.width) or "wrap_content",
        "layout_height": _dp(view.height) or "wrap_content",
        "layout_weight": view.weight or None,
        "layout_marginStart" if parent and parent.is_row else "layout_marginTop": _dp(GAP)
        if spaced
        else None,
        "minWidth": _dp(view.min_width),
        "minHeight": _dp(view.min_height),
    }


def _vector(view: View, color: str | None) -> str:
    assert view.icon
    stroke: Attributes = {"strokeColor": color or "?android:attr/colorAccent", "strokeWidth": 1.8}
    path = _tag(
        "path", {"pathData": view.icon.outline, **stroke, "strokeLineCap": "round", "strokeLineJoin": "round"}
    )
    return _tag(
        "vector", {"width": "24dp", "height": "24dp", "viewportWidth": 24, "viewportHeight": 24}, path
    )
