"""A random design system: the variables and variants of theme.css, and the fonts."""

from functools import cache
from pathlib import Path
from urllib.parse import quote

from pix2code_tf.synth import assets
from pix2code_tf.synth.colors import BLACK, WHITE, against, any_color, hsl, ink_on, mix, tone_color
from pix2code_tf.synth.ui.site import Site

# Most real pages name a font of the system, or fall back to one.
_SYSTEM_FONTS = {
    "Arial,sans-serif": 6,
    "system-ui": 2,
    "Verdana,sans-serif": 1,
    "serif": 0.7,
    "monospace": 0.3,
}
_VARIANTS: dict[str, dict[str, float]] = {
    "main": {"flat": 12, "gloss": 1, "gradient": 1, "ledge": 1.5, "inked": 0.5},
    "other": {"outlined": 3, "tonal": 2},
    "plain": {"outlined": 5, "filled": 3, "shaded": 2},
    "field": {
        "outlined": 11,
        "filled": 2,
        "shaded": 1.5,
        "underlined": 1.3,
        "material": 1,
        "inset": 1,
        "raised": 2,
    },
    "floating": {"inside": 1, "notched": 1},
    "arrow": {"native": 1, "drawn": 3},
    "check": {"solid": 5, "mixed": 3, "hollow": 1, "inked": 1.5, "native": 1.5},
    "switch": {"solid": 5, "outlined": 2, "thin": 1.5},
    "head": {"ruled": 4, "open": 3, "shaded": 1.5, "topped": 1},
    "table": {"ruled": 3, "grid": 1, "striped": 1.5, "caps": 3},
    "alert": {"tonal": 2, "outlined": 2, "barred": 1, "solid": 1},
    "badge": {"solid": 3, "tonal": 3, "outlined": 1},
    "tabs": {"lined": 4, "boxed": 2, "pills": 2, "segmented": 1},
    "pager": {"open": 1, "boxed": 1},
    "nav": {"bold": 2, "tonal": 3, "solid": 2, "lined": 1},
}
_STARK_VARIANTS: dict[str, dict[str, float]] = {
    "main": {"flat": 3, "ledge": 2, "inked": 1},
    "field": {"outlined": 6, "shaded": 1},
    "check": {"solid": 2, "hollow": 1, "inked": 3},
}
_HELD_OUT_VARIANTS = {("main", "gradient"), ("head", "shaded")}
_ARROWS = (
    '<path d="M3 6l5 5 5-5" fill="none" stroke-width="1.6"/>',
    '<path d="M3 6l5 5 5-5" fill="none" stroke-width="2.2"/>',
    '<path d="M4 6l4 4 4-4z"/>',
    '<path d="M5 6l3-3 3 3M5 10l3 3 3-3" fill="none" stroke-width="1.4"/>',
)


def head(site: Site) -> str:
    """The style sheets of a page."""
    look, framework = site.look, site.framework
    faces: list[str] = []
    font = _font(site, "font.body", faces)
    titles = _font(site, "font.head", faces) if look.chance("font.two", 0.2) else "inherit"
    variables = _colors(site) | _measures(site) | _controls(site) | {"head-font": titles}
    css = ":root{" + "".join(f"--{name}:{value};" for name, value in variables.items()) + "}"
    if not framework.sheets or look.chance("framework.ground", 0.6):
        css += "html body{background:var(--page)}"
    if not framework.sheets:
        leading = look.between("leading", 1.25, 1.65)
        css += f"body{{color:var(--ink);font:{text_size(site)}px/{leading} {font}}}"
        css += f":root{{color-scheme:{'dark' if site.colors.dark else 'light'}}}"
    else:
        css += f"@layer{{body{{font-family:{font};color:var(--ink)}}}}"
        if look.chance("framework.font", 0.5):
            css += f"html body{{font-family:{font}}}"
        if look.chance("framework.small", 0.3):
            css += "html{font-size:14px}"
    sheets = (*framework.sheets, Path(__file__).with_name("theme.css").resolve())
    links = "".join(f'<link rel="stylesheet" href="{sheet.as_uri()}">' for sheet in sheets)
    return f"{links}<style>{''.join(faces)}{css}{framework.markup.get('extra', '')}</style>"


