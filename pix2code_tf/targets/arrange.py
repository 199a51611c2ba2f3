"""Place each view in its container, for kits whose programs say little about layout."""

from math import gcd

from pix2code_tf.targets.sizes import STRETCHY
from pix2code_tf.targets.tables import line_up
from pix2code_tf.targets.view import TOGGLES, Screen, View

NARROWEST = 300  # points inside a small phone's margins


def fill(view: View, children: list[View], align: str | None) -> None:
    """Give a container its children. A row of more than twelve twelfths becomes a column of rows."""
    is_setting = [child.role for child in children] in (["text", "switch"], ["text", "icon"])
    spreads = view.is_row and is_setting and not view.measured
    view.children, view.align = children, align or ("spread" if spreads else "start")
    if not view.is_row and view.align == "spread":
        view.align = "start"
    unit = gcd(100, *(child.weight for child in children))
    for child in children:
        child.weight = child.weight // unit if view.is_row else 0
    if view.role != "row" or view.component or not all(child.span for child in children):
        return
    lines: list[list[View]] = [[]]
    for child in children:
        if sum(other.span for other in lines[-1]) + child.span > 12:
            lines.append([])
        lines[-1].append(child)
    if len(lines) > 1:
        view.role, view.children = "column", [View("row", line) for line in lines]
        view.align = "start" if view.align == "spread" else view.align


def arrange(screen: Screen) -> None:
    cells: set[int] = set()
    for view in screen.walk():
        if view.role == "table":
            cells |= set(map(id, line_up(view)))
        if view.component:
            release(view)
        elif view.is_container and id(view) not in cells:
            (_row if view.is_row else _column)(view)


def release(view: View) -> None:
    """A component lays out its own children."""
    for child in view.children:
        child.span = child.weight = 0


def stretches(view: View) -> bool:
    return view.role in STRETCHY or view.align == "spread"


def let_longest_shrink(row: View) -> None:
    wordy = [child for child in row.children if child.role in ("text", "heading", *TOGGLES) and child.text]
    if wordy and not row.has_weights and not row.overflows:
        max(wordy, key=lambda child: len(child.text)).shrinks = True


def _column(column: View) -> None:
    for child in column.children:
        child.fills, child.span = (stretches(child) or child.role == "divider") and not child.width, 0


def _row(row: View) -> None:
    spans = [child.span for child in row.children]
    is_grid = row.role == "row" and all(spans) and sum(spans) <= 12
    for child in row.children:
        if child.span or row.role == "tab-bar":
            child.weight, child.width = child.span or 1, None if child.role in STRETCHY else child.width
        elif stretches(child) and not child.width:
            child.weight = child.weight or (max(1, 12 - sum(spans)) if any(spans) else 1)
        elif child.role == "divider":  # it stands upright between its neighbours
            child.width, child.height = child.width or 1, 24 if child.height == 1 else child.height
        child.span = child.span if is_grid else 0
    needed = sum(child.rough_width + row.gap for child in row.children)
    is_tight = row.role == "row" and not is_grid and len(spans) > 2 and needed > NARROWEST
    row.crowded = row.crowded or row.role == "nav-bar" or is_tight
    let_longest_shrink(row)
