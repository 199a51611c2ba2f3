"""An Android layout of framework widgets. Icons and shapes are inline, so it needs no library or theme."""

from pix2code_tf.targets.code import Code
from pix2code_tf.targets.native import stack_up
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
from pix2code_tf.targets.view import Edges, Screen, View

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
_ACROSS = {"start": "start", "center": "center_horizontal", "end": "end"}
_CROSS = {"center": "center_vertical", "end": "bottom"}
_FAMILIES = {"serif": "serif", "mono": "monospace"}


def render(screen: Screen) -> Code:
    stack_up(screen)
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
            spaced = parent and (view.weight or view.margin or view is not parent.children[0])
            return _tag("FrameLayout", _place(view, parent), code) if spaced else code
        if view.role == "spacer":
            return _space(view.weight)
        if view.is_container:
            return self.container(view, parent)
        attributes, drawables = self.leaf(view, parent)
        background, shape = self.background(view)
        attributes = (
            {"id": None if view.role == "divider" else f"@+id/{view.id}"}
            | _place(view, parent)
            | _padding(view.padding)
            | attributes
            | background
        )
        return _tag(_WIDGETS.get(view.role, "TextView"), attributes, *drawables, *shape)

    def container(self, view: View, parent: View | None) -> str:
        children = [self.view(child, view) for child in view.children]
        if view.slack:
            children.append(_space(view.slack))
        if view.align == "spread" and not view.has_weights and children:
            children = [f"\n\n{_space(1)}\n\n".join(children)]
        across = view.align in ("center", "end") and _ACROSS[view.align]
        gravity = "|".join(present(across, view.is_row and _CROSS.get(view.cross)))
        background, shape = self.background(view)
        attributes: Attributes = {
            "orientation": "horizontal" if view.is_row else "vertical",
            "gravity": None if view.is_grid else gravity,
            **_padding(view.padding),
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
        usual = {"divider": "#33808080", "image": "" if view.picture else "#33808080"}
        usual["button"] = theme.accent if theme.given else ""
        if view.measured:
            usual |= dict.fromkeys(("button", "input"), "@android:color/transparent")
        color = (
            view.background
            or view.paint.background
            or (_surface(theme) if view.has_surface else usual.get(view.role))
        )
        radius, raised = view.surface_radius, {"elevation": "2dp"} if view.shadow else {}
        if view.is_container and view.picture:
            return {"background": f"@drawable/{view.picture.name}"}, []
        if not (view.border or (color and radius)):
            is_tinted = view.role == "button" and not view.measured
            return {"backgroundTint" if is_tinted else "background": color, **raised}, []
        parts = present(
            color and _tag("solid", {"color": color}),
            view.border and _tag("stroke", {"width": "1dp", "color": view.border}),
            radius and _tag("corners", {"radius": _dp(radius)}),
        )
        return {**raised}, [_inline("background", block("<shape>", parts, "</shape>", 4))]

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
                    "padding": f"{((view.height or 0) - view.glyph[1]) // 2}dp",
                    "scaleType": "fitCenter",
                }
                usual = accent or "?android:attr/colorAccent"
                if not view.accented:
                    usual = self.theme.color if self.theme.given else "?android:attr/colorForeground"
                drawables = [] if source else [_inline("src", _vector(view, view.color or usual))]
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
        gap = {"drawablePadding": _dp(view.gap)} if side == "drawableStart" else {}
        return attributes | gap, [_inline(side, _vector(view, str(color)))]

    def words(self, view: View, accent: str | None) -> Attributes:
        theme = self.theme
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
            "textStyle": "bold" if view.is_bold else None,
            "fontFamily": view.font and _FAMILIES[view.font],
            "lineHeight": view.leading and f"{view.leading}sp",
            "gravity": view.text_align and f"{_ACROSS[view.text_align]}|center_vertical",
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
                hint = {"hint": _escape(view.text or view.label), "textColorHint": view.hint_color}
                attributes |= hint | {"inputType": "text"}
                if view.lines > 1:
                    attributes |= {"inputType": "textMultiLine", "minLines": view.lines, "gravity": "top"}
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


def _space(weight: int) -> str:
    return _tag("Space", {"layout_width": "0dp", "layout_height": "0dp", "layout_weight": weight})


def _padding(edges: Edges) -> Attributes:
    if edges.is_even:
        return {"padding": _dp(edges.top)}
    return {
        f"padding{side}": _dp(points)
        for side, points in zip(("Top", "End", "Bottom", "Start"), edges, strict=True)
    }


def _place(view: View, parent: View | None) -> Attributes:
    gap = parent.gap if parent and view is not parent.children[0] else 0
    in_row = bool(parent and parent.is_row)
    fills = view.fills or (view.role == "tab-bar" and not parent)
    width = "match_parent" if fills else _dp(view.width) or "wrap_content"
    is_stretched = in_row and view.place == "stretch"
    return {
        "layout_width": "0dp" if view.weight else width,
        "layout_height": "match_parent" if is_stretched else _dp(view.height) or "wrap_content",
        "layout_weight": view.weight or None,
        "layout_marginStart": _dp(view.margin.left + gap * in_row),
        "layout_marginTop": _dp(view.margin.top + gap * (not in_row)),
        "minWidth": _dp(view.min_width),
        "minHeight": _dp(view.min_height),
    }


def _vector(view: View, color: str) -> str:
    """A Material icon, under its name there."""
    assert view.icon
    square: Attributes = {"width": "24dp", "height": "24dp", "viewportWidth": 24, "viewportHeight": 24}
    named = {"name": view.icon.material, **square, "autoMirrored": view.icon.mirrored or None}
    return _tag("vector", named, _tag("path", {"pathData": view.icon.solid, "fillColor": color}))