def body_classes(site: Site) -> str:
    def variant(name: str, options: dict[str, float]) -> str:
        usual = {
            option: weight for option, weight in options.items() if (name, option) not in _HELD_OUT_VARIANTS
        }
        return site.look.pick(f"variant.{name}", usual, [option for option in options if option not in usual])

    variants = _VARIANTS | _STARK_VARIANTS if is_stark(site) else _VARIANTS
    return " ".join(f"{name}-{variant(name, options)}" for name, options in variants.items())


def text_size(site: Site) -> int:
    if site.framework.sheets:
        return 15
    if is_stark(site):
        return site.look.whole("size", 15, 20)
    return site.look.pick(
        "size", {11: 0.3, 12: 1, 13: 2, 14: 6, 15: 2, 16: 6, 17: 1, 18: 1, 19: 1.5, 20: 0.5}
    )


def _font(site: Site, use: str, faces: list[str]) -> str:
    """A CSS font family. What declares it is added to `faces`."""
    look = site.look
    if not look.held_out and look.chance(f"{use}.system", 0.4):
        return look.pick(use, _SYSTEM_FONTS)
    family = look.pick(use, assets.HELD_OUT_FONTS if look.held_out else assets.FONTS)
    faces.append(_faces(family))
    return f"'{family}'"


@cache
def font_files(family: str) -> list[Path]:
    """The upright ones. The browser slants them where it needs italics."""
    folder = assets.package_folder(f"fontpkg_{family.lower().replace(' ', '_')}")
    return [path for path in sorted(folder.glob("files/*.ttf")) if "Italic" not in path.name]


def _faces(family: str) -> str:
    rules = ""
    for path in font_files(family):
        weight = (
            "100 900"
            if "wght" in path.name
            else {"Regular": "400", "Bold": "700"}.get(path.stem.split("-")[-1])
        )
        if weight:
            rules += f"@font-face{{font-family:'{family}';font-weight:{weight};src:url({path.as_uri()})}}"
    return rules


def is_stark(site: Site) -> bool:
    """Square, thick and dark, as public services and brutalist sites are."""
    return site.look.chance("stark", 0.18)


def _colors(site: Site) -> dict[str, object]:
    look, colors, rng = site.look, site.colors, site.rng
    page, surface = colors.page, colors.surface
    if not colors.dark and look.chance("white", 0.75):
        page, surface = (
            look.pick("white.page", (WHITE, mix(WHITE, colors.muted, rng.uniform(0.03, 0.1)))),
            WHITE,
        )
    nearer = surface if colors.dark else page
    edge = mix(nearer, colors.ink, 0.1 + 0.5 * rng.random() ** 2.5)
    edge = colors.ink if is_stark(site) else edge
    soft = mix(surface if colors.dark else page, colors.ink, rng.uniform(0.045, 0.11))
    link = colors.accent if look.chance("link.accent", 0.7) else hsl(rng.uniform(205, 230), 0.8, 0.45)
    return {
        **{
            "page": page,
            "surface": surface,
            "ink": colors.ink,
            "muted": colors.muted,
            "fill": mix(soft, colors.ink, 0.12),
        },
        **{"line": mix(nearer, colors.ink, 0.06 + 0.25 * rng.random() ** 2), "edge": edge, "soft": soft},
        **{"accent": colors.accent, "on-accent": ink_on(colors.accent), "second": any_color(rng)},
        **{"link": against(link, nearer, 0.35), "gray": hsl(215, 0.08, 0.45), "cyan": hsl(195, 0.75, 0.42)},
        "green": mix(tone_color(look, "success", colors), BLACK, 0.15),
        "amber": tone_color(look, "warning", colors),
        "red": tone_color(look, "danger", colors),
        "focus": rng.choice((colors.accent, f"{colors.accent}44", f"{colors.accent}44", "#ffd23f")),
        "field": rng.choice((surface, surface, surface, page)),
        "addon": rng.choice((soft, soft, surface)),
        "check-line": rng.choice((edge, edge, mix(edge, colors.ink, 0.4))),
        "switch-on": look.pick("switch.on", {colors.accent: 4, "#34c759": 1}),
        "range-on": rng.choice((colors.accent, colors.accent, "var(--fill)")),
        "thumb-color": rng.choice((colors.accent, colors.accent, WHITE)),
    }


