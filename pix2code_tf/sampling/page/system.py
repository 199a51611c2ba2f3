"""Know a phone's status bar, keyboard and home bar by what they show, where the detector did not. Sizes are points."""

import re
from collections.abc import Sequence

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import middle
from pix2code_tf.sampling.page.parts import PHONE, Part

_CLOCK = re.compile(r"[0-2]?\d:[0-5]\d(?![\d:])")
_KEYS = re.compile(r"[A-Za-z](?: [A-Za-z])*")


def system_areas(page: Box, texts: Sequence[tuple[Box, str]], panels: Sequence[Part]) -> list[Box]:
    """`texts` are all the lines that were read, even those that are not believed."""
    if page.w >= PHONE:
        return []
    areas = []
    for box, text in texts:
        if box.y + box.h < 44 and box.h < 18 and _CLOCK.match(text.strip()):
            areas.append(page._replace(h=min(2 * middle(box)[1], box.y + box.h + 10)))
    keys = [(box, text) for box, text in texts if box.y > page.h - 360 and _KEYS.fullmatch(text.strip())]
    letters = {letter for _, text in keys for letter in text.lower().split()}
    if len(letters) >= 12 and len({round(box.x / 30) for box, _ in keys}) > 5:  # not an index down one side
        top = min(box.y for box, _ in keys) - 16
        # The keys' own panel also holds the suggestions above them.
        top = min([top, *(p.top for p in panels if top - 70 < p.top < top and p.box.w > 0.95 * page.w)])
        areas.append(Box.from_corners(0, top, page.w, page.h))
    for panel in panels:  # Android's three buttons
        is_foot = panel.bottom > page.h - 2 and panel.box.h < 52 and panel.box.w > 0.98 * page.w
        has_words = any(box.y > panel.top and len(text) > 2 for box, text in texts)
        if is_foot and panel.look.get("background") == (0, 0, 0) and not has_words:
            areas.append(panel.box)
    bars = (p.box for p in panels if p.box.h < 8 and p.top > page.h - 24 and 0.2 < p.box.w / page.w < 0.45)
    return areas + [bar for bar in bars if abs(middle(bar)[0] - page.w / 2) < 4]
