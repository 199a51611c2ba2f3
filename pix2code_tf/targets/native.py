"""Restate a screen's flexbox layout in what native toolkits share: stacks, weights, padding and rows that wrap."""

from dataclasses import replace
from math import gcd
from typing import Any

from pix2code_tf.targets.arrange import NARROWEST
from pix2code_tf.targets.flexbox import WIDE_SPACE, narrowed
from pix2code_tf.targets.theme import Theme
from pix2code_tf.targets.view import FIELDS, GAP, TEXTS, TOGGLES, Edges, Screen, View

_FIELD_WIDTH = 160  # also the most that a box of words may insist on
_DIVIDER_HEIGHT = 24


def adapt(screen: Screen) -> None:
    for root in filter(None, (screen.body, screen.footer)):
        _adapt(root, screen.width, screen)
    if screen.footer:
        screen.footer.margin, screen.footer.width, screen.footer.place = Edges(), None, None


def stack_up(screen: Screen) -> None:
    """For toolkits that can neither wrap a row nor prefer a width: lay the screen out for a phone."""
    for view in screen.walk() if screen.general else ():
        if view.wraps and any(child.is_container for child in view.children):
            view.role, view.align, view.gap = "column", "start", view.gap or GAP
            for child in view.children:
                child.margin = child.margin._replace(left=0)
                if child.is_container:
                    child.width, child.fills = None, True
        elif view.wraps:
            view.crowded, view.align = True, "start"
        view.wraps = False
        for child in view.children:
            if not view.is_row and (child.width or 0) > NARROWEST:
                child.width, child.fills = None, True
            elif child.shrinks and _natural(child) > _FIELD_WIDTH and not view.hugs:
                child.width, child.weight = None, 1


def boxed(view: View, name: str, *beside: View, **look: Any) -> View:
    """A column that takes the view's place in its parent. `name` tells it from other boxes around that view."""
    place = {key: getattr(view, key) for key in ("span", "weight", "fills", "shrinks", "margin")}
    is_sized = view.weight or view.fills or (view.width and view.is_container)
    width = view.width if view.is_container else None
    inner = replace(
        view, span=0, weight=0, shrinks=False, margin=Edges(), fills=bool(is_sized) and not view.is_rigid
    )
    inner.width = None if inner.fills else view.width
    box = View(
        "column", [inner, *beside], id=f"{view.id} {name}", gap=0, width=width, hugs=not is_sized, **place
    )
    return replace(box, **look)


def _adapt(view: View, room: int, screen: Screen) -> None:
    """`room` is the view's width in the design."""
    _restyle(view, screen.theme)
    if not view.is_container:
        return
    inner = max(room - view.padding.across, 1)
    if not screen.phone:
        view.padding = view.padding._replace(
            left=narrowed(view.padding.left), right=narrowed(view.padding.right)
        )
    if view.tracks:
        view.width, view.hugs = view.width or (room if view.hugs else None), False
        _table(view, inner)
    widths = _widths(view, inner)
    if screen.general and not view.component:
        if view.hugs:
            _hug(view, widths)
        elif view.is_row and not view.scrolls:
            _row(view, widths, inner, screen)
    for child in view.children:
        _adapt(child, widths.get(id(child), inner), screen)
        if not screen.phone:
            child.margin = child.margin._replace(left=narrowed(child.margin.left))
    view.children = [placed for child in view.children for placed in _placed(child, view)]
    weights = [child.weight for child in view.children if child.weight]
    if screen.general and len(set(weights)) > 1:
        total = sum(weights)
        for child in view.children:
            child.share = child.weight / total
    if view.cross == "stretch" and (view.wraps or not all(child.is_container for child in view.children)):
        view.cross = "start"
    if view.is_row and not view.component and (view.cross == "stretch" or view.wraps):
        for child in view.children:  # in some toolkits, only a child can ask for these
            child.place = view.cross


def _restyle(view: View, theme: Theme) -> None:
    """Native controls have sizes of their own, and other fonts."""
    if view.role in FIELDS:
        view.height, view.min_height = None, view.height or view.min_height
    elif view.role in TOGGLES and not view.text:
        view.width = view.height = None
    elif view.role == "divider":
        view.height, view.color = view.height or _DIVIDER_HEIGHT, None
    elif view.role in (*TEXTS, *TOGGLES, "button") and view.width and view.width < _FIELD_WIDTH:
        is_one_line = view.role == "button" or replace(view, width=None).rough_width < 1.5 * view.width
        view.width, view.min_width = (None, view.width) if is_one_line else (view.width, None)
    if view.role in ("button", "tab", "icon", "select", "slider", *TOGGLES):
        view.padding = Edges()
    for link in [view] if view.measured and view.role == "link" else view.children if view.text else []:
        # It is plain text there.
        link.color = link.color or (theme.accent if link.role == "link" else view.color)
    if view.role in ("card", "sidebar") and not view.component:
        view.role = "card" if (view.background or view.has_surface) and not view.picture else "column"


def _natural(view: View) -> int:
    """Roughly, its width where nothing stretches it."""
    if view.width or not (view.is_container or view.role in FIELDS):
        return view.rough_width
    widths = [_natural(child) + child.margin.left for child in view.children] or [
        _FIELD_WIDTH * (view.role in FIELDS)
    ]
    return view.padding.across + (sum(widths) + view.gap * (len(widths) - 1) if view.is_row else max(widths))


