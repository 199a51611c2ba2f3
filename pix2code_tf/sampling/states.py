"""Read the state of a control from its pixels, cropped tight, and the colour behind it."""

import cv2
import numpy as np

from pix2code_tf.sampling.pixels import Color, commonest, contrast, difference, is_vivid, luma, vivid_color

_SIDE = 32  # controls are compared at this height


def switch_is_on(pixels: np.ndarray) -> bool:
    """On when the thumb is at the right; where no thumb stands out, when the track has a hue."""
    width = max(round(_SIDE * pixels.shape[1] / pixels.shape[0]), _SIDE)
    small = cv2.resize(pixels, (width, _SIDE), interpolation=cv2.INTER_LINEAR).astype(np.float32)
    left, right = _thumb_edge(small), _thumb_edge(small[:, ::-1])
    if width > 1.25 * _SIDE and max(left, right) > 1.6 * min(left, right) + 3:
        return right > left
    return vivid_color(pixels) is not None


def _thumb_edge(small: np.ndarray) -> float:
    """The contrast across the clearest arc that bulges from the left end towards the middle."""
    angles = np.radians(np.linspace(-50, 50, 11))
    centres, radii = np.linspace(0.4, 0.8, 9) * _SIDE, np.linspace(0.22, 0.5, 10) * _SIDE
    centre, radius, angle = np.meshgrid(centres, radii, angles, indexing="ij")

    def ring(offset: float) -> np.ndarray:
        x = (centre + (radius + offset) * np.cos(angle)).astype(int).clip(0, small.shape[1] - 1)
        return small[(_SIDE / 2 + (radius + offset) * np.sin(angle)).astype(int), x]

    steps = np.abs(ring(1.3) - ring(-1.3)).max(axis=-1)  # (centres, radii, angles)
    return float(np.percentile(steps, 20, axis=-1).max())


def is_checked(pixels: np.ndarray, behind: Color) -> bool:
    """A checkbox or radio button is on when its middle holds a mark or a strong fill."""
    small = cv2.resize(pixels, (_SIDE, _SIDE), interpolation=cv2.INTER_LINEAR)
    y, x = np.mgrid[:_SIDE, :_SIDE] - (_SIDE - 1) / 2
    middle = small[np.hypot(x, y) < 0.27 * _SIDE]
    fill = commonest(middle)
    if np.percentile(contrast(middle[None], fill), 92) > 45 or (
        is_vivid(fill) and difference(fill, behind) > 45
    ):
        return True
    if luma(fill) > 235:  # an empty white well, unless it is a dot with a ring of another colour around it
        ring = small[np.abs(np.hypot(x, y) - 0.35 * _SIDE) < 1]
        return difference(fill, behind) > 90 and bool(np.median(contrast(ring[None], fill)) > 90)
    return difference(fill, behind) > 90


def slider_position(pixels: np.ndarray, behind: Color) -> float:
    """From 0 to 1: where the thumb bulges from the track, or else where the track changes colour."""
    height, width = pixels.shape[:2]
    strength = contrast(pixels, behind)
    for faintest in (40, 12, 4):
        ink = strength > faintest
        thickness = (height - ink[::-1].argmax(axis=0) - ink.argmax(axis=0)) * ink.any(axis=0)
        track = np.percentile(thickness, 70)
        if thickness.max() >= max(1.4 * track, track + 3, 0.5 * height):
            thumb = np.flatnonzero(thickness > (thickness.max() + track) / 2)
            if np.ptp(thumb) < 2.5 * height:
                inset = min(thickness.max(), width / 2) / 2  # the thumb's middle stops short of the ends
                return float(np.clip((thumb.mean() + 0.5 - inset) / (width - 2 * inset), 0, 1))
    row = pixels[height // 2].astype(float)
    drift = np.abs(np.cumsum(row - row.mean(axis=0), axis=0)).sum(axis=1)  # peaks at a step in colour
    if drift.max() < width:
        return float(vivid_color(pixels) is not None)
    return float(drift.argmax() + 1) / width


def selected_tab(tabs: list[tuple[Color, Color]], bar: Color) -> int | None:
    """Of tabs given as (ink, fill), the one that stands out from the others, if any does."""

    def apart(a: tuple[Color, Color], b: tuple[Color, Color]) -> float:
        change = np.subtract(a[0], b[0])  # a thin icon is paler than a solid one, so hue counts for more
        return float(np.ptp(change) + 0.6 * abs(change.mean()) + 4 * max(difference(a[1], b[1]) - 3, 0))

    def emphasis(tab: tuple[Color, Color]) -> float:
        ink, fill = tab
        return 8 * difference(fill, bar) + 2 * (max(ink) - min(ink)) + difference(ink, bar)

    if len(tabs) < 2:
        return None
    nearest = [min(apart(tab, other) for other in tabs[:i] + tabs[i + 1 :]) for i, tab in enumerate(tabs)]
    odd = max(range(len(tabs)), key=lambda i: (nearest[i], emphasis(tabs[i])))
    return odd if nearest[odd] > 22 and emphasis(tabs[odd]) > 0.8 * max(map(emphasis, tabs)) else None
