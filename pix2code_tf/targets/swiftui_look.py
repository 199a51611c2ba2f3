"""Swift's literals and blocks, and a view's look as SwiftUI modifiers."""

from dataclasses import replace

from pix2code_tf.targets.source import backslashed, block, indent, present
from pix2code_tf.targets.theme import channels
from pix2code_tf.targets.view import Edges, Screen, View

EDGES = {"start": "leading", "spread": "leading", "center": "center", "end": "trailing"}
_DESIGNS = {"serif": "serif", "mono": "monospaced"}


def quote(text: str) -> str:
    return '"' + backslashed(text, '"', "\\u{{{:x}}}") + '"'


def title_of(text: str) -> str:
    """A bare literal is a LocalizedStringKey, in which Markdown, links and % have a meaning."""
    is_plain = all(c.isalnum() or c in " ,!?'-/" for c in text.removesuffix(".").replace(". ", ""))
    return quote(text) if is_plain else f"String({quote(text)})"


def text_of(text: str) -> str:
    return f"Text({quote(text)})" if title_of(text) == quote(text) else f"Text(verbatim: {quote(text)})"


def color_of(color: str) -> str:
    red, green, blue = (round(channel / 255, 3) for channel in channels(color))
    return {"#ffffff": "Color.white", "#000000": "Color.black"}.get(
        color, f"Color(red: {red:g}, green: {green:g}, blue: {blue:g})"
    )


def braced(head: str, *lines: str) -> str:
    return block(f"{head} {{", lines, "}", 4) if lines else f"{head} {{}}"


def chain(view: str, *modifiers: object) -> str:
    """Modifiers line up with a closing brace, and are indented under a view of one line."""
    last = view.rpartition("\n")[2]
    depth = 0 if "\n" in view and not last.startswith(" ") else 4
    return "\n".join([view, *(indent(modifier, depth) for modifier in present(*modifiers))])


def type_of(view: View) -> list[str]:
    spacing = (view.leading or 0) - round(view.font_size * 1.2)
    return present(
        view.size and view.role != "icon" and f".font(.system(size: {view.size}))",
        view.font and f".fontDesign(.{_DESIGNS[view.font]})",
        view.is_bold and ".bold()",
        view.underline and ".underline()",
        spacing > 0 and f".lineSpacing({spacing})",
        view.text_align and f".multilineTextAlignment(.{EDGES[view.text_align]})",
        view.color and f".foregroundStyle({color_of(view.color)})",
    )


def padding_of(edges: Edges) -> list[str]:
    if edges.is_even:
        return present(edges and f".padding({edges.top})")
    sides = dict(zip(("top", "trailing", "bottom", "leading"), edges, strict=True))
    for both, one, other in (("horizontal", "leading", "trailing"), ("vertical", "top", "bottom")):
        if sides[one] == sides[other]:
            sides[both] = sides.pop(one)
            del sides[other]
    return [f".padding(.{side}, {points})" for side, points in sides.items() if points]


def frames_of(view: View, screen: Screen, row: View | None) -> list[str]:
    widest: int | str | None = None
    if (view.weight or view.fills) and view.role not in ("slider", "input", "divider"):
        widest = ".infinity"
    # Stacks have no weights, but they share out by maximum.
    if row and view.span and (row.slack or len({child.span for child in row.children}) > 1):
        widest = screen.width * view.span // 12
    elif view.share:
        widest = max(round(screen.width * view.share), 1)
    is_preferred = screen.general and not (view.is_rigid or (row and row.scrolls))
    width, widest = (None, view.width or widest) if is_preferred else (view.width, widest)
    least_height = max(view.min_height or 0, view.leading or 0) if view.text else view.min_height
    edge = "center" if view.role in ("tab", "icon") else EDGES[view.text_align or view.align]
    if (
        view.is_container
        and (view.min_height or view.place == "stretch")
        and (not view.is_row or view.cross == "start")
    ):
        edge = "top" if edge == "center" else f"top{edge.title()}"
    is_placed = widest or (screen.general and (view.min_width or edge.startswith("top")))
    bounds = present(
        f"minWidth: {view.min_width}" if view.min_width else widest and view.picture and "minWidth: 0",
        widest and f"maxWidth: {max(widest, view.min_width or 0) if isinstance(widest, int) else widest}",
        least_height and f"minHeight: {least_height}",
        view.place == "stretch" and "maxHeight: .infinity",
        is_placed and edge != "center" and f"alignment: .{edge}",
    )
    size = present(width and f"width: {width}", view.height and f"height: {view.height}")
    return [f".frame({', '.join(arguments)})" for arguments in (size, bounds) if arguments]


def run_type(run: View, paragraph: View) -> list[str]:
    """Only modifiers that keep a Text a Text, so that runs can be added together."""
    own = replace(run, leading=None, text_align=None, size=None if run.size == paragraph.size else run.size)
    return type_of(replace(own, color=None) if run.color == paragraph.color else own)
