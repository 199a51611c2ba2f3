"""A page under construction, and the three things that every look is made of: boxes, text and icons.

In a sketch, boxes paint nothing themselves: they are noted as shapes, which sketch.py draws once laid out.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from pix2code_tf.kits import Kit
from pix2code_tf.synth import assets, colors, icons
from pix2code_tf.synth.look import Look

UNDERLAY = "underlay"  # the id of the layer behind everything else
ROUND = 999  # a radius that makes a circle or a pill
HEAVY = 4  # a border that a pen goes over again and again
COLUMN = "flex-direction:column;"
CENTER = "align-items:center;justify-content:center;"
TICK = '<path d="M5 12.5l5 5L19.5 7" fill="none" stroke="currentColor" stroke-width="3.2"/>'
_BASE_CSS = "div{display:flex;box-sizing:border-box}div,p,svg{flex:none;position:relative}body,p{margin:0}"


@dataclass(frozen=True)
class Shape:
    key: str
    form: str  # "box", "heavy", "crossed" (a picture), "writing" or "heading"
    color: str
    shaded: bool = False
    radius: float = 0


class Page:
    def __init__(self, kit: Kit, look: Look, phone: bool) -> None:
        self.kit, self.look, self.rng, self.phone = kit, look, look.rng, phone
        self.sketch = look.chance("sketch", 0.08 if phone else 0.25)
        self.colors = colors.palette(look, self.sketch)
        self.font = assets.font(look, self.sketch)
        if phone:
            self.width = look.whole("width", 320, 430)
            self.height = min(950, round(self.width * look.between("aspect", 1.5, 2.25)))
            size = look.between("text.size", 12.5, 19)
        else:
            usual = look.chance("usual_window", 0.65)
            self.width = look.whole("width", *((1000, 1440) if usual else (900, 1920)))
            self.height = round(
                self.width * look.between("aspect", *((0.5, 0.75) if usual else (0.47, 1.15)))
            )
            size = look.between("text.size", 13 + (self.width > 1500), 19.5) * (1.15 if self.sketch else 1)
        self.size = round(
            size * max(1, 0.47 / assets.letter_width(self.font)), 1
        )  # small hands are set larger
        self.radius = look.pick("radius", (0, 0, 3, 4, 6, 8, 10, 12, 16))
        self.shapes: list[Shape] = []
        self.written: dict[str, str] = {}  # by element id
        self.states: dict[str, dict[str, Any]] = {}
        self.has_neighbour = False  # whether another card follows, in its row, the one being drawn
        self._count = 0

    def next_key(self) -> str:
        """The id of the next element of the program, in the order of `Program.walk`."""
        self._count += 1
        return element_key(self._count - 1)

    def letters(self, room: float, size: float | None = None) -> float:
        """About how many letters fit in `room`."""
        return room / (assets.letter_width(self.font) * (size or self.size) * 1.1)

    def box(
        self,
        css: str,
        inner: str = "",
        *,
        fill: str = "",
        line: str = "",
        thick: float = 1,
        radius: float = 0,
        shadow: str = "",
        key: str = "",
    ) -> str:
        """A flex box. `fill` is any CSS background, and `line` the colour of its border."""
        if not self.sketch:
            if line and thick < 2 and not self.phone and self.look.chance("hairlines", 0.5):
                line += "90"  # the engine draws a border at least a pixel wide, where scaling would fade it
            css += f";background:{fill}" * bool(fill) + f";border:{thick}px solid {line}" * bool(line)
            css += f";border-radius:{radius}px" * bool(radius) + f";box-shadow:{shadow}" * bool(shadow)
        elif fill or line:
            plain = fill if len(fill) == len(colors.WHITE) else self.colors.ink
            shaded = bool(fill) and abs(colors.brightness(plain) - colors.brightness(self.colors.page)) > 0.12
            color = colors.against(plain if shaded else line or self.colors.ink, self.colors.page)
            key = self.note(
                "heavy" if thick >= HEAVY else "box",
                color,
                key,
                shaded,
                radius,
            )
        return f'<div{_id(key)} style="{css}">{inner}</div>'

    def rule(self, color: str = "", thick: float = 1, css: str = "") -> str:
        return self.box(f"height:{thick}px;align-self:stretch;{css}", fill=color or self.colors.line)

    def note(self, form: str, color: str, key: str = "", shaded: bool = False, radius: float = 0) -> str:
        """Have the pen draw a shape in the box with the id that this returns."""
        self.shapes.append(Shape(key or f"s{len(self.shapes)}", form, color, shaded, radius))
        return self.shapes[-1].key

    def text(
        self,
        lines: str | Sequence[str],
        color: str = "",
        size: float | None = None,
        weight: int = 0,
        *,
        css: str = "",
        key: str = "",
        owner: str = "",
    ) -> str:
        """Text whose box hugs its lines. It is recorded as that of the element `key` or `owner`."""
        lines = [lines] if isinstance(lines, str) else lines
        size = size or self.size
        if self.sketch and self._scribbles(len(lines) > 1 or len(lines[0]) > 24):
            em = assets.letter_width(self.font) * size
            form = "heading" if weight >= 600 else "writing"
            strokes = "".join(
                f'<div id={self.note(form, self.colors.ink)} style="width:{len(line) * em:.0f}px;'
                f'height:{size * 1.2:.0f}px"></div>'
                for line in lines
            )
            return f'<div{_id(key)} style="{COLUMN}{css}">{strokes}</div>'
        if owner or key:
            self.written[owner or key] = " ".join(lines)
        color = self.colors.ink if self.sketch else color
        style = (
            f"font-size:{size:.1f}px;"
            + f"color:{color};" * bool(color)
            + f"font-weight:{weight};" * bool(weight)
        )
        return f'<p{_id(key)} style="{style}{css}">{"<br>".join(map(escape, lines))}</p>'

    def icon(self, meaning: str, size: float, color: str) -> str:
        return self.svg(icons.icon(self.look, meaning, self.sketch), size, color)

    def svg(self, shapes: str, size: float, color: str) -> str:
        """Shapes in a square of 24. By hand they come out a little askew."""
        if self.sketch:
            turn, lean = self.rng.uniform(-7, 7), self.rng.uniform(-6, 6)
            shapes = f'<g transform="rotate({turn:.0f} 12 12) skewX({lean:.0f})">{shapes}</g>'
        shapes = shapes.replace("currentColor", color)
        return f'<svg width="{size:.0f}" height="{size:.0f}" viewBox="0 0 24 24">{shapes}</svg>'

    def shadow(self) -> str:
        """The shadow of a raised surface; most looks have none."""
        if not self.look.chance("shadow", 0.22):
            return ""
        blur = self.look.whole("shadow.blur", 2, 12)
        return f"0 {blur // 3 + 1}px {blur}px rgba(0,0,0,{self.look.between('shadow.depth', 0.12, 0.35)})"

    def document(self, body: str) -> str:
        weight = self.look.pick("text.weight", {400: 8, 500: 2, 300: 0.5})
        spacing = self.look.pick("text.spacing", {0: 6, 0.3: 1, -0.2: 1})
        return (
            f"<style>{_BASE_CSS}p{{white-space:nowrap}}</style>"
            f'<body style="background:{self.colors.page};color:{self.colors.ink};'
            f"font:{weight} {self.size}px/1.2 '{self.font}';letter-spacing:{spacing}px\">"
            f'<div id={UNDERLAY} style="position:absolute;left:0;top:0"></div>'
            f'<div style="{COLUMN}width:{self.width}px;height:100vh">{body}</div>'
        )

    def _scribbles(self, long: bool) -> bool:
        which = self.look.pick("sketch.scribbles", {"none": 5, "paragraphs": 3, "all": 2})
        return which == "all" or (which == "paragraphs" and long)


def element_key(index: int) -> str:
    return f"n{index}"


def square(side: float) -> str:
    return f"width:{side:.0f}px;height:{side:.0f}px;"


def placed(x: float, y: float, width: float, height: float) -> str:
    return f"position:absolute;left:{x:.1f}px;top:{y:.1f}px;width:{width:.1f}px;height:{height:.1f}px;"


def _id(key: str) -> str:
    return f" id={key}" if key else ""
