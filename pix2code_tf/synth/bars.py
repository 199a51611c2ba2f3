"""Built-in looks of the bars that hold tabs: a phone's tab bar and a site's navigation."""

from collections.abc import Callable, Sequence

from pix2code_tf.kits import Element
from pix2code_tf.synth import words
from pix2code_tf.synth.colors import against, brightness, hsl, ink_on, mix
from pix2code_tf.synth.page import CENTER, COLUMN, HEAVY, ROUND, Page, square

# A bar asks its caller to draw its children, and offers this for those that are tabs.
DrawTab = Callable[[Element, str], str]
DrawChildren = Callable[[DrawTab, float], Sequence[str]]


def tab_bar_height(page: Page) -> int:
    least = 0 if _captions(page) == "none" else 46
    return max(least, page.look.whole("tabs.height", 48, 76)) + 12 * page.look.chance("tabs.float", 0.12)


def _captions(page: Page) -> str:
    return page.look.pick("tabs.captions", {"names": 3.5, "any": 3, "none": 3.5})


def tab_bar(page: Page, key: str, count: int, children: DrawChildren) -> str:
    look, colors, rng = page.look, page.colors, page.rng
    style = look.pick("tabs", {"lined": 5, "filled": 3, "bare": 1, "colored": 0 if page.sketch else 1.3})
    floats = look.chance("tabs.float", 0.12)
    height = tab_bar_height(page) - 12 * floats
    margin = look.whole("tabs.margin", 10, 30) * floats
    room = (page.width - 2 * margin) / max(count, 1)
    ground = (
        colors.page
        if style == "bare"
        else look.pick("tabs.color", (colors.surface, colors.surface, colors.page))
    )
    idle = {"muted": colors.muted, "ink": colors.ink, "accent": colors.accent, "mixed": ""}[
        look.pick("tabs.ink", {"muted": 6, "ink": 3, "accent": 1})
    ]
    active = colors.accent
    if style == "colored":
        ground = look.pick("tabs.colored", (colors.accent, hsl(220, 0.15, 0.14)))
        active = ink_on(ground)
        idle = mix(ground, active, 0.72)
    captions = _captions(page)
    text_size = look.between("tabs.text", 9.5, 13)
    side = min(look.whole("tabs.icon", 18, 31), height - 4 - 20 * (captions != "none"))
    marker = look.pick(
        "tabs.marker", {"none": 6, "pill": 2.2, "solid": 0.6, "line": 0.7, "dash": 0.9, "tile": 0.8}
    )
    current = rng.randrange(max(count, 1)) if look.chance("tabs.selects", 0.8) else -1
    order = iter(range(count))
    inline = room > 110 and look.chance("tabs.inline", 0.1)  # the caption beside the icon
    flow = "gap:6px" if inline else f"{COLUMN}gap:{look.whole('tabs.gap', 1, 4)}px"

    def tab(element: Element, tab_key: str) -> str:
        by_kind = any(other.selected for other in page.kit.elements.values())
        selected = element.selected if by_kind else next(order) == current
        color = against(
            active if selected else idle or rng.choice((colors.ink, colors.ink, "#777777")), ground
        )
        wash = mix(ground, color, 0.2)
        solid = selected and marker == "solid" and not page.sketch
        wash = color if solid else wash
        inner = page.icon(element.icon, side, ground if solid else color)
        if look.chance("tabs.badged", 0.08) and rng.random() < 0.35:  # something new is waiting there
            badge = f"position:absolute;left:70%;top:0;{square(rng.randint(6, 12))}"
            inner = page.box("", inner + page.box(badge, fill="#e5383b", radius=ROUND))
        if marker in ("pill", "solid"):
            css = (
                f"{CENTER}width:{min(room - 4, side * 2.4):.0f}px;height:{side + 4}px"
                if selected
                else "margin:2px 0"
            )
            inner = page.box(css, inner, fill=wash * selected, radius=ROUND)
        if captions != "none" and (selected or not look.chance("tabs.shifting", 0.05)):
            names = words.ICON_NAMES.get(element.icon, ())
            letters = page.letters(room - 6 - 2.4 * side * inline, text_size)
            name = names[0] if names and look.chance("tabs.usual_names", 0.7) else rng.choice(names or ("",))
            if captions == "any" or not 0 < len(name) <= letters:
                name = words.phrase(look, min(letters, 11), 1)
            inner += page.text(name, color, text_size, owner=tab_key)
        inner = page.box(f"align-items:center;{flow}", inner, key=tab_key)
        if selected and marker == "line":
            inner += page.rule(color, 3, "position:absolute;top:0;left:15%;right:15%")
        if selected and marker == "dash":
            reach = look.whole("tabs.dash", 4, 40)
            inner += page.box(
                f"position:absolute;bottom:2px;left:calc(50% - {reach / 2}px);width:{reach}px;height:3px",
                fill=color,
                radius=2,
            )
        if not page.sketch and look.chance("tabs.divided", 0.08):
            inner += page.box(
                "position:absolute;right:0;top:0;bottom:0;width:1px", fill=mix(ground, color, 0.2)
            )
        share = rng.uniform(0.7, 1.5) if look.chance("tabs.uneven", 0.05) and captions == "none" else 1
        justify = rng.choice(("center", "center", "flex-end")) if share != 1 else "center"
        css = f"flex:{share:.2f} 1 0;align-items:center;justify-content:{justify};padding:0 {12 * (share != 1)}px"
        return page.box(css, inner, fill=wash * (selected and marker == "tile"), radius=page.radius)

    tabs = "".join(children(tab, room))
    css = f"height:{height}px;justify-content:space-around;"
    if floats:
        radius = look.pick("tabs.radius", (12, 20, ROUND))
        line = colors.line * (style != "colored")
        return page.box(
            f"{css}margin:0 {margin}px 12px",
            tabs,
            fill=ground,
            line=line,
            radius=radius,
            shadow=page.shadow(),
            key=key,
        )
    if style == "lined" or (style == "filled" and ground == colors.page):
        tabs += page.rule(css="position:absolute;left:0;right:0;top:0")
    boxed = style != "bare" and (not page.sketch or style == "filled")
    return page.box(css, tabs, fill=ground * boxed, key=key)


