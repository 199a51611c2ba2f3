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


def _plate(rng: Random) -> str:
    """The outline of a disc or a rounded square that fills the icon."""
    r = rng.choice((10.5, 10.5, 10.5, rng.uniform(1, 7)))
    run, turn = 21 - 2 * r, f"a{r} {r} 0 0 1"
    return f"M{1.5 + r} 1.5h{run}{turn} {r} {r}v{run}{turn} {-r} {r}h{-run}{turn} {-r} {-r}v{-run}{turn} {r} {-r}Z"


def _on_plate(rng: Random, shapes: str, fill: str) -> str:
    """Closed `shapes`, cut out of a solid plate or set inside an outlined one."""
    return _knocked_out(_plate(rng), shapes) if fill else _path(_plate(rng)) + _knocked_out(shapes, "")


def _add(rng: Random, fill: str, classic: bool) -> str:
    reach = rng.uniform(7, 10)
    return _path(f"M12 {12 - reach}v{2 * reach}M{12 - reach} 12h{2 * reach}")


def _search(rng: Random, fill: str, classic: bool) -> str:
    radius = rng.uniform(7.4, 8.4) if classic else rng.uniform(5.5, 8.6)
    centre, end = radius + rng.uniform(1.5, 3), rng.uniform(20.5, 22.5)
    rim = centre + radius * 0.71
    heavy = f' stroke-width="{rng.uniform(2, 3.5):.1f}"' if rng.random() < 0.3 else ""
    lens = fill if rng.random() < 0.4 else ""
    if not classic and rng.random() < 0.25:  # a large lens with a stub of a handle, which may stand off
        radius, centre, end = rng.uniform(8.4, 9.6), 11.2, 22
        rim = centre + radius * 0.71 + rng.choice((0, 0, 2))
    glint = "M7 10a4 4 0 0 1 3.5 -3.5" * (not classic and rng.random() < 0.15)
    return _circle(centre, centre, radius, lens) + _path(f"M{rim} {rim}L{end} {end}", heavy) + _path(glint)


def _contact(rng: Random, fill: str, classic: bool) -> str:
    frame = (
        "ring"
        if classic
        else rng.choice(("none", "none", "none", "none", "ring", "ring", "disc", "disc", "book"))
    )
    if frame == "none":
        head, half, top = rng.uniform(3.4, 5), rng.uniform(6.5, 9.5), rng.uniform(13, 15.5)
        body = rng.choice(
            (
                f"M{12 - half} 21.5C{12 - half} {top - 2} {12 + half} {top - 2} {12 + half} 21.5",
                f"M{12 - half} 21.5V{top + 4}q0 -4 4 -4H{8 + half}q4 0 4 4V21.5",
                f"M12 22C{9 - half} 22 {11 - half} {top} 12 {top}C{13 + half} {top} {15 + half} 22 12 22",
                f"M{12 - half} {top + 2}q0 -2 2 -2H{10 + half}q2 0 2 2"
                f"C{12 + half} 24 {12 - half} 24 {12 - half} {top + 2}",
                f"M{12 - half} 18a{half} 4 0 1 0 {2 * half} 0a{half} 4 0 1 0 {-2 * half} 0",
                f"M{12 - half} 22a{half} {half + 1} 0 0 1 {2 * half} 0",
            )
        )
        return _circle(12, 2.2 + head, head, fill) + _path(body + rng.choice(("", "Z")), fill)
    if classic:
        bust = "M4.5 19.5Q10 17.5 10 15.5C6.5 11 7.5 4.5 12 4.5S17.5 11 14 15.5Q14 17.5 19.5 19.5Q12 26 4.5 19.5Z"
        return _circle(12, 12, 11) + _path(bust, _SOLID)
    face = _disc(12, rng.uniform(8, 9.6), rng.uniform(2.5, 3.7))
    half = rng.uniform(4.2, 6.2)
    bust = rng.choice(
        (
            "M5.8 18.6C8 13.6 16 13.6 18.2 18.6Q12 22.4 5.8 18.6Z",
            f"M{12 - half} 14H{12 + half}C{13 + half} 20.5 {11 - half} 20.5 {12 - half} 14Z",
            f"M{12 - half} 17a{half} 2.8 0 1 0 {2 * half} 0a{half} 2.8 0 1 0 {-2 * half} 0Z",
            f"M{12 - half} 18.5C{12 - half} 12.5 {12 + half} 12.5 {12 + half} 18.5Z",
        )
    )
    if frame == "disc":
        return _knocked_out(_plate(rng), face + bust)
    outline = _path(_plate(rng)) if frame == "ring" else _rect(3.5, 2, 17, 20, 2) + _path("M1.5 7h3M1.5 16h3")
    return outline + _path(face + rng.choice((bust, "M5.5 20C7 13.5 17 13.5 18.5 20")), fill)


