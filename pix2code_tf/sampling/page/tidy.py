"""Settle the contradictions among a detector's finds. Sizes here are pixels."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import grow, iou, middle, share_in
from pix2code_tf.sampling.finds import LINES, Find
from pix2code_tf.sampling.page.parts import FIELDS, TOGGLES, Near
from pix2code_tf.sampling.pixels import clip, commonest, contrast, crop

FRAMES = ("button", *FIELDS)  # controls that hold text and icons


def tidy(pixels: np.ndarray, finds: Sequence[Find]) -> list[Find]:
    """The finds that lie on the page and are content, each place claimed once. `system` finds stay."""
    page = Box(0, 0, pixels.shape[1], pixels.shape[0])
    shown = [find for find in finds if min(find.box[2:]) > 0 and share_in(find.box, page) > 0.2]
    claims = Near((find.box, find) for find in shown if find.kind in ("button", "link", "image", *TOGGLES))
    shown = [_whole_field(pixels, find, claims) if find.kind in FIELDS else find for find in shown]
    kept: list[Find] = []
    near: Near[Find] = Near()
    for find in sorted(shown, key=lambda find: (find.kind != "system", -find.score)):
        find = replace(find, box=clip(find.box, pixels))
        if not any(_excludes(other, find) for other in near.touching(find.box)):
            kept.append(find)
            near.add(find.box, find)
    settled = (_make_room(find, near.touching(find.box)) for find in kept)
    return sorted((find for find in settled if find), key=lambda find: (find.box.y, find.box.x))


def _whole_field(pixels: np.ndarray, find: Find, claims: Near[Find]) -> Find:
    """A very wide field is found in part, or in pieces. Follow its inside, under its top edge, to both ends."""
    box = clip(find.box, pixels)
    depth = round(min(0.2 * box.h, 0.02 * box.w + 3))
    band = crop(pixels, Box(0, box.y - depth, pixels.shape[1], 2 * depth + 1))
    centre = int(middle(box)[0])
    fill = commonest(crop(band, Box(box.x, len(band) - 1, box.w, 1)))
    strength = contrast(band, fill)
    ends = np.flatnonzero((strength[-1] > 4) | (strength.max(axis=0) < 4))
    before, after = ends[ends < centre], ends[ends >= centre]
    if not before.size or not after.size or after[0] - before[-1] < 1.12 * box.w:
        return find
    whole = box.union(Box.from_corners(int(before[-1]), box.y, int(after[0]), box.y + box.h))
    is_bar = any(share_in(other.box, box) < 0.5 for other in claims.touching(grow(whole, -depth, -depth)))
    return find if is_bar else replace(find, box=whole)


def _excludes(sure: Find, find: Find) -> bool:
    """Whether `find` is only a second guess at what `sure` has found."""
    kinds = {sure.kind, find.kind}
    if sure.kind == "system":
        return share_in(find.box, sure.box) > 0.6
    if kinds <= set(LINES):
        return share_in(find.box, sure.box) > 0.8
    if kinds & set(LINES):
        return bool(kinds & {"icon", *TOGGLES}) and share_in(find.box, grow(sure.box, 1, 1)) > 0.75
    if "icon" in kinds and kinds & {*FRAMES, *TOGGLES}:
        return False
    if len(kinds) == 1 and kinds != {"image"}:
        return max(share_in(find.box, sure.box), share_in(sure.box, find.box)) > 0.6
    return iou(find.box, sure.box) > 0.5


def _make_room(find: Find, touching: Sequence[Find]) -> Find | None:
    """A frame gives way to the controls in it, and what is drawn on a small control is part of that."""
    others = [other for other in touching if other is not find]
    if find.kind in ("icon", "divider"):
        owners = (*TOGGLES, "slider") if find.kind == "icon" else (*FRAMES, *LINES, "slider")
        if any(o.kind in owners and share_in(find.box, grow(o.box, 2, 2)) > 0.6 for o in others):
            return None
    if find.kind in LINES and any(o.kind == "image" and iou(find.box, o.box) > 0.6 for o in others):
        return None
    if find.kind not in FRAMES:
        return find
    box = find.box
    for other in others:
        if other.kind in (*FRAMES, *TOGGLES) and share_in(other.box, find.box) > 0.8 > share_in(
            box, other.box
        ):
            if find.kind == "button":
                return None  # it is a panel
            left, top, right, bottom = box.corners
            if middle(other.box)[0] > middle(box)[0]:
                right = min(right, other.box.x)
            else:
                left = max(left, other.box.x + other.box.w)
            box = Box.from_corners(left, top, max(right, left + 1), bottom)
    return replace(find, box=box)
