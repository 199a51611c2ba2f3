"""Charts and street maps, as SVG, for foreign screens."""

import math

from pix2code_tf.synth.colors import any_color, mix
from pix2code_tf.synth.page import Page


def chart(page: Page, width: float, height: float) -> str:
    rng, colors = page.rng, page.colors
    form, count = rng.choice(("bars", "bars", "line", "area", "ring")), rng.randint(5, 16)
    if form == "ring":
        radius = min(width, height) * 0.33
        thick = radius * rng.uniform(0.3, 1)
        circle = f'cx="{width / 2}" cy="{height / 2}" r="{radius}" fill="none" stroke-width="{thick}"'
        shares = [1, *sorted((rng.random() for _ in range(3)), reverse=True)]
        arcs = (
            f'<circle {circle} stroke="{any_color(rng)}" stroke-dasharray="{math.tau * radius * share} 9999"/>'
            for share in shares
        )
        return _svg(width, height, "".join(arcs))
    step = width / count
    points = [(step * (index + 0.5), height * rng.uniform(0.05, 0.85)) for index in range(count)]
    shapes = _stroke("".join(f"M0 {height * level / 4}H{width}" for level in range(1, 5)), colors.line, 1)
    if form == "bars":
        shapes += _stroke("".join(f"M{x:.0f} {y:.0f}V{height}" for x, y in points), colors.accent, step * 0.6)
    else:
        line = "M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in points)
        if form == "area":
            shapes += f'<path d="{line}V{height}H{step / 2}Z" fill="{colors.accent}" opacity=".3"/>'
        shapes += _stroke(line, colors.accent, 2.5)
    return _svg(width, height, shapes)


def street_map(page: Page, width: float, height: float) -> str:
    rng = page.rng
    land = mix(page.colors.page, "#b8b09a", 0.3)

    def spot() -> str:
        return f"{rng.uniform(-0.1, 1.1) * width:.0f} {rng.uniform(-0.1, 1.1) * height:.0f}"

    shapes = f'<rect width="{width}" height="{height}" fill="{land}"/>'
    for color in ("#6fbf73", "#6fbf73", "#5aa9e6"):
        shapes += f'<path d="M{spot()}Q{spot()} {spot()}L{spot()}Z" fill="{mix(land, color, 0.5)}"/>'
    lean = rng.uniform(-0.4, 0.4)
    streets = [f"M{rng.uniform(0, width):.0f} 0l{lean * height:.0f} {height}" for _ in range(12)]
    streets += [f"M0 {rng.uniform(0, height):.0f}l{width} {-lean * width:.0f}" for _ in range(12)]
    shapes += _stroke("".join(streets), page.colors.page, 4) + _stroke(
        f"M{spot()}Q{spot()} {spot()}", "#f2c14e", 8
    )
    pins = (
        f'<path d="M{spot()}l-9-15a10.5 10.5 0 1 1 18 0z" fill="#e0443a"/>' for _ in range(rng.randint(1, 6))
    )
    return _svg(width, height, shapes + "".join(pins))


def _stroke(commands: str, color: str, width: float) -> str:
    return f'<path d="{commands}" fill="none" stroke="{color}" stroke-width="{width:.1f}"/>'


def _svg(width: float, height: float, shapes: str) -> str:
    return f'<svg width="{width:.0f}" height="{height:.0f}">{shapes}</svg>'
