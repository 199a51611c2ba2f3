"""Express where parts lie as flowing layout: padding, gaps, margins, preferred widths and alignment.

Each part is given the stretch of the page's width that it will have when drawn, and lays out its children in that.
Spacing is counted from where the last part will end, not where it did, so that errors do not add up.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise

from pix2code_tf.dsl import Box
from pix2code_tf.sampling.page.lengths import (
    NARROW,
    NEAR,
    RIGID,
    WIDE_GAP,
    Stretch,
    fit_caption,
    fit_text,
    need,
    set_gap,
    set_length,
)
from pix2code_tf.sampling.page.parts import ACROSS, PHONE, Part, alignment, extent
from pix2code_tf.sampling.page.rows import fills, place_across, place_along


def lay_out(page: Part) -> None:
    """Write the layout into the look of `page` and of everything on it."""
    _place(page, 0, page.box.w, may_wrap=page.box.w >= PHONE)


def _place(part: Part, left: float, right: float, may_wrap: bool) -> float:
    """Lay out what is in `part`, which will reach from `left` to `right`. Returns the height it will have."""
    if part.lines:
        return fit_text(part, right - left)
    if part.kind == "divider":
        is_short = part.box.w < part.box.h < 2 * WIDE_GAP  # a long one takes the height of its row
        return set_length(part, "height", part.box.h) if is_short else 1
    if not part.children:
        fit_caption(part, right - left)
        return set_length(part, "height", max(part.box.h, 1))
    if part.kind == "table":
        return _table(part)
    top, rim = part.top, "border" in part.look
    if part.edged:
        left, right = _pad(part, left + rim, right - rim)
        top += rim + set_length(part, "pad-top", extent(part.children).y - part.top - rim)
    if part.kind in ACROSS:
        stretches = zip(part.children, place_along(part, left, right, may_wrap), strict=True)
        bottom = top + place_across(part, [_place(child, *s, may_wrap) for child, s in stretches], top)
    else:
        bottom = _column(part, left, right, top, may_wrap)
    if part.edged:
        rim = rim or bool(part.look.get("rule"))
        spare = part.bottom - rim - bottom
        if spare > part.look.get("pad-top", 0) + WIDE_GAP:
            return set_length(part, "height", part.box.h)
        bottom += set_length(part, "pad-bottom", spare) + rim
    return bottom - part.top


def _pad(panel: Part, left: float, right: float) -> Stretch:
    """Pad its sides, and return what is between. A column in the middle of a wide panel keeps its width."""
    children = panel.children or []
    content = extent(children)
    before = content.x - left
    after = right - max(child.left + need(child) for child in children)
    if min(before, after) > WIDE_GAP and panel.kind not in ACROSS:
        if abs(before - after) < 2 * NEAR or len(children) == 1:
            before = after = 16
        elif after > before - NEAR and right - left - 2 * before > NARROW:
            inner = Part("column", content._replace(w=right - left - 2 * before), {}, children, edged=True)
            panel.children, before, after = [inner], 16, 16
    if after > before + 2 * NEAR:
        after = before  # the text just does not reach that far
    elif before > after + WIDE_GAP:
        before = max(after, 0)
        panel.look |= {"align": "end"} if panel.kind in ACROSS and not fills(panel) else {}
    return left + set_length(panel, "pad-left", before), right - set_length(panel, "pad-right", int(after))


def _column(column: Part, left: float, right: float, y: float, may_wrap: bool) -> float:
    children = column.children = _with_insets(column.children or [], left, right)
    gap = set_gap(column, [b.top - a.bottom for a, b in pairwise(children)])
    for index, child in enumerate(children):
        y += gap if index else 0
        y += set_length(child, "margin-top", child.top - y) if child.top - y > 1.5 else 0
        beside = children[max(index - 1, 0) : index + 2]
        is_flush = any(abs(o.left - child.left) < 2 and abs(o.right - child.right) > 4 * NEAR for o in beside)
        y += _place(child, *_across(child, left, right, is_flush), may_wrap)
    return y


def _with_insets(children: list[Part], left: float, right: float) -> list[Part]:
    """Where some children reach a column's edge, as rules and pictures do, pad each run of the others."""
    result = []
    for is_inset, members in groupby(children, lambda child: child.left - left > 2 * NEAR):
        run = list(members)
        box = extent(run)
        is_lone = len(run) == 1 and (run[0].lines or run[0].kind in RIGID)  # a margin will do
        is_far = box.x - left > min(WIDE_GAP, (right - left) / 6)
        if not is_inset or is_lone or is_far or len(run) == len(children):
            result += run
            continue
        padded = run[0] if len(run) == 1 and run[0].is_group else Part("column", box, {}, run)
        padded.box, padded.edged = Box(left, box.y, right - left, box.h), True
        result.append(padded)
    return result


def _across(child: Part, left: float, right: float, is_flush: bool) -> Stretch:
    """Place a child across its column, and return the stretch that it gets. It may be flush with a neighbour."""
    before, after = child.left - left, right - child.right
    side = "start"
    if not is_flush and before > 2 * NEAR and abs(before - after) < 2 * NEAR + 0.01 * child.box.w:
        side = "center"
    elif not is_flush and after < 2 * NEAR and before > 4 * NEAR:
        side = "end"
    if child.is_prose and len(child.lines) == 1 and side != "start":
        child.look["align"] = side
        return left, right
    if child.is_group and child.kind in ACROSS and side != "start" and not fills(child):
        child.look["align"] = side
        return left, right
    if side == "start" and before > NEAR / 2 + child.is_prose:
        left += set_length(child, "margin-left", before)
    width = max(need(child) + 1, child.box.w) if not child.edged else child.box.w
    flexible = child.is_group or (child.is_prose and len(child.lines) == 1)
    if child.kind not in RIGID and (width > right - left - NEAR or (flexible and side == "start")):
        return left, right
    width = set_length(child, "width", max(min(width, right - left), 1))
    if side != "start":
        child.look["place"] = side
        left += (right - left - width) / (2 if side == "center" else 1)
    return left, left + width


def _table(table: Part) -> float:
    rows, y = table.children or [], table.top
    columns = [_cells(cells) for cells in zip(*(row.children or () for row in rows), strict=True)]
    for row, cells in zip(rows, zip(*columns, strict=True), strict=True):
        row.children = list(cells)
        y += set_length(row, "height", row.bottom - y)
    return y - table.top


def _cells(cells: Sequence[Part]) -> list[Part]:
    """One column of a table. Its cells are aligned alike, and one that is only text needs no container."""
    left, right = cells[0].left, cells[0].right
    boxes = [extent(cell.children) for cell in cells if cell.children] or [cells[0].box]
    side, content = alignment(boxes), boxes[0].union(*boxes)
    before, after = content.x - left, right - content.x - content.w
    pads = {"start": (before, 0), "center": (before - after, after - before), "end": (0, after)}[side]
    result = []
    for cell in cells:
        inner, cell.edged = cell.children or [], False
        if len(inner) == 1 and inner[0].is_prose:
            cell = inner[0]
            cell.look |= {} if side == "start" else {"align": side}
        elif inner:
            cell.box = extent(inner)
        if inner:
            start, end = (
                left + set_length(cell, "pad-left", pads[0]),
                right - set_length(cell, "pad-right", pads[1]),
            )
            _place(cell, start, end, may_wrap=False)
        result.append(cell)
    set_length(result[0], "width", round(right) - round(left))
    return result
