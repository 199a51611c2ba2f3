"""What HTML and React share: the element that stands for each view, and lengths that follow the window."""

from dataclasses import replace

from pix2code_tf.targets.flexbox import WIDE_SPACE
from pix2code_tf.targets.view import GAP, PADDING, TEXTS, Edges, Screen, View

FONTS = {
    "serif": 'Georgia, "Times New Roman", serif',
    "mono": 'ui-monospace, Menlo, "Liberation Mono", monospace',
}
SANS = '-apple-system, "Segoe UI", Roboto, Arial, sans-serif'
SHADOW = "0 1px 4px #0003"

_TYPE = ("size", "bold", "font")
_TAGS = {"nav-bar": "nav", "tab-bar": "nav", "card": "section", "sidebar": "aside", "list": "ul"}


def container_tag(view: View) -> str:
    return _TAGS.get(view.role, "div")


def text_tag(view: View, general: bool) -> str:
    if view.role == "heading":
        return f"h{view.level}"
    if view.label_for and not view.label_for.component:
        return "label"
    return "p" if view.role == "paragraph" or (general and view.fills) else "span"


def as_item(view: View, parent: View) -> View:
    """A view that can itself be an item of a list or a cell of a table: this one, or a column around it."""
    is_text = view.role in TEXTS and text_tag(view, False) in ("p", "span") and view.role != "link"
    if (is_text or view.role in ("row", "column")) and not view.component:
        return view
    align = "start" if parent.is_row else parent.align
    return View(
        "column", [view], align=align, fills=True, gap=0 if view.measured else GAP, measured=view.measured
    )


def table_parts(table: View) -> list[tuple[str, str, list[View]]]:
    """Each part of a table that has rows: its tag, that of its cells, and the rows."""
    head = int(table.has_header)
    parts = [("thead", "th", table.children[:head]), ("tbody", "td", table.children[head:])]
    return [part for part in parts if part[2]]


def tracks(table: View) -> str:
    """Its value of `grid-template-columns`."""
    return " ".join(f"minmax(0,{t.width}px)" if t.width else f"minmax(0,{t.weight}fr)" for t in table.tracks)


def bare_run(run: View, paragraph: View) -> View:
    """A run of a paragraph, with only the type in which it differs from that."""
    return View(
        run.role,
        **{name: getattr(run, name) for name in ("text", "label", "label_for", "background", "underline")},
        **{name: getattr(run, name) for name in _TYPE if getattr(run, name) != getattr(paragraph, name)},
        color=None if run.color == paragraph.color and not run.accented else run.color,
        accented=run.accented,
        measured=run.measured,
    )


def bare_toggle(view: View, general: bool) -> View:
    """A switch, checkbox or radio button without a caption draws its own fill and corners."""
    return replace(view, background=None, padding=Edges(), radius=None) if general else view


def toggle_size(role: str, measured: bool) -> tuple[str, str]:
    if role == "switch":
        return ("2.1em", "1.2em") if measured else ("48px", "28px")
    return ("1.15em", "1.15em") if measured else ("20px", "20px")


def clips(view: View) -> bool:
    """Whether its children would cover its round corners."""
    return view.is_container and bool(view.radius) and not (view.padding.across or view.tracks)


def across(points: int) -> str:
    """A space from side to side. A wide one narrows with the window; see `room`."""
    if points > WIDE_SPACE:
        return f"calc({PADDING}px + {points - PADDING} * var(--room))"
    return f"{points}px" if points else "0"


def room(screen: Screen) -> str:
    """The value of `--room`: 1px at the screen's own width, falling to 0 on a phone."""
    narrow = min(400, screen.width * 3 // 4)
    return f"clamp(0px, (100vw - {narrow}px) / {screen.width - narrow}, 1px)"


def widest(screen: Screen) -> int | None:
    """The width beyond which the page stops growing, and is centred."""
    return None if screen.body.measured else max(screen.width, 1200 if screen.general else 480)


def keeps_ratio(view: View, general: bool) -> bool:
    return general and view.role == "image" and bool(view.width) and not (view.weight or view.is_rigid)
