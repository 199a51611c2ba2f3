"""Nest the parts of a panel into rows, columns, lists and tables, in reading order."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low

from pix2code_tf.sampling.page import cuts, tables
from pix2code_tf.sampling.page.cuts import Parts, X, Y
from pix2code_tf.sampling.page.parts import FIELDS, PANEL, Part, group

DEEPEST = 12  # cuts within cuts; beyond that, parts are simply stacked


def fill(panel: Part, parts: Sequence[Part], depth: int = 0) -> Part:
    """Make `panel` the outermost container of `parts`."""
    panel.kind, panel.children = "column", []
    if parts:
        inner = _nest(parts, depth)
        is_card = panel.box.h > 56 and bool({"radius", "border", "shadow"} & panel.look.keys())
        if inner.is_group and (inner.kind == "column" or not is_card):
            panel.kind, panel.children = inner.kind, inner.children
        else:
            panel.children = [inner]
        panel.kind = "card" if is_card else panel.kind
    return panel


def _nest(parts: Sequence[Part], depth: int) -> Part:
    if len(parts) == 1 or depth > DEEPEST:
        order = sorted(parts, key=lambda part: (part.top, part.left))
        return group(
            "column", [fill(p, p.children or [], depth + 1) if p.kind == PANEL else p for p in order]
        )
    strips = cuts.strips(parts)
    return _row(parts, depth) if len(strips) == 1 else _column(strips, depth)


def _row(parts: Sequence[Part], depth: int) -> Part:
    if len(parts) == 1:
        return _nest(parts, depth)
    pieces = cuts.columns(parts)
    pieces = pieces if len(pieces) > 1 else cuts.cut(parts, X)
    if len(pieces) == 1:
        axis, pieces = (Y, level) if len(level := cuts.cut(parts, Y)) > 1 else cuts.force_cut(parts)
        if axis == Y:
            return group("column", _spliced("column", [_nest(piece, depth + 1) for piece in pieces]))
    children = _spliced("row", [_nest(piece, depth + 1) for piece in pieces])
    return group("row", _clustered(children))


def _spliced(kind: str, parts: Sequence[Part]) -> Parts:
    return [
        c for part in parts for c in (part.children or () if part.is_group and part.kind == kind else [part])
    ]


def _clustered(children: Parts) -> Parts:
    """Small things that stand close together, far from the rest of their row, form a row of their own."""
    gaps = [b.left - a.right for a, b in pairwise(children)]
    wide = max(2.5 * median_low(gaps), 36) if len(gaps) > 1 else float("inf")
    clusters = [[children[0]]]
    for gap, child in zip(gaps, children[1:], strict=True):
        if gap > wide:
            clusters.append([])
        clusters[-1].append(child)
    return [group("row", cluster) for cluster in clusters] if len(clusters) > 1 else children


def _column(strips: list[Parts], depth: int) -> Part:
    children = []
    for found in tables.find_tables(tables.between_rules(strips)):
        if isinstance(found, Part):
            for cell in (cell for row in found.children or () for cell in row.children or ()):
                fill(cell, cell.children or [], depth + 2)
            children.append(found)
        else:
            children.append(_row(found, depth + 1))
    runs = [[children[0]]]
    for before, child in pairwise(children):
        if not _are_items(before, child):
            runs.append([])
        runs[-1].append(child)
    return group("column", [part for run in runs for part in ([group("list", run)] if len(run) > 2 else run)])


def _are_items(a: Part, b: Part) -> bool:
    """Whether two parts, one under the other, could be in one list."""
    if abs(a.left - b.left) > 6:
        return False
    if "rule" in a.look or "rule" in b.look:
        return "rule" in a.look and "rule" in b.look
    if a.kind == b.kind == "row" and a.is_group and b.is_group and max(a.box.h, b.box.h) < 90:
        first, other = ([part.kind for part in row.walk() if part.children is None] for row in (a, b))
        return first[:1] == other[:1] and not set(FIELDS) & {*first, *other}
    return a.kind == b.kind == "link"
