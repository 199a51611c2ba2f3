"""Find what flat panels leave unexplained: photos behind text, and bands that cards lie across. Sizes are pixels."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import grow, scaled, share_in
from pix2code_tf.sampling.finds import Find
from pix2code_tf.sampling.page.parts import Near
from pix2code_tf.sampling.page.surfaces import Surface, blobs, cross, is_uneven
from pix2code_tf.sampling.pixels import Color, clip, commonest, crop, difference

CELL = 4  # points between the pixels that are compared
SMALLEST = 5000  # square points
VISIBLE = 10  # a difference in colour that is more than a shadow's


def find_backdrops(
    pixels: np.ndarray, background: Color, surfaces: Sequence[Surface], finds: Sequence[Find], scale: float
) -> Iterator[Surface]:
    """`surfaces` are from the largest."""
    step = max(round(CELL * scale), 1)
    seen = np.ascontiguousarray(pixels[::step, ::step])
    expected = np.full_like(seen, background)
    for surface in surfaces:
        cells = scaled(surface.box, 1 / step)
        crop(expected, cells)[:] = crop(seen, cells) if surface.is_backdrop else surface.fill
    odd = (cv2.absdiff(seen, expected).max(axis=2) > VISIBLE).view(np.uint8)
    for find in finds:
        crop(odd, scaled(grow(find.box, step / 2, step / 2), 1 / step))[:] = 0
    odd = cv2.morphologyEx(odd, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    if not odd.any():
        return
    joined = odd.copy()
    for find in finds:  # what stands on a backdrop does not divide it
        around = scaled(find.box, 1 / step)
        if find.kind != "image" and crop(odd, grow(around, 2, 2)).sum() > around.w + around.h:
            crop(joined, grow(around, 1, 1))[:] = 1
    panels, content = Near((s.box, s) for s in surfaces), Near((find.box, find) for find in finds)
    taken: Near[Box] = Near()
    for cells, area in sorted(blobs(joined), key=lambda blob: -blob[1]):
        box = clip(scaled(cells, step), pixels)
        samples = crop(seen, cells)[crop(odd, cells) > 0]
        if area * CELL**2 > SMALLEST and len(samples) and not taken.touching(box):
            fill = commonest(samples)
            under = [surface for surface in panels.touching(box) if share_in(box, surface.box) > 0.9]
            if under and area < 0.85 * cells.w * cells.h and difference(fill, under[-1].fill or fill) < 48:
                # The rest of the photo is flat enough to pass for a panel.
                box, has_grown = under[-1].box, True
            else:
                box, has_grown = _untangle(box, panels, content, scale)
            taken.add(box, box)
            yield Surface(box, fill, is_section=True, is_backdrop=has_grown or is_uneven(samples, fill))


def _untangle(box: Box, panels: Near[Surface], content: Near[Find], scale: float) -> tuple[Box, bool]:
    """Flowing layout has no overlaps. So it stops short of a panel that lies across its edge, or, if that would
    leave out something that stands on it, it takes the panel in. Also tells whether it did that."""
    has_grown = False
    for _ in range(8):
        over = [surface.box for surface in panels.touching(box) if share_in(box, surface.box) < 0.9]
        crossing = [other for other in over if cross(other, box, scale)]
        if not crossing:
            break
        own = [f.box for f in content.touching(box) if share_in(f.box, box) > 0.9]
        own = [
            find
            for find in own
            if not any(share_in(find, s.box) > 0.5 for s in panels.touching(find) if s.box in over)
        ]
        other, (left, top, right, bottom) = crossing[0], box.corners
        sides = (
            Box.from_corners(left, top, right, other.y),
            Box.from_corners(left, other.y + other.h, right, bottom),
            Box.from_corners(left, top, other.x, bottom),
            Box.from_corners(other.x + other.w, top, right, bottom),
        )
        rest = max(sides, key=lambda side: max(side.w, 0) * max(side.h, 0))
        if rest.w * rest.h > 0.3 * box.w * box.h and all(share_in(find, rest) > 0.9 for find in own):
            box = rest
        else:
            box, has_grown = box.union(*crossing), True
    return box, has_grown
