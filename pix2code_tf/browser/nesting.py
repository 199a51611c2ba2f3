"""Turns the DOM's boxes to the `ui` kit's containers: wrappers go, and geometry says what is a row."""

from dataclasses import replace

from pix2code_tf.dsl import Box, Node

BARS = ("navbar", "tabbar")


def nest(kind: str, children: list[Node], box: Box | None, marked: bool = False) -> list[Node]:
    """What stands for an element. `kind` is empty for a wrapper, and `marked` if the markup named it."""
    if not children:
        return []
    only = children[0] if len(children) == 1 else None
    if only and not marked and (kind in ("", "list") or kind == only.kind):
        return children
    if kind == "table":
        rows = [row for child in children for row in _inside(child, "column")]
        return [_group(kind, [row if row.kind == "row" else _group("row", [row]) for row in rows], box)]
    if kind in ("row", *BARS):
        return [_group(kind, _inside(only, "row") if only else children, box)]
    lines = _lines(_inside(only, "column") if only else children)
    if len(lines) == 1 and not marked and kind in ("", "list"):
        return [_group("row", lines[0])]
    stacked = [line[0] if len(line) == 1 else _group("row", line) for line in lines]
    return stacked if kind == "screen" else [_group(kind or "column", stacked, box if kind else None)]


def _inside(node: Node, kind: str) -> list[Node]:
    return list(node.children or ()) if node.kind == kind else [node]


def _box(node: Node) -> Box:
    assert node.box is not None
    return node.box


def _group(kind: str, children: list[Node], box: Box | None = None) -> Node:
    around = Box.union(*map(_box, children))
    return replace(Node(kind, tuple(children)), box=around.union(box) if box and box.w * box.h else around)


def _lines(nodes: list[Node]) -> list[list[Node]]:
    """`nodes` from top to bottom, with those that stand side by side together and from left to right."""
    lines: list[list[Node]] = []
    for node in nodes:
        if lines and all(_beside(_box(node), _box(other)) for other in lines[-1]):
            lines[-1].append(node)
        else:
            lines.append([node])
    lines.sort(key=lambda line: min(_box(node).y for node in line))
    return [sorted(line, key=lambda node: _box(node).x) for line in lines]


def _beside(a: Box, b: Box) -> bool:
    down = min(a.y + a.h, b.y + b.h) - max(a.y, b.y)
    across = min(a.x + a.w, b.x + b.w) - max(a.x, b.x)
    return down > 0.3 * min(a.h, b.h) and across < 0.5 * min(a.w, b.w)