def _block_arrow(rng: Random, top: float, tip: float, wing: float) -> str:
    """The outline of an arrow that points down, with a solid or a chevron head."""
    stem, neck = rng.uniform(0.9, wing * 0.45), tip - wing * rng.uniform(0.9, 1.2)
    barb = neck + rng.choice((0, wing * 0.35))
    return f"M{12 - stem} {top}H{12 + stem}V{barb}L{12 + wing} {neck}L12 {tip}L{12 - wing} {neck}L{12 - stem} {barb}Z"


def _solid_download(rng: Random, fill: str) -> str:
    holder = rng.choice(("plate", "box", "box", "cloud", "base", "base", "base"))
    if holder == "plate":
        sill = "M7 17h10v1.6H7Z" * (rng.random() < 0.4)
        return _on_plate(
            rng, _block_arrow(rng, 5.5, 15.5 if sill else 18, rng.uniform(3.5, 5.5)) + sill, fill
        )
    if holder == "box":
        box = "M6 7H18q3 0 3 3V19q0 3 -3 3H6q-3 0 -3 -3V10q0 -3 3 -3Z"
        return _knocked_out(box, _block_arrow(rng, 7, 18, 4.5)) + _path("M12 1.5V6.5")
    if holder == "cloud":
        cloud = "M6 20A5.6 5.6 0 0 1 5.5 9A6.6 6.6 0 0 1 18.3 9A5.6 5.6 0 0 1 18 20Z"
        return _knocked_out(cloud, _block_arrow(rng, 8.5, 18, 4.2))
    base = rng.choice(
        (
            "M4 21h16",
            "M3 16v5h18v-5",
            "M3 15q0 6 5 6h8q5 0 5 -6",
            "M3 17h4l3 2h4l3 -2h4v4.5H3Z",
            "M3 14a9 8 0 0 0 18 0",
        )
    )
    arrow = _block_arrow(rng, 2, rng.uniform(14, 16.5), rng.uniform(4.5, 7))
    return (_knocked_out(arrow, "") if fill or rng.random() < 0.6 else _path(arrow)) + _path(
        base, fill * ("Z" in base)
    )


def _download(rng: Random, fill: str, classic: bool) -> str:
    if not classic and rng.random() < 0.4:
        return _solid_download(rng, fill)
    holder = "box" if classic else rng.choice(("box", "tray", "tray", "tray", "line", "ring", "cloud"))
    top, tip = {"ring": (6.5, 17), "cloud": (10, 22)}.get(holder, (rng.uniform(1, 3), rng.uniform(14, 17)))
    wing, half = rng.uniform(3, 4 if holder in ("box", "ring") else 6), rng.uniform(7.5, 9.5)
    arrow = _path(f"M12 {top}V{tip}") + _path(f"M{12 - wing} {tip - wing}L12 {tip}l{wing} {-wing}", fill)
    if holder == "box":
        lid, r = rng.uniform(4.5, 8), 0 if classic else rng.uniform(0, 3)
        sides = f"q{-r} 0 {-r} {r}V{22 - r}q0 {r} {r} {r}H{12 + half - r}q{r} 0 {r} {-r}V{lid + r}q0 {-r} {-r} {-r}"
        return arrow + _path(f"M9 {lid}H{12 - half + r}{sides}H15")
    if holder == "tray":
        rim, r = rng.uniform(9, 18), rng.uniform(0, 5)
        return arrow + _path(
            f"M{12 - half} {rim}V{21.5 - r}q0 {r} {r} {r}H{12 + half - r}q{r} 0 {r} {-r}V{rim}"
        )
    if holder == "cloud":
        return arrow + _path(
            "M7.5 16.5H6A4.6 4.6 0 0 1 5.5 7.5A6.6 6.6 0 0 1 18.3 7.5A4.6 4.6 0 0 1 18 16.5H16.5"
        )
    return arrow + (_path(_plate(rng)) if holder == "ring" else _path(f"M{12 - half} 21h{2 * half}"))


