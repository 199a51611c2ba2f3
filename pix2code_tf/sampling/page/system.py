"""Where a phone's status bar, keyboard and home bar lie. The detector often finds only a part. Sizes are points."""

import re
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import grow, middle, moved, scaled, share_in
from pix2code_tf.sampling.finds import LINES, Find
from pix2code_tf.sampling.page.parts import PHONE, Part, whole_page
from pix2code_tf.sampling.pixels import commonest, contrast

Texts = Sequence[tuple[Box, str]]

_CLOCK = re.compile(r"[0-2]?\d:[0-5]\d(?![\d:])")
_KEYS = re.compile(r"[A-Za-z](?: [A-Za-z])*")
_STATUS = 44  # a status bar's symbols end above this
_CORNER = 90  # the width that holds its battery and signal


def without_hints(finds: Sequence[Find], scale: float) -> list[Find]:
    """A `system` find hides what lies in it. Only a keyboard's may: a status bar's can reach far into the page."""
    return [f for f in finds if f.kind != "system" or _is_keyboard(scaled(f.box, 1 / scale))]


def system_areas(
    pixels: np.ndarray, scale: float, finds: Sequence[Find], panels: Sequence[Part], texts: Texts
) -> list[Box]:
    """`finds` are the detector's. `texts` are all the lines that were read, even those that are not believed."""
    page = whole_page(pixels, scale)
    if page.w >= PHONE:
        return []

    def found(*kinds: str) -> list[Box]:
        return [scaled(find.box, 1 / scale) for find in finds if find.kind in kinds]

    signs = [box for box, text in texts if _CLOCK.match(text.strip())] + list(_battery(pixels, scale))
    if hints := [box for box in found("system") if box.y < 10]:
        signs += [box for box in found(*LINES, "icon") if any(share_in(box, hint) > 0.5 for hint in hints)]
    words = [box for box, text in texts if len(text) > 2] if texts else found(*LINES)
    bars = found("slider", "image", "divider") + [panel.box for panel in panels if panel.box.h < 8]
    return [
        *_status_bar(page, signs),
        *_keyboard(page, found("system"), panels, texts),
        *_buttons(page, panels, words),
        *_home_bar(page, bars),
    ]


def _is_keyboard(box: Box) -> bool:
    return box.w > 220 and box.h > 100 and box.y > _STATUS


def _status_bar(page: Box, signs: Sequence[Box]) -> Iterator[Box]:
    """Its `signs` lie at half its height, or lower if it has a notch."""
    small = [box for box in signs if box.y + box.h < _STATUS and box.h < 20]
    if small:
        yield page._replace(h=min(min(2 * middle(box)[1] + 2, box.y + box.h + 12) for box in small))


def _battery(pixels: np.ndarray, scale: float) -> Iterator[Box]:
    """The top right corner's last symbol, if it is a small oblong that follows another symbol as small."""
    left = max(0, pixels.shape[1] - round(_CORNER * scale))
    corner = pixels[: round(_STATUS * scale), left:]
    ink = np.stack([contrast(row[None], commonest(row[None]))[0] > 40 for row in corner])
    outlines = cv2.findContours(ink.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    shapes = [(scaled(Box(*cv2.boundingRect(outline)), 1 / scale), outline) for outline in outlines]
    # What touches an edge is the screen's rounded corner, or content.
    shapes = [(box, line) for box, line in shapes if box.y > 1 and box.x + box.w < _CORNER - 2]
    large = [(box, line) for box, line in shapes if box.h > 7 and box.w > 4 and box.y < 28]
    large.sort(key=lambda shape: -shape[0].x)
    for box, outline in large[: 1 + (len(large) > 1 and large[0][0].w < 8)]:  # a bolt may follow it
        beside = [b for b, _ in shapes if b.x + b.w < box.x and box.y - 2 < middle(b)[1] < box.y + box.h + 2]
        gap = box.x - max((other.x + other.w for other in beside), default=-_CORNER)
        solid = cv2.contourArea(outline) > 0.8 * (box.w * scale - 1) * (box.h * scale - 1)
        is_oblong = 1.7 < box.w / box.h < 2.6 or 0.45 < box.w / box.h < 0.72
        if is_oblong and solid and box.h < 16 and 1.8 < gap < 14 and all(b.h < box.h + 4 for b in beside):
            yield moved(box, left / scale, 0)


def _keyboard(page: Box, found: Sequence[Box], panels: Sequence[Part], texts: Texts) -> Iterator[Box]:
    tops = [box.y for box in found if _is_keyboard(box) and box.y > page.h - 420]
    keys = [(box, text) for box, text in texts if box.y > page.h - 360 and _KEYS.fullmatch(text.strip())]
    letters = {letter for _, text in keys for letter in text.lower().split()}
    if len(letters) >= 12 and len({round(box.x / 30) for box, _ in keys}) > 5:  # not an index down one side
        tops.append(min(box.y for box, _ in keys) - 16)
    if tops:
        top = min(tops)
        # The keys' own panel also holds the suggestions above them.
        behind = (p for p in panels if p.box.w > 0.95 * page.w and top - 70 < p.top < top < p.bottom - 100)
        yield Box.from_corners(0, min([top, *(panel.top for panel in behind)]), page.w, page.h)


def _buttons(page: Box, panels: Sequence[Part], words: Sequence[Box]) -> Iterator[Box]:
    """Android's three, on their black band."""
    for panel in panels:
        is_foot = panel.bottom > page.h - 2 and panel.box.h < 52 and panel.box.w > 0.98 * page.w
        if is_foot and panel.look.get("background") == (0, 0, 0) and all(b.y <= panel.top for b in words):
            yield panel.box


def _home_bar(page: Box, boxes: Sequence[Box]) -> Iterator[Box]:
    """It may have been taken for a panel, a slider or a picture."""
    for box in boxes:
        is_low = box.h < 24 and middle(box)[1] > page.h - 20 and page.h > 1.9 * page.w
        if is_low and 0.25 < box.w / page.w < 0.45 and abs(middle(box)[0] - page.w / 2) < 6:
            yield grow(box, 4, 4)
