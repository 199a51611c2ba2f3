"""Put each line, control and rule into the panel that it lies on, and nest the whole page."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from pix2code_tf.dsl import Box
from pix2code_tf.sampling.page import controls, nesting
from pix2code_tf.sampling.page.labels import tie_labels
from pix2code_tf.sampling.page.landmarks import name_landmarks
from pix2code_tf.sampling.page.parts import PANEL, Near, Part, middle
from pix2code_tf.sampling.page.prose import Written, paragraphs
from pix2code_tf.sampling.page.tidy import FRAMES
from pix2code_tf.sampling.pixels import share_in

DEEPEST = 8  # panels within panels


def assemble(box: Box, panels: Sequence[Part], leaves: Sequence[Part], lines: Sequence[Written]) -> Part:
    """The page as a column. `leaves` are the controls, icons, pictures and rules."""
    leaves, lines = _fill_frames(leaves, lines)
    page = Part(PANEL, box, {}, [], edged=True)
    holders = [*panels, *(leaf for leaf in leaves if leaf.kind == "image")]
    holders.sort(key=lambda part: -part.box.w * part.box.h)
    near: Near[Part] = Near()
    depths = {page: 0}
    parts: dict[Part, list[Part]] = defaultdict(list)
    written: dict[Part, list[Written]] = defaultdict(list)

    def holder(box: Box) -> Part:
        return next((part for part in reversed(near.touching(box)) if share_in(box, part.box) > 0.7), page)

    for part in holders:
        parent = holder(part.box)
        if depths[parent] < DEEPEST:
            depths[part] = depths[parent] + 1
            near.add(part.box, part)
        if part in depths or part.kind == "image":
            parts[parent].append(part)
    for leaf in leaves:
        if leaf.kind != "image":
            parts[holder(leaf.box)].append(leaf)
    for line in lines:
        written[holder(line.box)].append(line)
    for part in reversed(depths):  # the small ones first
        inside = tie_labels([*parts[part], *paragraphs(written[part], parts[part])])
        if part.kind == "image" and any(child.kind not in ("icon", "image", "divider") for child in inside):
            part.kind, part.look["src"] = PANEL, True
        if part.kind == PANEL:
            part.children = inside
            if part is not page and len(inside) == 1 and "src" not in part.look:
                _absorb(part, inside[0])
    nesting.fill(page, page.children or [])
    if page.kind != "column":
        inner = Part(page.kind, box, {}, page.children, edged=True)
        page.kind, page.children = "column", [inner]
    name_landmarks(page)
    return page


def _fill_frames(leaves: Sequence[Part], lines: Sequence[Written]) -> tuple[list[Part], list[Written]]:
    """What is left when buttons and fields have taken the lines and icons in them."""
    frames = Near((leaf.box, leaf) for leaf in leaves if leaf.kind in FRAMES)
    inside: dict[Part | None, list[Any]] = defaultdict(list)
    things: list[Part | Written] = [*leaves, *lines]
    for thing in things:
        is_small = isinstance(thing, Written) or thing.kind in ("icon", "image")
        around = (frame for frame in frames.touching(thing.box) if share_in(thing.box, frame.box) > 0.6)
        inside[next(around, None) if is_small else None].append(thing)

    def sort(things: Sequence[Any]) -> tuple[list[Part], list[Written]]:
        return [t for t in things if isinstance(t, Part)], [t for t in things if isinstance(t, Written)]

    for frame in leaves:
        if frame.kind in FRAMES:
            icons, texts = sort(inside[frame])
            controls.fill_frame(frame, texts, icons)
    return sort(inside[None])


def _absorb(panel: Part, child: Part) -> None:
    """A small panel around one word is a badge, and one around an icon is that icon's own shape."""
    centred = abs(middle(panel.box)[0] - middle(child.box)[0]) < 4
    if not centred or abs(middle(panel.box)[1] - middle(child.box)[1]) > 4 or panel.box.h > 72:
        return
    if child.kind == "icon" and panel.box.w < 1.5 * panel.box.h:
        controls.wrap_icon(child, panel)
    elif len(child.lines) == 1 and child.is_prose and child.children is None:
        leading = max(round(panel.box.h) - 2 * ("border" in panel.look), 1)
        child.look |= panel.look | {"align": "center", "leading": leading}
        panel.text, panel.lines = child.text, child.lines
    else:
        return
    panel.kind, panel.look, panel.children = child.kind, child.look, None
