"""Icons with random proportions, so that a network learns each idea and not a dozen fixed pictures of it.

Shapes lie in a square of 24 and inherit their stroke. A classic icon has the form of iOS's system tabs.
"""

import math
from random import Random

_SOLID = ' fill="currentColor" fill-opacity="1"'


def drawn_icon(rng: Random, meaning: str, classic: bool) -> str:
    fill = _SOLID if not classic and rng.random() < 0.4 else ""
    return _DRAWINGS[meaning](rng, fill, classic)


def _circle(x: float, y: float, radius: float, fill: str = "") -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}"{fill}/>'


def _rect(x: float, y: float, width: float, height: float, radius: float, fill: str = "") -> str:
    return (
        f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" rx="{radius:.1f}"{fill}/>'
    )


def _path(commands: str, fill: str = "") -> str:
    return f'<path d="{commands}"{fill}/>'


def _knocked_out(solid: str, holes: str) -> str:
    return f'<path fill-rule="evenodd" stroke="none" d="{solid}{holes}"{_SOLID}/>'


def _disc(x: float, y: float, radius: float) -> str:
    return (
        f"M{x - radius} {y}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0Z"
    )


def _add(rng: Random, fill: str, classic: bool) -> str:
    reach = rng.uniform(7, 10)
    return _path(f"M12 {12 - reach}v{2 * reach}M{12 - reach} 12h{2 * reach}")


def _search(rng: Random, fill: str, classic: bool) -> str:
    radius = rng.uniform(7.4, 8.4) if classic else rng.uniform(5.5, 8.6)
    centre, end = radius + rng.uniform(1.5, 3), rng.uniform(20.5, 22.5)
    rim = centre + radius * 0.71
    heavy = f' stroke-width="{rng.uniform(2, 3.5):.1f}"' if rng.random() < 0.3 else ""
    lens = fill if rng.random() < 0.4 else ""
    shapes = _circle(centre, centre, radius, lens) + _path(f"M{rim} {rim}L{end} {end}", heavy)
    return (
        f'<g transform="matrix(-1 0 0 1 24 0)">{shapes}</g>'
        if rng.random() < 0.08 and not classic
        else shapes
    )


def _contact(rng: Random, fill: str, classic: bool) -> str:
    frame = "ring" if classic else rng.choice(("none", "none", "none", "ring", "disc", "book"))
    if frame == "none":
        head, half, top = rng.uniform(3.4, 5), rng.uniform(6.5, 9.5), rng.uniform(13, 15.5)
        body = rng.choice(
            (
                f"M{12 - half} 21.5C{12 - half} {top - 2} {12 + half} {top - 2} {12 + half} 21.5",
                f"M{12 - half} 21.5V{top + 4}q0 -4 4 -4H{8 + half}q4 0 4 4V21.5",
                f"M12 22C{9 - half} 22 {11 - half} {top} 12 {top}C{13 + half} {top} {15 + half} 22 12 22",
            )
        )
        return _circle(12, 2.2 + head, head, fill) + _path(body + rng.choice(("", "Z")), fill)
    if classic:
        bust = "M4.5 19.5Q10 17.5 10 15.5C6.5 11 7.5 4.5 12 4.5S17.5 11 14 15.5Q14 17.5 19.5 19.5Q12 26 4.5 19.5Z"
        return _circle(12, 12, 11) + _path(bust, _SOLID)
    face, bust = _disc(12, 9.3, rng.uniform(2.8, 3.9)), "M5.8 18.6C8 13.6 16 13.6 18.2 18.6Q12 22.4 5.8 18.6Z"
    if frame == "disc":
        return _knocked_out(_disc(12, 12, 11), face + bust)
    outline = (
        _circle(12, 12, 10.3) if frame == "ring" else _rect(3.5, 2, 17, 20, 2) + _path("M1.5 7h3M1.5 16h3")
    )
    return outline + _path(face + bust, fill)


def _download(rng: Random, fill: str, classic: bool) -> str:
    holder = "box" if classic else rng.choice(("box", "tray", "tray", "tray", "line", "ring", "cloud"))
    top, tip = {"ring": (6.5, 17), "cloud": (10, 22)}.get(holder, (rng.uniform(1, 3), rng.uniform(14, 17)))
    wing, half = rng.uniform(3, 4 if holder in ("box", "ring") else 6), rng.uniform(7.5, 9.5)
    arrow = _path(f"M12 {top}V{tip}") + _path(f"M{12 - wing} {tip - wing}L12 {tip}l{wing} {-wing}", fill)
    if holder == "box":
        lid, r = rng.uniform(4.5, 8), 0 if classic else rng.uniform(0, 3)
        sides = f"q{-r} 0 {-r} {r}V{22 - r}q0 {r} {r} {r}H{12 + half - r}q{r} 0 {r} {-r}V{lid + r}q0 {-r} {-r} {-r}"
        return arrow + _path(f"M9 {lid}H{12 - half + r}{sides}H15")
    if holder == "tray":
        rim, r = rng.uniform(12, 18), rng.uniform(0, 3.5)
        return arrow + _path(
            f"M{12 - half} {rim}V{21.5 - r}q0 {r} {r} {r}H{12 + half - r}q{r} 0 {r} {-r}V{rim}"
        )
    if holder == "cloud":
        return arrow + _path(
            "M7.5 16.5H6A4.6 4.6 0 0 1 5.5 7.5A6.6 6.6 0 0 1 18.3 7.5A4.6 4.6 0 0 1 18 16.5H16.5"
        )
    return arrow + (_circle(12, 12, 10.3) if holder == "ring" else _path(f"M{12 - half} 21h{2 * half}"))


