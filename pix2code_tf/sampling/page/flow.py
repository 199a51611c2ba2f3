"""Express where parts lie as flowing layout: padding, gaps, margins, preferred widths and alignment.

Each part is given the stretch of the page's width that it will have when drawn, and lays out its children in that.
Spacing is counted from where the last part will end, not where it did, so that errors do not add up.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median_low

from pix2code_tf.dsl import Box
from pix2code_tf.sampling import words
from pix2code_tf.sampling.page import fonts
from pix2code_tf.sampling.page.parts import ACROSS, FIELDS, PHONE, TOGGLES, Part, alignment, extent, middle

NEAR = 3  # points within which two edges count as one
NARROW = 340  # points; what is wider than this must wrap or shrink on a phone
WIDE_GAP = 40  # points; a wider gap is spare room rather than spacing
_RIGID = ("icon", "image", *TOGGLES)


def lay_out(page: Part) -> None:
    """Write the layout into the look of `page` and of everything on it."""
    _Flow(page.box.w >= PHONE).place(page, 0, page.box.w)


def _set(part: Part, name: str, points: float) -> int:
    """Give it a length, unless that is nothing."""
    whole = min(max(round(points), 0), 100_000)
    if whole:
        part.look[name] = whole
    return whole


def _text_width(part: Part) -> float:
    return max(fonts.ems(line, part.look) for line in part.lines) * part.look["size"] + 0.5


def _need(part: Part) -> float:
    """The width that it takes when its text is drawn again."""
    if part.is_prose:
        return _text_width(part)
    if part.is_group:
        return max(child.left + _need(child) for child in part.children or ()) - part.left
    return part.box.w


def _spacing(parent: Part, gaps: Sequence[float]) -> int:
    """Set the `gap` that all children have at least. Gaps that differ by a little are the same gap."""
    if not gaps:
        return 0
    return _set(parent, "gap", median_low([gap for gap in gaps if gap < min(gaps) + 2.5]))


class _Flow:
    def __init__(self, is_desktop: bool) -> None:
        self.is_desktop = is_desktop
        self.hugging: set[Part] = set()  # rows that are as wide as their content

    def place(self, part: Part, left: float, right: float) -> float:
        """Lay out what is in `part`, which will reach from `left` to `right`. Returns the height it will have."""
        if part.lines:
            return _fit_text(part, right - left)
        if part.kind == "divider":
            is_short = part.box.w < part.box.h < 2 * WIDE_GAP  # a long one takes the height of its row
            return _set(part, "height", part.box.h) if is_short else 1
        if not part.children:
            _fit_caption(part, right - left)
            return _set(part, "height", max(part.box.h, 1))
        if part.kind == "table":
            return self._table(part)
        top, rim = part.top, "border" in part.look
        if part.edged:
            left, right = self._pad(part, left + rim, right - rim)
            top += rim + _set(part, "pad-top", extent(part.children).y - part.top - rim)
        bottom = (self._row if part.kind in ACROSS else self._column)(part, left, right, top)
        if part.edged:
            rim = rim or bool(part.look.get("rule"))
            spare = part.bottom - rim - bottom
            if spare > part.look.get("pad-top", 0) + WIDE_GAP:
                return _set(part, "height", part.box.h)
            bottom += _set(part, "pad-bottom", spare) + rim
        return bottom - part.top

    def _pad(self, panel: Part, left: float, right: float) -> tuple[float, float]:
        """Pad its sides, and return what is between. A column in the middle of a wide panel keeps its width."""
        children = panel.children or []
        content = extent(children)
        before = content.x - left
        after = right - max(child.left + _need(child) for child in children)
        if min(before, after) > WIDE_GAP and panel.kind not in ACROSS:
            if abs(before - after) < 2 * NEAR or len(children) == 1:
                before = after = 16
            elif after > before - NEAR and right - left - 2 * before > NARROW:
                inner = Part(
                    "column", content._replace(w=right - left - 2 * before), {}, children, edged=True
                )
                panel.children, before, after = [inner], 16, 16
        if after > before + 2 * NEAR:
            after = before  # the text just does not reach that far
        elif before > after + WIDE_GAP:
            before = max(after, 0)
        return left + _set(panel, "pad-left", before), right - _set(panel, "pad-right", int(after))

    def _column(self, column: Part, left: float, right: float, y: float) -> float:
        children = column.children = _with_insets(column.children or [], left, right)
        gap = _spacing(column, [b.top - a.bottom for a, b in pairwise(children)])
        for index, child in enumerate(children):
            y += gap if index else 0
            y += _set(child, "margin-top", child.top - y) if child.top - y > 1.5 else 0
            beside = children[max(index - 1, 0) : index + 2]
            is_flush = any(
                abs(o.left - child.left) < 2 and abs(o.right - child.right) > 4 * NEAR for o in beside
            )
            y += self.place(child, *self._across(child, left, right, is_flush))
        return y

    def _across(self, child: Part, left: float, right: float, is_flush: bool) -> tuple[float, float]:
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
        if child.is_group and child.kind in ACROSS and side != "start" and not _fills(child):
            child.look["align"] = side
            return left, right
        if side == "start" and before > NEAR / 2 + child.is_prose:
            left += _set(child, "margin-left", before)
        width = max(_need(child) + 1, child.box.w) if not child.edged else child.box.w
        flexible = child.is_group or (child.is_prose and len(child.lines) == 1)
        if child.kind not in _RIGID and (width > right - left - NEAR or (flexible and side == "start")):
            return left, right
        width = _set(child, "width", max(min(width, right - left), 1))
        if side != "start":
            child.look["place"] = side
            left += (right - left - width) / (2 if side == "center" else 1)
        return left, left + width

    def _row(self, row: Part, left: float, right: float, top: float) -> float:
        children = row.children or []
        gaps = [b.left - a.right for a, b in pairwise(children)]
        reaches = children[-1].right > right - 2 * NEAR - 0.03 * children[-1].box.w
        packed = "align" in row.look
        spread = (
            reaches
            and not packed
            and row not in self.hugging
            and bool(gaps)
            and min(gaps) > WIDE_GAP
            and max(gaps) - min(gaps) < 6
        )
        spread = spread and not all(map(_is_block, children))
        if spread:
            row.look["align"] = "spread"
        drawn = [b.left - a.left - max(_need(a), a.box.w * (not a.is_prose)) for a, b in pairwise(children)]
        gap = _spacing(row, [8 if spread else min(space, WIDE_GAP) for space in drawn])

        x, stretches = children[0].left if packed else left, []
        for index, child in enumerate(children):
            if spread and index:
                x = max(x, min(child.left, right - _need(child)))
            elif child.left - x > 1.5 and child.left + _need(child) < right + packed * NEAR + 1:
                x += _set(child, "margin-left", child.left - x)
            limit = children[index + 1].left - gap if index + 1 < len(children) else right
            width = self._width(
                child, limit - x, absorbs=not spread and not packed and child is not children[-1]
            )
            stretches.append((x, x + width))
            x += width + gap
        if not spread and not packed and row not in self.hugging:
            self._share_out(row, stretches, right, reaches)
        if self.is_desktop and extent(children).w > NARROW and len(children) > 1:
            gives = (
                spread
                or row in self.hugging
                or right - x + gap > 8
                or any("grow" in child.look for child in children)
            )
            row.look |= {"wrap": True} if gives else {}
        heights = [self.place(child, *stretch) for child, stretch in zip(children, stretches, strict=True)]
        return top + _cross(row, heights, top)

    def _width(self, child: Part, room: float, absorbs: bool) -> float:
        """Set the width of a row's child. One that `absorbs` takes in a wide gap after it."""
        if child.kind == "divider" and child.box.h > child.box.w:
            return 1
        if child.edged or child.kind == "divider":
            return _set(child, "width", max(min(child.box.w, room + NEAR), 1))
        need = _need(child)
        if absorbs and room - need > 2 * NEAR and "align" not in child.look and not _is_centred(child):
            return _set(child, "width", room)
        if len(child.lines) == 1:
            return min(need, room + NEAR)
        if child.is_group and child.kind in ACROSS and not _fills(child) and need < room + NEAR:
            self.hugging.add(child)
            return need
        return _set(child, "width", max(min(max(need + 1, child.box.w), room + 1), 1))

    def _share_out(
        self, row: Part, stretches: list[tuple[float, float]], right: float, reaches: bool
    ) -> None:
        """Let the wide children of a full row grow from a smaller width, so that the row fits other widths."""
        children = row.children or []
        last, spare = children[-1], right - stretches[-1][1]
        if last.is_group and not reaches and not _is_centred(last):
            _set(last, "width", int(right - stretches[-1][0]))
            self.hugging.discard(last)
            stretches[-1], spare = (stretches[-1][0], right), 0
        sized = [c for c in children if c.kind not in _RIGID and c.look.get("width", 0) > 60]
        sized = [child for child in sized if child.kind != "button"] or sized * (len(sized) == len(children))
        if spare > 2 * NEAR or not sized:
            return
        widest = max(child.look["width"] for child in sized)
        growing = [child for child in sized if child.look["width"] > 0.45 * widest]
        alike = all(child.look["width"] > widest - NEAR for child in growing)
        for child in growing:
            width = widest if alike else child.look["width"]
            basis = _set(child, "width", min(0.7 * width, NARROW))
            child.look["grow"] = 1 if alike else width - basis

    def _table(self, table: Part) -> float:
        rows, y = table.children or [], table.top
        columns = [self._cells(cells) for cells in zip(*(row.children or () for row in rows), strict=True)]
        for row, cells in zip(rows, zip(*columns, strict=True), strict=True):
            row.children = list(cells)
            y += _set(row, "height", row.bottom - y)
        return y - table.top

    def _cells(self, cells: Sequence[Part]) -> list[Part]:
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
                self.place(
                    cell, left + _set(cell, "pad-left", pads[0]), right - _set(cell, "pad-right", pads[1])
                )
            result.append(cell)
        _set(result[0], "width", round(right) - round(left))
        return result


