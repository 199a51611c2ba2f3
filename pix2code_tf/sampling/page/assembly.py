"""Put each line, control and rule into the panel that it lies on, and nest the whole page."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import grow, middle, share_in
from pix2code_tf.sampling.page import controls, nesting
from pix2code_tf.sampling.page.labels import tie_labels
from pix2code_tf.sampling.page.landmarks import name_landmarks
from pix2code_tf.sampling.page.parts import FIELDS, PANEL, PHONE, Near, Part
from pix2code_tf.sampling.page.prose import Written, paragraphs
from pix2code_tf.sampling.page.tidy import FRAMES
from pix2code_tf.sampling.pixels import Color, difference

DEEPEST = 8  # panels within panels


def assemble(
    box: Box, background: Color, panels: Sequence[Part], leaves: Sequence[Part], lines: Sequence[Written]
) -> Part:
    """The page as a column. `leaves` are the controls, icons, pictures and rules."""
    leaves, lines = _fill_frames(leaves, lines)
    page = Part(PANEL, box, {}, [], edged=True)
    holders = [*panels, *(leaf for leaf in leaves if leaf.kind == "image")]
    holders.sort(key=lambda part: -part.box.w * part.box.h)
    near: Near[Part] = Near()
    depths, grounds = {page: 0}, {page: background}
    parts: dict[Part, list[Part]] = defaultdict(list)
    written: dict[Part, list[Written]] = defaultdict(list)

    def holder(box: Box) -> Part:
        return next((part for part in reversed(near.touching(box)) if share_in(box, part.box) > 0.7), page)

    for part in holders:
        parent = holder(part.box)
        if depths[parent] < DEEPEST:
            depths[part] = depths[parent] + 1
            near.add(part.box, part)
            grounds[part] = part.look.get("background", grounds[parent])
        if part in depths or part.kind == "image":
            parts[parent].append(part)
    for leaf in leaves:
        if leaf.kind != "image":
            parts[holder(leaf.box)].append(leaf)
    for line in lines:
        parent = holder(line.box)
        written[parent].append(line)
        if (
            parent.kind == PANEL
            and "src" not in parent.look
            and difference(line.ground, grounds[parent]) > 48
        ):
            line.look["background"] = line.ground  # a badge too tight to be found, or a highlight
    for part in reversed(depths):  # the small ones first
        is_picture = part.kind == "image" or "src" in part.look
        boxes = [line.box for line in written[part]] + [p.box for p in parts[part] if not _is_detail(p)]
        content = Near((box, box) for box in boxes)
        own = [
            child
            for child in parts[part]
            if not (_is_detail(child) and (is_picture or content.touching(grow(child.box, -3, -3))))
        ]
        part.children = tie_labels([*own, *paragraphs(written[part], own)])
        if is_picture:
            _settle_picture(part)
        elif _is_blank_field(part):
            part.kind, part.children = "input", None
            part.look = {"background": grounds[part]} | part.look
            controls.fill_frame(part, [], [], faint=0)
        elif part is not page:
            _absorb(part)
    nesting.fill(page, page.children or [])
    if page.kind != "column":
        inner = Part(page.kind, box, {}, page.children, edged=True)
        page.kind, page.children = "column", [inner]
    for bar in (page.children or [])[:1]:
        if box.w < PHONE and bar.children and bar.edged and bar.top < 60 and bar.box.w > 0.98 * box.w:
            bar.box = bar.box.union(box._replace(h=0))  # it goes on under the status bar
    name_landmarks(page)
    return page


def _fill_frames(leaves: Sequence[Part], lines: Sequence[Written]) -> tuple[list[Part], list[Written]]:
    """What is left when buttons and fields have taken the lines and icons in them."""
    frames = Near((leaf.box, leaf) for leaf in leaves if leaf.kind in FRAMES)
    inside: dict[Part | None, list[Any]] = defaultdict(list)
    things: list[Part | Written] = [*leaves, *lines]
    for thing in things:
        is_small = isinstance(thing, Written) or thing.kind in ("icon", "image")
        around = [f for f in frames.touching(thing.box) if is_small and share_in(thing.box, f.box) > 0.6]
        inside[min(around, key=lambda frame: frame.box.w * frame.box.h, default=None)].append(thing)

    def sort(things: Sequence[Any]) -> tuple[list[Part], list[Written]]:
        return [t for t in things if isinstance(t, Part)], [t for t in things if isinstance(t, Written)]

    contrasts = sorted(line.contrast for line in lines)
    faint = min(0.8 * contrasts[len(lines) * 3 // 4], 165) if lines else 0
    for frame in leaves:
        if frame.kind in FRAMES:
            icons, texts = sort(inside[frame])
            controls.fill_frame(frame, texts, icons, faint)
    return sort(inside[None])


def _is_detail(part: Part) -> bool:
    """Whether it is mere decoration, which may be a piece of a picture and must not get in the way of content."""
    return part.kind == "divider" or (part.kind == PANEL and not part.children)


def _is_blank_field(panel: Part) -> bool:
    """An outlined box with nothing in it, or only the grip in its corner, is a field that the detector missed."""
    inside = [c for c in panel.children or () if c.left < panel.right - 24 or c.top < panel.bottom - 24]
    return "border" in panel.look and not inside and 26 < panel.box.h < min(panel.box.w / 1.5, 300)


def _settle_picture(picture: Part) -> None:
    """It is a backdrop if text or controls stand on it."""
    if any(child.kind not in ("icon", "image") for child in picture.children or ()):
        picture.kind, picture.look["src"] = PANEL, True
    else:
        picture.kind, picture.children = "image", None
        picture.look = {name: picture.look[name] for name in ("radius",) if name in picture.look}


def _absorb(panel: Part) -> None:
    """A small panel around one word is a badge, and one around an icon is that icon's own shape."""
    for field in panel.children or ():
        if field.kind in FIELDS and field.box.h > panel.box.h - 5:  # the outline is the whole group's
            field.look.pop("border", None)
            field.box = field.box._replace(y=panel.top + 1, h=max(panel.box.h - 2, 1))
    if not panel.children or len(panel.children) > 1:
        return
    child = panel.children[0]
    centred = abs(middle(panel.box)[0] - middle(child.box)[0]) < 4
    if not centred or abs(middle(panel.box)[1] - middle(child.box)[1]) > 4 or panel.box.h > 72:
        return
    if child.kind == "icon" and panel.box.w < 2.5 * panel.box.h:
        controls.wrap_icon(child, panel)
    elif len(child.lines) == 1 and child.is_prose and child.children is None:
        leading = max(round(panel.box.h) - 2 * ("border" in panel.look), 1)
        child.look |= panel.look | {"align": "center", "leading": leading}
        panel.text, panel.lines = child.text, child.lines
    else:
        return
    panel.kind, panel.look, panel.children, panel.ink = child.kind, child.look, None, child.ink
