"""The geometry of boxes, in whatever unit they are given."""

from pix2code_tf.dsl.program import Box


def middle(box: Box) -> tuple[float, float]:
    return box.x + box.w / 2, box.y + box.h / 2


def grow(box: Box, dx: float, dy: float) -> Box:
    return Box(box.x - dx, box.y - dy, box.w + 2 * dx, box.h + 2 * dy)


def moved(box: Box, dx: float, dy: float) -> Box:
    return Box(box.x + dx, box.y + dy, box.w, box.h)


def scaled(box: Box, factor: float) -> Box:
    return Box(box.x * factor, box.y * factor, box.w * factor, box.h * factor)


def _shared_area(a: Box, b: Box) -> float:
    across = min(a.x + a.w, b.x + b.w) - max(a.x, b.x)
    return max(across, 0) * max(min(a.y + a.h, b.y + b.h) - max(a.y, b.y), 0)


def iou(a: Box, b: Box) -> float:
    """The area that two boxes share, over the area that they cover."""
    shared = _shared_area(a, b)
    return shared / (a.w * a.h + b.w * b.h - shared) if shared else 0.0


def share_in(part: Box, box: Box) -> float:
    return _shared_area(part, box) / (part.w * part.h)