def _with_insets(children: list[Part], left: float, right: float) -> list[Part]:
    """Where some children reach a column's edge, as rules and pictures do, pad each run of the others."""
    result = []
    for is_inset, members in groupby(children, lambda child: child.left - left > 2 * NEAR):
        run = list(members)
        box = extent(run)
        is_lone = len(run) == 1 and (run[0].lines or run[0].kind in _RIGID)  # a margin will do
        is_far = box.x - left > min(WIDE_GAP, (right - left) / 6)
        if not is_inset or is_lone or is_far or len(run) == len(children):
            result += run
            continue
        padded = run[0] if len(run) == 1 and run[0].is_group else Part("column", box, {}, run)
        padded.box, padded.edged = Box(left, box.y, right - left, box.h), True
        result.append(padded)
    return result


def _is_block(part: Part) -> bool:
    return part.box.h > 60 and part.kind not in _RIGID


def _fills(row: Part) -> bool:
    """Whether a row is one of columns or cards, which share out its width."""
    return any(map(_is_block, row.children or ())) or row.box.w > 2 * NARROW


def _is_centred(column: Part) -> bool:
    children = column.children or []
    if column.kind in ACROSS or not children or all(abs(c.left - column.left) < NEAR for c in children):
        return False
    centred = all(abs(middle(c.box)[0] - middle(column.box)[0]) < NEAR for c in children)
    return centred or all(abs(c.right - column.right) < NEAR for c in children)


