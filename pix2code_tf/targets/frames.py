"""Rough frames for a storyboard's canvas. Auto Layout replaces them, in Xcode and at run time."""

from math import ceil

from pix2code_tf.dsl import Box
from pix2code_tf.targets.view import View


def frames(view: View, x: float, y: float, width: float) -> dict[str, Box]:
    """By id, the frames of `view` and all inside it, each in its parent's coordinates."""
    found: dict[str, Box] = {}
    inner = max(width - view.padding.across, 0)
    left, top, bottom = view.padding.left, view.padding.top, view.padding.top
    fixed = sum(child.rough_width for child in view.children if not child.weight)
    spare = max(inner - fixed - view.gap * (len(view.children) - 1), 0)
    weights = sum(child.weight for child in view.children) + view.slack
    for child in view.children:
        share = spare * child.weight // weights if child.weight else min(child.rough_width, inner)
        found |= frames(child, left, top, inner if child.fills else share)
        _, _, right, low = found[child.id].corners
        bottom = max(bottom, round(low))
        left, top = (round(right) + view.gap, top) if view.is_row else (left, bottom + view.gap)
    if view.is_container:
        height = bottom + view.padding.bottom
    elif view.role in ("heading", "text", "paragraph"):
        height = max(ceil(view.rough_width / max(width, 1)), 1) * round(view.font_size * 1.2)
    else:
        height = 34 + 20 * (view.lines - 1)
    return found | {view.id: Box(x, y, width, view.height or max(height, view.min_height or 0))}
