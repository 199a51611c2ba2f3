"""Recognise rows that rules divide, and runs of rows whose cells line up."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import middle
from pix2code_tf.sampling.page.cuts import Parts, X, lanes, span
from pix2code_tf.sampling.page.parts import PANEL, Part, extent

TALLEST_ROW = 130  # points
CELL_GAP = 12  # points; things that are closer share a cell


def between_rules(strips: Sequence[Parts]) -> list[Parts]:
    """Make a panel, with a `rule`, of each row that lies between two equal rules, and of the rows at the ends."""
    rules = [i for i, strip in enumerate(strips) if _is_rule(strip)]
    rows: dict[int, tuple[int, Part]] = {}  # by its first strip: the strip after it, and the row
    for upper, lower in pairwise(rules):
        above, below = strips[upper][0], strips[lower][0]
        box = Box.from_corners(below.left, above.bottom, below.right, below.bottom)
        inside = [part for strip in strips[upper + 1 : lower] for part in strip]
        equal = abs(above.left - below.left) < 4 and abs(above.right - below.right) < 4
        if not (inside and equal and box.h < TALLEST_ROW and _holds(box, inside)):
            continue
        rows[upper + 1] = lower + 1, _row(box, inside, below)
        pad = extent(inside).y - box.y
        if upper and not any(upper + 1 == rows[i][0] for i in range(max(upper - 8, 0), upper) if i in rows):
            first = extent(strips[upper - 1])
            gap = above.top - first.y - first.h
            if (
                upper - 1 not in rules
                and gap < pad + 8
                and first.h < 1.5 * box.h
                and _holds(box, strips[upper - 1])
            ):
                top = max(first.y - gap, *(part.bottom for part in strips[upper - 2] if upper > 1), 0)
                head = Box.from_corners(box.x, min(top, first.y), box.x + box.w, box.y)
                rows[upper - 1] = upper + 1, _row(head, strips[upper - 1], above)
    _close_runs(strips, rows)
    result, index = [], 0
    while index < len(strips):
        index, strip = (rows[index][0], [rows[index][1]]) if index in rows else (index + 1, strips[index])
        result.append(strip)
    return result


def _close_runs(strips: Sequence[Parts], rows: dict[int, tuple[int, Part]]) -> None:
    """The last row often has no rule under it. It is like the one above, and as near to the rule between them."""
    for index, above in list(rows.values()):
        if index not in rows and index < len(strips) and above.children and _holds(above.box, strips[index]):
            last, like = extent(strips[index]), extent(above.children)
            gap = last.y - above.bottom
            if abs(gap - (like.y - above.top)) < 5 and last.h < above.box.h and not _is_rule(strips[index]):
                floor = (
                    min(part.top for part in strips[index + 1]) if index + 1 < len(strips) else float("inf")
                )
                box = Box.from_corners(
                    above.left, above.bottom, above.right, min(last.y + last.h + gap, floor)
                )
                rows[index] = index + 1, _row(box, strips[index], None)


def _is_rule(strip: Parts) -> bool:
    return len(strip) == 1 and strip[0].kind == "divider"


def _holds(box: Box, parts: Sequence[Part]) -> bool:
    return all(box.x - 4 < part.left and part.right < box.x + box.w + 4 for part in parts)


def _row(box: Box, parts: Parts, rule: Part | None) -> Part:
    look = {"rule": rule.look["color"] if rule else None}
    if len(parts) == 1 and parts[0].kind == PANEL and parts[0].box.w > box.w - 6:  # a stripe
        return Part(PANEL, box, parts[0].look | look, parts[0].children, edged=True)
    return Part(PANEL, box, look, list(parts), edged=True)


def _band(strip: Parts) -> Part | None:
    """The panel that a strip consists of, if it could be a table's row."""
    first = strip[0]
    is_band = len(strip) == 1 and first.kind == PANEL and not {"border", "shadow", "src"} & first.look.keys()
    return first if is_band else None


def _contents(strip: Parts) -> Parts:
    band = _band(strip)
    return band.children or [] if band else strip


def find_tables(strips: Sequence[Parts]) -> Iterator[Part | Parts]:
    """The strips, with a table in place of each run of three or more that has at least three columns."""
    start = 0
    while start < len(strips):
        covered: list[tuple[float, float]] = []
        end, most = start, 0
        while end < len(strips) and (parts := _contents(strips[end])):
            if end == start + 1 and _is_rule(strips[end]):  # under the header
                end += 1
                continue
            own = lanes([span(part, X) for part in parts], CELL_GAP)
            merged, box = lanes(covered + own, CELL_GAP / 2), extent(strips[end])
            apart = end > start and box.y - max(part.bottom for part in strips[end - 1]) > 40
            most = max(most, len(own))
            if len(own) < 2 or len(merged) < max(3, most - 1) or len(merged) > most + 1:
                break
            if box.h > TALLEST_ROW or apart or not any(part.is_prose for part in parts):
                break
            covered, end = merged, end + 1
        if sum(not _is_rule(strip) for strip in strips[start:end]) >= 3 and _is_data(
            strips[start:end], covered
        ):
            yield _table(strips[start:end], covered)
            start = end
        else:
            yield strips[start]
            start += 1


def _is_data(strips: Sequence[Parts], covered: Sequence[tuple[float, float]]) -> bool:
    """Whether three columns hold words. The icons and switches of a list line up too."""
    starts = [start for start, _ in covered]
    worded = Counter(
        column
        for strip in strips
        for column in {bisect(starts, middle(p.box)[0]) for p in _contents(strip) if _has_words(p)}
    )
    return sum(count > len(strips) / 2 for count in worded.values()) >= 3


def _has_words(part: Part) -> bool:
    return any(inner.lines or inner.kind == "button" for inner in part.walk())


def _table(strips: Sequence[Parts], covered: Sequence[tuple[float, float]]) -> Part:
    """Its cells hold their parts as flat lists."""
    if _is_rule(strips[1]):
        head = _row(extent([*strips[0], *strips[1]]), strips[0], strips[1][0])
        strips = [[head], *strips[2:]]
    boxes = [extent(strip) for strip in strips]
    whole = boxes[0].union(*boxes)
    if not any(map(_band, strips)):
        whole = whole._replace(w=whole.w + 4)  # its text may come out a little wider
    xs = [whole.x, *(max(b[0] - 16, (a[1] + b[0]) / 2) for a, b in pairwise(covered)), whole.x + whole.w]
    ys = [whole.y]
    for (upper, a), (lower, b) in pairwise(zip(strips, boxes, strict=True)):
        ys.append(a.y + a.h if _band(upper) else b.y if _band(lower) else (a.y + a.h + b.y) / 2)
    ys.append(whole.y + whole.h)
    rows = []
    for strip, (top, bottom) in zip(strips, pairwise(ys), strict=True):
        cells = [
            Part(PANEL, Box.from_corners(a, top, b, bottom), {}, [], edged=True) for a, b in pairwise(xs)
        ]
        for part in _contents(strip):
            cell = cells[min(max(bisect(xs, middle(part.box)[0]) - 1, 0), len(cells) - 1)]
            cell.children = [*(cell.children or ()), part]
        band = _band(strip)
        look = {name: value for name, value in band.look.items() if name != "radius"} if band else {}
        rows.append(Part("row", Box(whole.x, top, whole.w, bottom - top), look, cells, edged=True))
    return Part("table", whole, {}, rows, edged=True)