def _widths(view: View, inner: int) -> dict[int, int]:
    """The width of each child in the design."""
    if not view.is_row:
        rooms = ((child, max(inner - child.margin.left, 1)) for child in view.children)
        return {id(child): room if child.fills else min(_natural(child), room) for child, room in rooms}
    bases = [child.width or (0 if child.weight else min(_natural(child), inner)) for child in view.children]
    taken = sum(bases) + sum(child.margin.left + view.gap for child in view.children) - view.gap
    spare, weights = max(inner - taken, 0), sum(child.weight for child in view.children) or 1
    shares = zip(view.children, bases, strict=True)
    return {
        id(child): max(base + spare * child.weight // weights, _FIELD_WIDTH // 4 * bool(child.weight))
        for child, base in shares
    }


def _fix_width(view: View, widths: dict[int, int]) -> None:
    """Give a view that has no width of its own the one it has in the design."""
    if view.weight or (not view.width and view.role in (*FIELDS, "image", "divider", "tab-bar")):
        view.width = widths[id(view)] or _FIELD_WIDTH
    view.weight, view.hugs = 0, view.is_container and not view.width


def _hug(view: View, widths: dict[int, int]) -> None:
    """Inside a container that is as wide as its content, nothing can take the width that is left."""
    view.crowded, view.align = False, "start" if view.is_row else view.align
    for child in view.children:
        if child.fills and child.role in TEXTS:
            child.place = child.text_align or "start"
        _fix_width(child, widths)
        child.fills = False
    sides = {child.place or view.align for child in view.children}
    if len(sides) == 1 and not view.is_row and sides != {"stretch"}:
        view.align = sides.pop()


def _is_flexible(view: View) -> bool:
    return not view.is_rigid and view.role != "divider"


def _row(row: View, widths: dict[int, int], inner: int, screen: Screen) -> None:
    children = row.children
    row.wraps = len(children) > 1 and (
        row.crowded or (row.folds_below > 0 and not (screen.phone and row.measured))
    )
    taken = sum(widths[id(child)] + child.margin.left + row.gap for child in children) - row.gap
    row.crowded, row.gap = False, row.gap if screen.phone else narrowed(row.gap)
    if row.wraps:
        for child in children:
            _fix_width(child, widths)
            for part in (child, *child.children) if child.role == "sidebar" else ():
                part.min_height = None if part.role in ("sidebar", "column") else part.min_height
        return
    if row.has_weights:
        sharing = [
            child
            for child in children
            if child.weight or (_is_flexible(child) and widths[id(child)] > _FIELD_WIDTH)
        ]
        if any(child.width or not child.weight for child in sharing):
            unit = gcd(*(widths[id(child)] for child in sharing))
            for child in sharing:
                child.weight, child.width = widths[id(child)] // unit, child.width if child.is_rigid else None
    elif flexible := list(filter(_is_flexible, children)):
        max(flexible, key=lambda child: widths[id(child)]).shrinks = True
    for child in children:
        if not child.weight:
            _fix_width(child, widths)
    # A wide margin that pushes the rest to the row's far end does so at any width.
    at, last = max(enumerate(children), key=lambda pair: pair[1].margin.left, default=(0, row))
    if children and last.margin.left > WIDE_SPACE >= inner - taken and not row.has_weights:
        last.margin = last.margin._replace(left=0)
        children.insert(at, View("spacer", id=f"{last.id} spacer", weight=1))
        for child in children:  # or it would get only half of what is left
            child.shrinks = False


def _table(table: View, inner: int) -> None:
    """Rows with the same weights line up. A table too wide for a phone keeps its width, and scrolls."""
    rows, tracks, table.tracks = table.children, table.tracks, ()
    least = rows[0].min_width or 0
    width = max(inner, least)
    spare = width - rows[0].padding.across - sum((track.width or 0) + rows[0].gap for track in tracks)
    weights = sum(track.weight for track in tracks) or 1
    shares = [track.width or max(spare * track.weight // weights, _FIELD_WIDTH // 2) for track in tracks]
    unit = gcd(*shares)
    for row in rows:
        cells = [cell if cell.fills else boxed(cell, "cell", hugs=False) for cell in row.children]
        for cell, share in zip(cells, shares, strict=False):
            cell.weight, cell.fills, cell.width = share // unit, False, None
        rest = sum(shares[len(cells) :]) // unit
        row.children = cells + [View("spacer", id=f"{row.id} spacer", weight=rest)] * bool(rest)
        row.min_width, row.fills = None, True
    if least > NARROWEST + _FIELD_WIDTH // 2:
        content = View("column", rows, id=f"{table.id} rows", gap=table.gap, width=width)
        table.children = [View("row", [content], id=f"{table.id} scroller", scrolls=True, fills=True)]


def _placed(view: View, parent: View) -> list[View]:
    """The view, with boxes and lines that do what `place` and `rule` say."""
    place, view.place = view.place, None
    after = []
    if view.rule and not view.component:
        line = View(
            "divider", id=f"{view.id} rule", height=1, background=view.rule, fills=True, measured=True
        )
        if view.fills and not (parent.is_row or parent.gap or view.margin.left):
            after = [line]
        elif not view.hugs:
            view = boxed(view, "ruled", line)
    if place and place != parent.align and not (parent.is_row or parent.hugs or view.fills):
        view = View("column", [view], id=f"{view.id} place", align=place, fills=True, gap=0)
    return [view, *after]