def _more(rng: Random, fill: str, classic: bool) -> str:
    ringed = not classic and rng.random() < 0.2
    step = rng.uniform(4.3, 5.2) if ringed else rng.uniform(7.3, 8.4) if classic else rng.uniform(6, 8.8)
    radius = rng.uniform(1.1, 1.6) if ringed else rng.uniform(2, 2.5) if classic else rng.uniform(1.4, 2.7)
    upright = not classic and rng.random() < 0.25
    places = [(12.0, 12 + i * step) if upright else (12 + i * step, 12.0) for i in (-1, 0, 1)]
    dots = "".join(_disc(x, y, radius) for x, y in places)
    if ringed:
        return (
            _knocked_out(_disc(12, 12, 11), dots) if fill else _circle(12, 12, 10.3) + _knocked_out(dots, "")
        )
    return _path(dots) if classic or (radius > 1.9 and rng.random() < 0.5) else _knocked_out(dots, "")


def _home(rng: Random, fill: str, classic: bool) -> str:
    half, eaves, peak = rng.uniform(6.5, 9.5), rng.uniform(8.5, 12), rng.uniform(1.8, 3.5)
    door, lintel = rng.uniform(2, 3.4), rng.uniform(13, 16)
    doorway = f"H{12 + door}V{lintel}H{12 - door}V21.5"
    entry = rng.choice(("notch", "notch", "inner", "none", "sill"))
    walls = (
        f"M{12 - half} {eaves}L12 {peak}L{12 + half} {eaves}V21.5{doorway * (entry == 'notch')}H{12 - half}Z"
    )
    shapes = _path(walls, fill)
    if entry in ("inner", "sill"):
        shapes += _path(f"M12 21.5{doorway}" if entry == "inner" else rng.choice(("M9 17h6", "M12 14v4")))
    if rng.random() < 0.5:
        low = peak + (eaves - peak) * 11 / half
        shapes += _path(f"M1 {low}L12 {peak}L23 {low}")
    return shapes + (_path(f"M17.5 3.5V{eaves - 2}") if rng.random() < 0.25 else "")


def _dashboard(rng: Random, fill: str, classic: bool) -> str:
    form = rng.choice(("tiles", "tiles", "grid", "grid", "panel", "gauge", "gauge"))
    if form == "gauge":
        angle = rng.uniform(0.6, 2.4)
        dial = rng.choice(
            (_disc(12, 12, 10), "M4.5 20A10.3 10.3 0 1 1 19.5 20", "M2 18V15A10 10 0 0 1 22 15V18")
        )
        needle = f"M12 14l{6.5 * math.cos(angle)} {-6.5 * math.sin(angle)}"
        ticks = "M5.5 13h1M7.5 8.5l.7 .7M12 6.3v1M16.5 8.5l-.7 .7M17.5 13h1" * (rng.random() < 0.6)
        return _path(dial + rng.choice(("", "Z"))) + _path(needle + ticks) + _circle(12, 14, 1.3, _SOLID)
    radius = rng.uniform(0, 2.8)
    if form == "panel":
        walls = rng.choice(
            ("M2.5 9h19M9.5 9v12", "M12 3v18M2.5 12h19", "M10 3v18M10 12h11.5", "M12 3v18M2.5 14H12V9h9")
        )
        return _rect(2.5, 3, 19, 18, radius) + _path(walls)
    gap = rng.uniform(3.4, 4.6)
    side = (19 - gap) / 2
    shift = rng.choice((-1, 1)) * rng.uniform(1.8, 3) if form == "tiles" else 0
    return "".join(
        _rect(x, 2.5, side, split, radius, fill)
        + _rect(x, 2.5 + split + gap, side, 2 * side - split, radius, fill)
        for x, split in ((2.5, side + shift), (2.5 + side + gap, side - shift))
    )


def _notifications(rng: Random, fill: str, classic: bool) -> str:
    half, flare, top, rim = (
        rng.uniform(5, 7.2),
        rng.uniform(0.5, 3),
        rng.uniform(2.2, 4),
        rng.uniform(17, 18.5),
    )
    skirt = f"V{rim - 4}L{12 + half + flare} {rim}H{12 - half - flare}L{12 - half} {rim - 4}Z"
    bell = _path(f"M{12 - half} {top + half}a{half} {half} 0 0 1 {2 * half} 0{skirt}", fill)
    clapper = rng.choice((f"M9.3 {rim}a2.7 3.5 0 0 0 5.4 0", "M10 21.5h4", "M10 20.8q2 2.4 4 0"))
    knob = f"M12 {top}v-1.5" * (rng.random() < 0.5)
    return bell + _path(clapper + knob, fill) + (_circle(18, 5, 2.4, _SOLID) if rng.random() < 0.1 else "")


_DRAWINGS = {
    "add": _add,
    "contact": _contact,
    "dashboard": _dashboard,
    "download": _download,
    "home": _home,
    "more": _more,
    "notifications": _notifications,
    "search": _search,
}