def _measures(site: Site) -> dict[str, object]:
    look, rng, stark = site.look, site.rng, is_stark(site)
    shadow = look.pick(
        "card.shadow",
        {"none": 5, "0 1px 3px #0002": 3, "0 0 1px #0003,0 1px 3px #0003": 1, "0 4px 16px #0002": 1},
    )
    return {
        "gap": f"{rng.randint(8, 20)}px",
        "pad": f"{rng.randint(12, 24)}px",
        "margin": f"{rng.randint(10, 18) if site.phone else rng.randint(14, 36)}px",
        "cell": f"{rng.randint(5, 13)}px",
        "radius": f"{0 if stark else site.page.radius}px",
        "small": f"{1 if stark else rng.uniform(0.8, 1):.2f}em",
        "ratio": f"{rng.uniform(1.13, 1.2 if site.phone else 1.3):.2f}",
        "head-weight": look.pick("head.weight", {300: 0.4, 400: 1, 500: 2, 600: 3, 700: 5, 800: 1}),
        "head-spacing": rng.choice(("0", "0", "-.02em")),
        "head-case": look.pick("head.case", {"none": 15, "uppercase": 1}),
        "link-line": "underline" if stark or site.maybe(0.25) else "none",
        "card-edge": f"{1 if shadow == 'none' else rng.randint(0, 1)}px",
        "card-shadow": shadow,
        "badge": f"{1 if stark else rng.uniform(0.68, 0.88):.2f}em",
        "badge-radius": f"{0 if stark else rng.choice((3, 4, 6, 99, 99))}px",
        "bar": f"{rng.choice((3, 4, 6, 8, 8, 12, 16))}px",
        "bubble": f"{rng.choice((4, 10, 18))}px",
        "crumb": rng.choice(("'/'", "'\u203a'", "'>'")),
    }


def _controls(site: Site) -> dict[str, object]:
    look, rng, stark, size = site.look, site.rng, is_stark(site), text_size(site)
    radius = (
        0 if stark else look.pick("control.radius", {0: 1.5, 2: 1, 3: 1, 4: 4, 6: 4, 8: 3, 12: 1, 99: 0.7})
    )
    check = rng.randint(24, 44) if site.maybe(0.7 if stark else 0.04) else max(12, size + rng.randint(-1, 7))
    pen = f'fill="{site.colors.muted}" stroke="{site.colors.muted}"'
    arrow = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" {pen}>{rng.choice(_ARROWS)}</svg>'
    return {
        "height": f"{look.whole('control.height', size * 1.95, size * (2.4 if stark else 3.1))}px",
        "button-pad": f"{rng.uniform(0.6, 1.6):.2f}em",
        "button-edge": f"{look.pick('button.edge', {1: 5, 2: 1})}px",
        "button-radius": f"{99 if look.chance('button.pill', 0 if stark else 0.12) else radius}px",
        "button-size": f"{rng.choice((0.88, 1, 1, 1))}em",
        "button-weight": rng.choice((400, 400, 500, 500, 600, 700)),
        "button-case": look.pick("button.case", {"none": 7, "uppercase": 1}),
        "button-shadow": rng.choice(("none", "none", "none", "0 1px 2px #0001", "0 2px 4px #0004")),
        "ledge": f"{rng.randint(2, 4)}px",
        "label-size": f"{rng.choice((0.85, 0.92, 1, 1))}em",
        "label-weight": rng.choice((400, 500, 600, 700)),
        "field-edge": f"{rng.choice((1, 2, 2, 2, 3)) if stark else look.pick('field.edge', {1: 10, 2: 1})}px",
        "field-radius": f"{radius}px",
        "field-pad": f"{rng.uniform(0.3, 0.5) if stark else rng.uniform(0.5, 1):.2f}em",
        "hint": f"{rng.uniform(0.6, 1):.2f}",
        "resize": rng.choice(("none", "vertical", "vertical")),
        "arrow": f'url("data:image/svg+xml,{quote(arrow)}")',
        "arrow-size": f"{rng.randint(12, 18)}px",
        "check": f"{check}px",
        "check-edge": f"{2 if stark else rng.choice((1, 1, 2))}px",
        "check-radius": f"{0 if stark else rng.choice((0, 2, 3, 4, 4, 5))}px",
        "tick": f"{max(2, check // 8)}px",
        "pip": f"{rng.uniform(0.36, 0.56):.2f}",
        "switch": f"{look.whole('switch.height', 15, 31)}px",
        "switch-long": look.between("switch.long", 1.6, 2.1),
        "switch-radius": f"{look.pick('switch.radius', {99: 12, 4: 1})}px",
        "knob": f"{rng.choice((2, 2, 3))}px",
        "thumb": f"{rng.randint(12, 26)}px",
        "track": f"{rng.randint(2, 7)}px",
    }