def _more(rng: Random, fill: str, classic: bool) -> str:
    ringed = not classic and rng.random() < 0.12
    step = rng.uniform(4.3, 5.2) if ringed else rng.uniform(7.3, 8.4) if classic else rng.uniform(6, 8.8)
    radius = rng.uniform(1.1, 1.6) if ringed else rng.uniform(2, 2.5) if classic else rng.uniform(1, 2.7)
    upright = not classic and rng.random() < 0.25
    places = [(12.0, 12 + i * step) if upright else (12 + i * step, 12.0) for i in (-1, 0, 1)]
    dots = "".join(_disc(x, y, radius) for x, y in places)
    if ringed:
        return _on_plate(rng, dots, fill)
    if not classic and rng.random() < 0.12:
        return _knocked_out(
            "".join(
                f"M{x - radius} {y - radius}h{2 * radius}v{2 * radius}h{-2 * radius}Z" for x, y in places
            ),
            "",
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
    if rng.random() < 0.45:
        return _soft_home(rng, half + 1.6, eaves, fill)
    shapes = _path(walls, fill)
    if entry in ("inner", "sill"):
        shapes += _path(f"M12 21.5{doorway}" if entry == "inner" else rng.choice(("M9 17h6", "M12 14v4")))
    if rng.random() < 0.5:
        low = peak + (eaves - peak) * 11 / half
        shapes += _path(f"M1 {low}L12 {peak}L23 {low}")
    return shapes + (_path(f"M17.5 3.5V{eaves - 2}") if rng.random() < 0.25 else "")


def _soft_home(rng: Random, half: float, eaves: float, fill: str) -> str:
    """A rounded pentagon, whose walls may lean in, with a mere hint of a door."""
    r, lean = rng.uniform(1, 4.5), rng.choice((0, 0, rng.uniform(0.5, 2)))
    left, right = 12 - half, 12 + half
    walls = (
        f"M{left + 1.5} {eaves - 2}L10 3.2Q12 1.6 14 3.2L{right - 1.5} {eaves - 2}"
        f"Q{right} {eaves - 1} {right} {eaves + 1}"
        f"L{right - lean} {22 - r}q0 {r} {-r} {r}H{left + lean + r}q{-r} 0 {-r} {-r}"
        f"L{left} {eaves + 1}Q{left} {eaves - 1} {left + 1.5} {eaves - 2}Z"
    )
    doors = ("", "M8.5 17h7v1H8.5Z", "M11.4 14h1.2v5h-1.2Z", "M9 22V17a3 3 0 0 1 6 0V22Z", "M9 22V14h6V22Z")
    door = rng.choice((*doors, _disc(12, 14, 2.6), "M8 15.5q4 4 8 0q-4 5.5 -8 0Z"))
    return _knocked_out(walls, door) if fill else _path(walls + door)


def _dashboard(rng: Random, fill: str, classic: bool) -> str:
    form = rng.choice(("tiles", "tiles", "grid", "grid", "panel", "gauge", "gauge"))
    if form == "gauge":
        angle = rng.uniform(0.6, 2.4)
        dial = rng.choice(
            (_disc(12, 12, 10), "M4.5 20A10.3 10.3 0 1 1 19.5 20", "M2 18V15A10 10 0 0 1 22 15V18")
        )
        needle = f"M12 14l{6.5 * math.cos(angle)} {-6.5 * math.sin(angle)}"
        if fill:
            pointer = f"M10.5 14.5L{12 + 8 * math.cos(angle)} {14 - 8 * math.sin(angle)}L13.5 15.5L12 17Z"
            return _knocked_out(dial + "Z", pointer + _disc(5.5, 13, 1) + _disc(18.5, 13, 1))
        ticks = "M5.5 13h1M7.5 8.5l.7 .7M12 6.3v1M16.5 8.5l-.7 .7M17.5 13h1" * (rng.random() < 0.6)
        return _path(dial + rng.choice(("", "Z"))) + _path(needle + ticks) + _circle(12, 14, 1.3, _SOLID)
    radius = rng.uniform(0, 4.2)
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
    if rng.random() < 0.45:  # sides that swell and curve, in place of straight ones
        out, waist = half + flare, rng.uniform(half - 1, half + 1)
        sag = rng.choice((0, rng.uniform(1, 3)))
        outline = (
            f"M{12 - half} {top + half}a{half} {half} 0 0 1 {2 * half} 0"
            f"C{12 + waist} {rim - 3} {13.5 + out} {rim - 2} {12 + out} {rim}Q12 {rim + sag} {12 - out} {rim}"
            f"C{10.5 - out} {rim - 2} {12 - waist} {rim - 3} {12 - half} {top + half}Z"
        )
        bell = _path(outline, fill)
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
