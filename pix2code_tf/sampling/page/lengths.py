"""What rows and columns have in common: lengths in a look, and the room that text takes when it is drawn again."""

from collections.abc import Sequence
from statistics import median_low

from pix2code_tf.sampling import words
from pix2code_tf.sampling.bounds import MAX_SIDE
from pix2code_tf.sampling.page import fonts
from pix2code_tf.sampling.page.parts import FIELDS, TOGGLES, Part

NEAR = 3  # points within which two edges count as one
NARROW = 340  # points; what is wider than this must wrap or shrink on a phone
WIDE_GAP = 40  # points; a wider gap is spare room rather than spacing
RIGID = ("icon", "image", *TOGGLES)  # these never stretch

Stretch = tuple[float, float]  # from where to where across the page a part will be drawn


def set_length(part: Part, name: str, points: float) -> int:
    """Give it a length, unless that is nothing."""
    whole = min(max(round(points), 0), MAX_SIDE)
    if whole:
        part.look[name] = whole
    return whole


def set_gap(parent: Part, gaps: Sequence[float]) -> int:
    """Set the `gap` that all children have at least. Gaps that differ by a little are the same gap."""
    if not gaps:
        return 0
    return set_length(parent, "gap", median_low([gap for gap in gaps if gap < min(gaps) + 2.5]))


def need(part: Part) -> float:
    """The width that it takes when its text is drawn again."""
    if part.is_prose:
        return max(fonts.ems(line, part.look) for line in part.lines) * part.look["size"] + 0.5
    if part.is_group:
        return max(child.left + need(child) for child in part.children or ()) - part.left
    return part.box.w


def fit_text(part: Part, width: float) -> float:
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
    return set_length(part, "height", part.box.h) if count < len(part.lines) else leading * count


def fit_caption(part: Part, width: float) -> None:
    look = part.look
    text = look.get("value") if part.kind in FIELDS else part.text
    if text and "lines" not in look and part.box.h < 2.6 * look["size"] + 12:
        room = width - look.get("pad-left", 0) - min(8, width / 8) - 1.6 * look["size"] * ("icon" in look)
        look["size"] = max(min(look["size"], int(room / fonts.ems(text, look))), round(0.8 * look["size"]), 1)