def _cross(row: Part, heights: Sequence[float], top: float) -> float:
    """Place a row's children vertically, and return its height."""
    levels = [
        (c, h)
        for c, h in zip(row.children or (), heights, strict=True)
        if c.kind != "divider" or h > 1 or c.box.h < 4
    ]
    if not levels:
        return row.box.h
    children, heights = [child for child, _ in levels], [height for _, height in levels]
    box = extent(children)
    if all(abs(middle(child.box)[1] - middle(box)[1]) < 2.5 for child in children) and box.y - top < 2:
        if (
            sum(child.edged and _is_block(child) for child in children) > 1
            and max(heights) - min(heights) < 6
        ):
            row.look["cross"] = "stretch"
        elif box.h > 100 and all(child.top - top < NEAR for child in children):
            row.look["cross"] = "start"
        return max(heights)
    row.look["cross"] = "start"
    margins = [
        _set(child, "margin-top", child.top - top) if child.top - top > 1.5 else 0 for child in children
    ]
    return max(margin + height for margin, height in zip(margins, heights, strict=True))


def _fit_text(part: Part, width: float) -> float:
    """Make the type smaller if it would wrap to more lines than it had. Returns the height."""
    look, text = part.look, words.join(part.lines)
    width -= 2 * ("border" in look)
    smallest = 0.8 * look["size"]
    while fonts.count_lines(text, look, width) > len(part.lines) and look["size"] - 1 >= max(smallest, 1):
        look["size"] -= 1
    for run in part.children or ():
        run.look["size"] = look["size"]
    leading, count = look.get("leading", 1.2 * look["size"]), fonts.count_lines(text, look, width)
    if part.edged:
        return leading * count + 2 * ("border" in look)
    return _set(part, "height", part.box.h) if count < len(part.lines) else leading * count


def _fit_caption(part: Part, width: float) -> None:
    look = part.look
    text = look.get("value") if part.kind in FIELDS else part.text
    if text and "lines" not in look and part.box.h < 2.6 * look["size"] + 12:
        room = width - look.get("pad-left", 0) - min(8, width / 8) - 1.6 * look["size"] * ("icon" in look)
        look["size"] = max(min(look["size"], int(room / fonts.ems(text, look))), round(0.8 * look["size"]), 1)