def nav_bar_height(page: Page) -> int:
    return _tab_height(page) + 2 * page.look.whole("nav.margin", 3, 22) + page.look.whole("nav.below", 0, 22)


def _tab_height(page: Page) -> int:
    return page.look.whole("nav.height", 28, 56)


def nav_bar(page: Page, key: str, count: int, children: DrawChildren, margin: float) -> str:
    """A bar across the page, whose content keeps `margin` from each side."""
    look, colors = page.look, page.colors
    styles = {
        "pills": 4,
        "solid": 2,
        "outlined": 2,
        "underline": 5,
        "folder": 3.5,
        "tinted": 2.5,
        "links": 1.5,
        "segments": 1.2,
        "track": 2,
    }
    if page.sketch:
        styles = {"outlined": 9, "pills": 1, "underline": 1.5, "segments": 1, "boxed": 1, "stressed": 2}
    style = look.pick("nav", styles, held_out=["overline"])
    bar = look.pick(
        "nav.bar",
        {"none": 4, "ruled": 2, "surface": 2.5} | ({} if page.sketch else {"dark": 1.5, "accent": 1}),
    )
    ground = {
        "surface": colors.surface,
        "dark": hsl(215, 0.15, look.between("nav.dark", 0.08, 0.25)),
        "accent": colors.accent,
    }.get(bar, colors.page)
    ink = ink_on(ground) if bar in ("dark", "accent") else colors.ink
    accent = ink if bar == "accent" else against(colors.accent, ground)
    muted = mix(ground, ink, look.between("nav.muted", 0.55, 0.75))
    idle = look.pick("nav.ink", (muted,) if style in ("links", "track") else (muted, ink, accent, accent))
    height, pad = _tab_height(page), look.whole("nav.pad", 6, 26)
    gap = 0 if style == "segments" else look.whole("nav.gap", 2, 28)
    if not page.sketch and not look.chance("native", 0) and look.chance("nav.tight", 0.3):
        pad, gap = (2, look.whole("nav.apart", 8, 16)) if style == "underline" else (6, min(gap, 5))
    gap = min(gap, 4) if style == "track" else gap
    radius = 0 if style == "segments" else look.pick("nav.radius", (page.radius, page.radius, 5, ROUND))
    radius = page.radius if look.chance("native", 0) else radius
    brand = _brand(page, ink, accent) if look.chance("nav.brand", 0.25) and not page.phone else ""
    room = (page.width - 2 * margin - 240 * bool(brand)) / max(count, 1) - gap
    pad = min(pad, int(room / 6))
    fills = look.chance("nav.fill", 0.1) and not brand
    upper = look.chance("nav.upper", 0.12)
    inked = not look.chance("native", 0) and look.chance("nav.inked", 0.5 if page.sketch else 0.1)
    line, wash = mix(ground, ink, 1 if page.sketch else 0.3), mix(ground, ink, 0.11)

    def tab(element: Element, tab_key: str) -> str:
        on = element.selected
        fill, border, color, mark = "", "", idle, ""
        if style in ("pills", "solid", "outlined", "segments"):
            if on:
                fill = ink if inked else accent
                color = ink_on(fill)
            elif style == "solid":
                fill = look.pick("nav.idle", (wash, wash, mix(ground, ink, 0.2)))
                color = accent if abs(brightness(fill) - brightness(ground)) > 0.5 else against(idle, fill)
            elif style != "pills":
                border = line
        elif style == "stressed":  # every tab has a frame, and the current one a heavy frame or an underline
            border = ink
            if on and look.chance("nav.stress_below", 0.5):
                mark = page.rule(ink, 3, "position:absolute;left:12%;right:12%;bottom:5px")
        elif on and style == "track":  # it stands out of a groove that holds them all
            fill, color = (mix(ground, ink, 0.28) if brightness(ground) < 0.5 else ground), ink
        elif on and style == "tinted":
            fill = look.pick("nav.tint", (mix(ground, ink, 0.16), mix(ground, accent, 0.24)))
            color = against(look.pick("nav.active", (ink, accent)), fill, 0.4)
        elif on and style in ("folder", "boxed"):
            fill, border, color = (
                ground if bar != "surface" else colors.page,
                mix(ground, ink, look.between("nav.frame", 0.14, 0.4)),
                ink,
            )
            if style == "folder" and not page.sketch and look.chance("nav.open", 0.7):
                mark = page.rule(fill, 3, "position:absolute;left:0;right:0;bottom:-2px")  # open to the page
        elif on:
            color = look.pick("nav.active", (ink, accent))
            if style != "links":
                edge = "top" if style == "overline" else "bottom"
                mark = page.rule(
                    accent, look.pick("nav.mark", (2, 3, 3, 4)), f"position:absolute;left:0;right:0;{edge}:0"
                )
        bold = on and look.chance("nav.bold", 0.75 if style == "links" else 0.35)
        text = words.phrase(
            look,
            min(14, page.letters(room - 2 * pad, page.size * (1.3 if upper else 1.08))),
            1 if look.chance("nav.tight", 0) else look.pick("nav.words", (1, 2)),
        )
        framed = bool(fill or border or mark)
        text = page.text(
            text.upper() if upper else text,
            color,
            weight=700 * bold,
            key=tab_key * (not framed),
            owner=tab_key,
        )
        css = f"{CENTER}height:{height}px;padding:0 {pad}px;" + "flex:1;" * fills
        corner = min(radius, 6) if style == "folder" else radius
        thick = HEAVY if on and style == "stressed" and not mark else 1
        return page.box(
            css, text + mark, fill=fill, line=border, thick=thick, radius=corner, key=tab_key * framed
        )

    justify = look.pick("nav.justify", {"flex-start": 6, "center": 1.5, "flex-end": 1.5})
    tabs = "".join(children(tab, room))
    if style == "track":
        groove = mix(ground, ink, look.between("nav.groove", 0.05, 0.14))
        css = f"gap:{gap}px;padding:{look.pick('nav.rim', (0, 3, 4))}px;" + "flex:1" * fills
        tabs = page.box(css, tabs, fill=groove, radius=radius)
    if style in ("folder", "underline") and bar == "none":
        faint = mix(ground, line, look.between("nav.line", 0.4, 1))
        tabs = page.rule(faint, 1, "position:absolute;left:0;right:0;bottom:0") + tabs
    inner = brand + page.box(f"flex:1;align-items:center;gap:{gap}px;justify-content:{justify}", tabs)
    if bar == "ruled":
        inner += page.rule(css="position:absolute;left:0;right:0;bottom:0")
    pad_y, below = (
        look.whole("nav.margin", 3, 22),
        look.whole("nav.below", 0, 22) * (not look.chance("native", 0)),
    )
    if bar != "none":
        pad_y, below = pad_y // 2, below + pad_y
    inset = margin * (bar == "none" or look.chance("nav.inset", 0.3))
    pad_x = 12 if inset else margin
    css = f"align-items:center;margin:0 {inset:.0f}px {below}px;padding:{pad_y}px {pad_x:.0f}px"
    return page.box(css, inner, fill=ground * (bar not in ("none", "ruled")), key=key)


def _brand(page: Page, ink: str, accent: str) -> str:
    logo = (
        page.box(square(28), fill=accent, radius=page.rng.choice((4, 8, ROUND)))
        if page.rng.random() < 0.6
        else ""
    )
    name = page.text(words.phrase(page.look, 9, 1), ink, page.size * page.rng.uniform(1.35, 1.6), 700)
    return page.box(f"align-items:center;gap:10px;margin-right:{page.rng.randint(32, 60)}px", logo + name)
