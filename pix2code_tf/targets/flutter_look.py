"""Dart's calls and literals, and a view's look as Flutter boxes, shapes and text styles."""

from pix2code_tf.targets.source import backslashed, block, listed, present
from pix2code_tf.targets.view import GAP, Edges, View

_FAMILIES = {"serif": "'serif'", "mono": "'monospace'"}


def quote(text: str) -> str:
    return "'" + backslashed(text, "'$") + "'"


def color_of(color: str | None) -> str | None:
    return color and f"const Color(0xFF{color[1:].upper()})"


def call(name: str, /, *positional: str, **named: object) -> str:
    arguments = [*positional, *(f"{key}: {value}" for key, value in named.items() if value)]
    return listed(f"{name}(", arguments, ")", 2)


def list_of(items: list[str]) -> str:
    return block("[", [f"{item}," for item in items], "]", 2) if items else "const []"


def insets(edges: Edges) -> str:
    if edges.is_even:
        return f"const EdgeInsets.all({edges.top})"
    if edges.left == edges.right and edges.top == edges.bottom:
        return call("const EdgeInsets.symmetric", horizontal=edges.left, vertical=edges.top)
    return call(
        "const EdgeInsets.only", left=edges.left, top=edges.top, right=edges.right, bottom=edges.bottom
    )


def in_box(view: View, code: str) -> str:
    """`code` with the size, padding and background that its own widget does not take."""
    painted = view.role in ("button", "tab", "card", "divider", "input") or view.is_plain_tab_bar
    background = None if painted else color_of(view.background)
    border = not painted and view.border and call("Border.all", color=color_of(view.border))
    padding = view.padding and view.role not in ("card", "input") and insets(view.padding)
    image = view.is_container and view.picture and f"AssetImage({asset_of(view)})"
    shadow = view.shadow and not painted and "kElevationToShadow[1]"
    width: int | str | None = None if view.role in ("image", "icon") else view.width
    shows_width = background or border or image or view.text_align or view.wraps or view.role == "button"
    if view.fills and (shows_width or (view.is_container and not view.is_row)):
        width = "double.infinity"
    least = (view.min_width or view.min_height) and call(
        "const BoxConstraints", minWidth=view.min_width, minHeight=view.min_height
    )
    if background or border or image or shadow or least or (width and padding):
        decoration = (border or image or shadow or (background and view.radius)) and call(
            "BoxDecoration",
            color=background,
            image=image and call("const DecorationImage", image=image, fit="BoxFit.cover"),
            border=border,
            borderRadius=radius_of(view),
            boxShadow=shadow,
        )
        color = not decoration and background
        return call(
            "Container",
            width=width,
            constraints=least,
            padding=padding,
            color=color,
            decoration=decoration,
            child=code,
        )
    if padding:
        return call("Padding", padding=padding, child=code)
    return call("SizedBox", width=width, child=code) if width else code


def asset_of(view: View) -> str:
    return quote(f"assets/{view.picture.name}.png" if view.picture else "")


def radius_of(view: View) -> str:
    return "" if view.radius is None else f"BorderRadius.circular({view.radius})"


def shape_of(view: View) -> str:
    side = view.role == "card" and side_of(view)  # a card has no `side` of its own
    radius = radius_of(view) or (side and f"BorderRadius.circular({GAP})")
    return call("RoundedRectangleBorder", side=side, borderRadius=radius) if radius else ""


def side_of(view: View) -> str | None:
    return view.border and f"const BorderSide(color: Color(0xFF{view.border[1:].upper()}))"


def style_of(view: View) -> str:
    is_heading = view.role == "heading"
    style = call(
        "const TextStyle",
        color=(color_of(view.color) or "").removeprefix("const "),
        fontSize=(view.size or is_heading) and view.font_size,
        fontWeight=view.is_bold and "FontWeight.bold",
        fontFamily=view.font and _FAMILIES[view.font],
        height=round(view.leading / view.font_size, 2) if view.leading else view.measured and 1.2,
        decoration=view.underline and "TextDecoration.underline",
    )
    return "" if style.endswith("()") else style


def text_of(view: View) -> str:
    look = {"textAlign": view.text_align and f"TextAlign.{view.text_align}", "style": _inner_style(view)}
    if not view.children:
        return call("const Text", quote(view.text), **look)
    spans = []
    for space, run in view.runs:
        own = _inner_style(run) != look["style"] and _inner_style(run)
        spans += present(own and space and "TextSpan(text: ' ')")
        spans.append(call("TextSpan", text=quote(run.text if own else space + run.text), style=own))
    return call("const Text.rich", call("TextSpan", children=list_of(spans)), **look)


def _inner_style(view: View) -> str:
    return style_of(view).removeprefix("const ")
