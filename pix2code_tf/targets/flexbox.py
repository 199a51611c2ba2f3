"""Place each view of a general kit as docs/language.md says, and find the rows that a narrow window must wrap."""

from pix2code_tf.targets.arrange import NARROWEST, release, stretches
from pix2code_tf.targets.tables import line_up
from pix2code_tf.targets.view import PADDING, TEXTS, TOGGLES, Screen, View

WIDE_SPACE = 32  # points; more than this between things is spare room, which a narrow window takes back
_TABLET = 768  # the narrowest window in which columns stay side by side
_LEAST_WIDTH = 120  # of words that wrap, a field or a picture, before it is better off on a line of its own
_SIDEBAR_WIDTH, _BANNER_HEIGHT, _THUMBNAIL = 240, 160, 64


def arrange(screen: Screen) -> None:
    for root in filter(None, (screen.body, screen.footer)):
        _place(root)
        least: dict[int, int] = {}
        _find_least(root, least)
        _fold(root, NARROWEST + 20, least, screen)


def _place(view: View) -> None:
    rows = line_up(view) if view.role == "table" else []
    if view.is_row:
        _row(view)
    elif view.is_container:
        _column(view)
    if view.component:
        release(view)
    for child in [cell for row in rows for cell in row.children] if rows else view.children:
        _place(child)


def _column(column: View) -> None:
    for child in column.children:
        if child.role == "image":
            child.height = child.height or child.width or _BANNER_HEIGHT
        elif child.role == "divider":
            child.height = child.height or 1
        side = child.place or column.align
        is_loose = side != "start" and not column.measured and not stretches(child)
        if is_loose and child.role in TEXTS:
            child.text_align = child.text_align or side
        is_natural = child.role in TOGGLES and child.align != "spread"
        child.fills = not (child.width or is_natural or (is_loose and child.role in ("button", "link")))


def _row(row: View) -> None:
    boxes = [child for child in row.children if child.is_container]
    is_grid = any(box.role in ("card", "sidebar") for box in boxes) or len(boxes) == len(row.children) > 1
    row.cross = row.cross or ("stretch" if is_grid and row.role == "row" else "center")
    shares_out = not (row.measured or row.has_weights)
    for child in row.children:
        if child.role == "image":
            child.width, child.height = (child.width or child.height, child.height or child.width)
            child.width, child.height = child.width or _THUMBNAIL, child.height or _THUMBNAIL
        elif child.role == "divider" and (child.weight or (child.width or 0) > (child.height or 1)):
            child.height = child.height or 1
        elif child.role == "divider":  # it stands upright between its neighbours
            child.width, child.place = child.width or 1, child.place if child.height else "stretch"
        elif child.role == "sidebar" and not (row.measured or child.weight):
            child.width = child.width or _SIDEBAR_WIDTH
        if shares_out and row.role == "tab-bar":
            child.weight = 1
            if child.role == "column":
                child.align = "center"
        elif (
            shares_out
            and stretches(child)
            and not child.width
            and (row.align == "start" or not child.is_container)
        ):
            child.weight = 1
        if row.cross == "stretch" and not child.is_container and (child.height or child.min_height):
            child.place = child.place or "start"


def narrowed(points: int) -> int:
    return PADDING if points > WIDE_SPACE else points


def _frame(view: View) -> int:
    """The width that a view's own spacing takes in a narrow window."""
    between = narrowed(view.gap) * (len(view.children) - 1) if view.is_row and view.children else 0
    return sum(map(narrowed, (view.margin.left, view.padding.left, view.padding.right))) + between


def _find_least(view: View, least: dict[int, int]) -> int:
    """Note in `least` how narrow each view can get without wrapping a row or looking squeezed."""
    inner = [_find_least(child, least) for child in view.children]
    if view.is_container:
        content = sum(inner) if view.is_row else max(inner, default=0)
        content = max(content, min(view.width or 0, 2 * _LEAST_WIDTH) - _frame(view))
    elif view.role in ("input", "select", "slider"):
        content = min(view.width or _LEAST_WIDTH, _LEAST_WIDTH)
    else:
        content = (
            view.rough_width
            if view.is_rigid or view.role == "button"
            else min(view.rough_width, _LEAST_WIDTH)
        )
    least[id(view)] = content + _frame(view)
    return least[id(view)]


def _fold(view: View, room: int, least: dict[int, int], screen: Screen) -> None:
    """`room` is the width that the view has on a small phone."""
    spare = room - _frame(view) - sum(least[id(child)] for child in view.children)
    if view.is_row and len(view.children) > 1 and spare < 0 and not (view.component or view.min_width):
        is_line = not any(child.is_container or child.weight for child in view.children)
        if is_line and not view.measured:
            view.crowded = True
        elif view.role != "tab-bar":
            designed = screen.width if view.measured else _TABLET
            view.folds_below = designed if is_line else min(designed, _TABLET)
    shares = view.is_row and not (view.crowded or view.folds_below)
    flexible = max(sum(child.is_container for child in view.children), 1)
    for child in view.children:
        _fold(child, least[id(child)] + spare // flexible if shares else room - _frame(view), least, screen)
