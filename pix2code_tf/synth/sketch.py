"""Draws a laid-out page's shapes by hand, as SVG: wobbly outlines, hachure, crossed boxes and scribbles."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from pix2code_tf.dsl import Box
from pix2code_tf.synth.colors import mix
from pix2code_tf.synth.page import Page, Shape

Point = tuple[float, float]
_WRITTEN = ("writing", "heading")


def sketch(page: Page, boxes: Mapping[str, Box]) -> str:
    pen = _Pen(page)
    shown = [shape for shape in page.shapes if shape.key in boxes]
    shown.sort(key=lambda shape: shape.form in _WRITTEN)  # or a marker's wash would hide the words
    strokes = pen.paper() + pen.frame() + "".join(pen.shape(shape, boxes[shape.key]) for shape in shown)
    style = f'fill="none" stroke-linecap="round" stroke-width="{pen.width:.1f}"'
    return f'<svg width="{page.width}" height="{page.height}"><g {style}>{strokes}</g></svg>'


class _Pen:
    def __init__(self, page: Page) -> None:
        self.page, self.look, self.rng = page, page.look, page.rng
        reach = 1 if page.phone else 1.5
        self.width = self.look.between("pen.width", 0.9, 2.3) * reach
        self.wobble = self.look.between("pen.wobble", 0.4, 2.2 if page.phone else 3) * reach
        self.passes = self.look.pick("pen.passes", (1, 1, 2))
        self.shaky = self.look.chance("pen.shaky", 0.45)  # many small wavers, where others draw one bow

    def paper(self) -> str:
        ruling = self.look.pick("paper", {"plain": 7, "squared": 1.5, "lined": 1})
        if ruling == "plain":
            return ""
        page, step = self.page, self.look.whole("paper.step", 18, 36)
        lines = [f"M0 {y}H{page.width}" for y in range(step, page.height, step)]
        if ruling == "squared":
            lines += [f"M{x} 0V{page.height}" for x in range(step, page.width, step)]
        return _path("".join(lines), mix(page.colors.page, "#5080b0", 0.2), 1)

    def frame(self) -> str:
        """The outline of the device or window, which many people draw first."""
        if not self.look.chance("pen.frame", 0.35):
            return ""
        page, edge = self.page, 2 + self.wobble
        box = Box(edge, edge, page.width - 2 * edge, page.height - 2 * edge)
        return self.shape(Shape("", "box", page.colors.ink, radius=14), box)

    def shape(self, shape: Shape, box: Box) -> str:
        left, top, right, bottom = box.corners
        if shape.form in _WRITTEN:
            return self._writing(box, shape.form == "heading")
        if box.h <= 4:
            middle = top + box.h / 2
            return _path(self._line((left, middle), (right, middle)), shape.color, max(self.width, box.h))
        radius = min(shape.radius, box.w / 2, box.h / 2)
        rounded = radius >= min(box.w, box.h) / 3 or (radius > 5 and self.look.chance("pen.rounds", 0.5))
        outline = "".join(
            self._loop(box, radius) if rounded else self._rectangle(box) for _ in range(self.passes)
        )
        paper = self.page.colors.page
        ground = paper if max(box.w, box.h) < 40 else "none"  # a thumb hides its track
        inner = ""
        if shape.form == "crossed":
            inner = _path(
                self._line((left, top), (right, bottom)) + self._line((left, bottom), (right, top)),
                shape.color,
            )
        elif shape.shaded:
            shading = self.look.pick("pen.shading", {"hachure": 5, "crossed": 1, "marker": 7})
            if shading == "marker":
                ground = mix(paper, shape.color, self.look.between("pen.marker", 0.07, 0.45))
            else:
                lines = self._hachure(box, radius, False) + self._hachure(box, radius, True) * (
                    shading == "crossed"
                )
                inner = _path(
                    lines, mix(paper, shape.color, self.look.between("pen.press", 0.5, 1)), self.width * 0.65
                )
        x, y = self._near((left, top), self.wobble)  # a wash does not keep to its outline
        place = f'x="{x:.1f}" y="{y:.1f}" width="{box.w}" height="{box.h}"'
        under = f'<rect {place} rx="{radius * rounded}" fill="{ground}"/>'
        color = shape.color if self.look.chance("pen.colors_outlines", 0.5) else self.page.colors.ink
        return under + inner + _path(outline, color, max(self.width * 2.4, 4.5) * (shape.form == "heavy"))

    def _near(self, point: Point, reach: float) -> Point:
        return point[0] + self.rng.uniform(-reach, reach), point[1] + self.rng.uniform(-reach, reach)

    def _line(self, start: Point, end: Point) -> str:
        length = math.dist(start, end)
        reach = self.wobble * min(1.5, 0.3 + length / 90)
        steps = min(14, 2 + int(length / 35)) if self.shaky else 3
        along = [
            (start[0] + (end[0] - start[0]) * i / steps, start[1] + (end[1] - start[1]) * i / steps)
            for i in range(steps + 1)
        ]
        return _curve([self._near(point, reach) for point in along])

    def _rectangle(self, box: Box) -> str:
        left, top, right, bottom = box.corners
        over = self.look.pick("pen.overshoot", (0, 0, 2, 5)) * min(1, box.h / 50)
        across = [self._line((left - over, y), (right + over, y)) for y in (top, bottom)]
        return "".join(across + [self._line((x, top - over), (x, bottom + over)) for x in (left, right)])

    def _loop(self, box: Box, radius: float) -> str:
        left, top, right, bottom = box.corners
        centres = [(right - radius, bottom - radius), (left + radius, bottom - radius)]
        centres += [(left + radius, top + radius), (right - radius, top + radius)]
        points = [
            (x + radius * math.cos(angle), y + radius * math.sin(angle))
            for quarter, (x, y) in enumerate(centres)
            for angle in ((quarter + part) * math.pi / 2 for part in (0, 0.5, 1))
        ]
        reach = self.wobble * min(1, box.h / 50)
        return _curve([self._near(point, reach) for point in points + points[:2]])

    def _hachure(self, box: Box, radius: float, mirrored: bool) -> str:
        inset = radius * 0.25
        x, y, width, height = box.x + inset, box.y + inset, box.w - 2 * inset, box.h - 2 * inset
        step = max(self.look.between("pen.hachure", 2.5, 5) * self.width, (width + height) / 90)
        lines = []
        for index in range(1, int((width + height) / step) + 1):
            at = index * step
            ends = [(max(0, at - height), min(at, height)), (min(at, width), max(0, at - width))]
            (x0, y0), (x1, y1) = (self._near((x + (width - u if mirrored else u), y + v), 1) for u, v in ends)
            lines.append(f"M{x0:.1f} {y0:.1f}L{x1:.1f} {y1:.1f}")
        return "".join(lines)

    def _writing(self, box: Box, heading: bool) -> str:
        style = self.look.pick("pen.writing", {"wave": 3, "scrawl": 3, "line": 3, "bar": 1})
        middle, ink = box.y + box.h / 2, self.page.colors.ink
        width = self.width * (2 if heading else 0.9)
        if style in ("line", "bar"):
            stroke = self._line((box.x, middle), (box.x + box.w, middle))
            if style == "bar":
                return _path(stroke, ink if heading else mix(ink, self.page.colors.page, 0.45), box.h * 0.4)
            return _path(stroke, ink, width)
        steps = max(4, int(box.w / box.h / self.look.between("pen.pitch", 0.2, 0.45)))
        swing, stray = (
            box.h * self.look.between("pen.swing", 0.18, 0.4),
            box.h * (0.2 if style == "scrawl" else 0.04),
        )
        points = [(box.x + box.w * i / steps, middle + swing * (-1) ** i) for i in range(steps + 1)]
        return _path(_curve([self._near(point, stray) for point in points]), ink, width)


def _curve(points: Sequence[Point]) -> str:
    """A smooth stroke from the first point to the last, bent by those between."""
    bends = "".join(
        f"Q{x:.1f} {y:.1f} {(x + u) / 2:.1f} {(y + v) / 2:.1f}" for (x, y), (u, v) in pairwise(points[1:])
    )
    return f"M{points[0][0]:.1f} {points[0][1]:.1f}{bends}L{points[-1][0]:.1f} {points[-1][1]:.1f}"


def _path(commands: str, color: str, width: float = 0) -> str:
    return f'<path d="{commands}" stroke="{color}"' + f' stroke-width="{width:.1f}"' * bool(width) + "/>"
