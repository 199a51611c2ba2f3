"""Place the children of a row: along it by gaps, widths and shares, and across it by alignment or margins."""

from collections.abc import Sequence
from itertools import pairwise

from pix2code_tf.dsl.boxes import middle
from pix2code_tf.sampling.page.lengths import (
    NARROW,
    NEAR,
    RIGID,
    WIDE_GAP,
    Stretch,
    need,
    set_gap,
    set_length,
)
from pix2code_tf.sampling.page.parts import ACROSS, Part, extent


def place_along(row: Part, left: float, right: float, may_wrap: bool) -> list[Stretch]:
    """A row that already has an `align` keeps its children together."""
    children = row.children or []
    reaches = children[-1].right > right - 2 * NEAR - 0.03 * children[-1].box.w
    packed = "align" in row.look
    spread = reaches and not packed and not row.hugs and _is_spread(children)
    if spread:
        row.look["align"] = "spread"
    drawn = [b.left - a.left - max(need(a), 0 if a.is_prose else a.box.w) for a, b in pairwise(children)]
    gap = set_gap(row, [8 if spread else min(space, WIDE_GAP) for space in drawn])

    x = children[0].left if packed else left
    stretches: list[Stretch] = []
    limits = [child.left - gap for child in children[1:]] + [right]
    for child, limit in zip(children, limits, strict=True):
        if spread and stretches:
            x = max(x, min(child.left, right - need(child)))
        elif child.left - x > 1.5 and child.left + need(child) < right + packed * NEAR + 1:
            x += set_length(child, "margin-left", child.left - x)
        width = _width(child, limit - x, absorbs="align" not in row.look and child is not children[-1])
        stretches.append((x, x + width))
        x += width + gap
    if "align" not in row.look and not row.hugs:
        _share_out(row, stretches, right, reaches)
    # A row with nothing to spare would wrap at the width that it was designed for, in a slightly wider font.
    has_play = spread or row.hugs or right - x + gap > 8 or any("grow" in child.look for child in children)
    if may_wrap and has_play and len(children) > 1 and extent(children).w > NARROW:
        row.look["wrap"] = True
    return stretches


def _is_spread(children: Sequence[Part]) -> bool:
    gaps = [b.left - a.right for a, b in pairwise(children)]
    is_even = bool(gaps) and min(gaps) > WIDE_GAP and max(gaps) - min(gaps) < 6
    return is_even and not all(map(_is_block, children))


def _width(child: Part, room: float, absorbs: bool) -> float:
    """Set the width of a row's child. One that `absorbs` takes in a wide gap after it."""
    if child.kind == "divider" and child.box.h > child.box.w:
        return 1
    if child.edged or child.kind == "divider":
        return set_length(child, "width", max(min(child.box.w, room + NEAR), 1))
    least = need(child)
    if absorbs and room - least > 2 * NEAR and "align" not in child.look and not _is_centred(child):
        return set_length(child, "width", room)
    if len(child.lines) == 1:
        return min(least, room + NEAR)
    if child.is_group and child.kind in ACROSS and not fills(child) and least < room + NEAR:
        child.hugs = True
        return least
    return set_length(child, "width", max(min(max(least + 1, child.box.w), room + 1), 1))


def _share_out(row: Part, stretches: list[Stretch], right: float, reaches: bool) -> None:
    """Let the wide children of a full row grow from a smaller width, so that the row fits other widths."""
    children = row.children or []
    last, spare = children[-1], right - stretches[-1][1]
    if last.is_group and not reaches and not _is_centred(last):
        set_length(last, "width", int(right - stretches[-1][0]))
        last.hugs = False
        stretches[-1], spare = (stretches[-1][0], right), 0
    sized = [c for c in children if c.kind not in RIGID and c.look.get("width", 0) > 60]
    if len(sized) < len(children) or any(child.kind != "button" for child in sized):
        sized = [child for child in sized if child.kind != "button"]  # they grow only in a row of buttons
    if spare > 2 * NEAR or not sized:
        return
    widest = max(child.look["width"] for child in sized)
    growing = [child for child in sized if child.look["width"] > 0.45 * widest]
    alike = all(child.look["width"] > widest - NEAR for child in growing)
    for child in growing:
        width = widest if alike else child.look["width"]
        basis = set_length(child, "width", min(0.7 * width, NARROW))
        child.look["grow"] = 1 if alike else width - basis


def _is_block(part: Part) -> bool:
    return part.box.h > 60 and part.kind not in RIGID


def fills(row: Part) -> bool:
    """Whether a row is one of columns or cards, which share out its width."""
    return any(map(_is_block, row.children or ())) or row.box.w > 2 * NARROW


def _is_centred(column: Part) -> bool:
    children = column.children or []
    if column.kind in ACROSS or not children or all(abs(c.left - column.left) < NEAR for c in children):
        return False
    centred = all(abs(middle(c.box)[0] - middle(column.box)[0]) < NEAR for c in children)
    return centred or all(abs(c.right - column.right) < NEAR for c in children)


def place_across(row: Part, heights: Sequence[float], top: float) -> float:
    """Place a row's children vertically, and return its height. Dividers without a height stretch."""
    tall = {
        child: height
        for child, height in zip(row.children or (), heights, strict=True)
        if child.kind != "divider" or child.box.h < 2 * WIDE_GAP
    }
    if not tall:
        return row.box.h
    box, highest = extent(list(tall)), max(tall.values())
    if box.y - top < 2 and all(abs(middle(child.box)[1] - middle(box)[1]) < 2.5 for child in tall):
        cards = sum(child.edged and _is_block(child) for child in tall)
        if cards > 1 and highest - min(tall.values()) < 6:
            row.look["cross"] = "stretch"
        elif box.h > 100 and all(child.top - top < NEAR for child in tall):
            row.look["cross"] = "start"
        return highest
    row.look["cross"] = "start"
    for child in tall:
        tall[child] += set_length(child, "margin-top", child.top - top) if child.top - top > 1.5 else 0
    return max(tall.values())
