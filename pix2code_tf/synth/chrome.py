"""What surrounds an app's content and is no part of its program: status and title bars, page footers."""

from pix2code_tf.synth import words
from pix2code_tf.synth.colors import BLACK, ink_on, mix
from pix2code_tf.synth.leaves import dot
from pix2code_tf.synth.page import CENTER, COLUMN, ROUND, Page

_BATTERY = '<path fill="currentColor" d="M1 7h20v10H1zM22 10h1.5v4H22z"/>'
_UPRIGHT_BATTERY = '<path fill="currentColor" d="M7 5h3V3h4v2h3v17H7z"/>'
_WIFI = '<path fill="currentColor" d="M12 21L1 7q11-8 22 0z"/>'
_SIGNAL = '<path stroke="currentColor" stroke-width="3.5" d="M3 19v-4M9 19v-7M15 19V8M21 19V5"/>'
_BACK = '<path fill="none" stroke="currentColor" stroke-width="2.4" d="M15 4l-8 8 8 8"/>'
_MENU = '<path stroke="currentColor" stroke-width="2.2" d="M3 6h18M3 12h18M3 18h18"/>'
_KEYS = ("M18 4L5 12l13 8z", "M4 12a8 8 0 1 0 16 0a8 8 0 1 0-16 0", "M5 5h14v14H5z")


def top(page: Page) -> tuple[str, int]:
    """What stands above the content, and its height."""
    if not page.phone:
        return (_browser(page), 44) if page.look.chance("browser", 0.07) else ("", 0)
    look, colors = page.look, page.colors
    title = look.pick("title", {"none": 4, "bar": 0 if page.sketch else 2, "plain": 2, "large": 2.5})
    ground = look.once("color.bar", lambda: colors.accent) if title == "bar" else ""
    ink = ink_on(ground) if ground else colors.ink
    html, height = _status(page, ground, ink)
    if title == "none":
        return html, height
    bar_height = look.whole("title.height", 42, 62)
    size = (
        max(page.size * 1.25, look.between("title.large", 18, 34))
        if title == "large"
        else max(page.size + 2, look.between("title.size", 17, 22))
    )
    inner = page.text(
        words.phrase(look, page.letters(page.width - 120, size), 2),
        ink,
        size,
        look.pick("title.weight", (500, 600, 700, 700)),
    )
    centred = look.chance("title.center", {"bar": 0.5, "plain": 0.6, "large": 0.25}[title])
    if title != "large" and not look.chance("native", 0) and look.chance("title.icon", 0.3):
        mark = page.svg(page.rng.choice((_BACK, _MENU)), 22, ink)
        inner = page.box("position:absolute;left:14px" if centred else "margin-right:20px", mark) + inner
    if title == "plain":
        ground = colors.surface * (not page.sketch)
        inner += page.rule(css="position:absolute;left:0;right:0;bottom:0")
    css = f"height:{bar_height}px;padding:0 16px;align-items:center;" + "justify-content:center" * centred
    return html + page.box(css, inner, fill=ground), height + bar_height


def _status(page: Page, ground: str, ink: str) -> tuple[str, int]:
    look, rng = page.look, page.rng
    style = look.pick(
        "status", {"none": 8 if page.sketch else 4.5, "split": 4, "island": 1, "right": 1.5, "battery": 0.5}
    )
    if style == "none":
        return "", 0
    height = 48 if style == "island" else look.whole("status.height", 20, 44)
    clock = page.text(f"{rng.randint(1, 12)}:{rng.randrange(60):02}", ink, 14, 500 + 100 * (not page.sketch))
    if not look.chance("native", 0) and look.chance("status.written", 0.3):
        network, charge = rng.choice(("5G", "4G", "LTE", "Wi-Fi", "")), f"{rng.randint(5, 100)}%"
        parts = (network, rng.choice(("", "lll", "IIII", "\u2022" * 4)), charge)
        note = page.text(" ".join(parts).strip(), ink, look.between("status.size", 11, 15), 700)
        battery = page.svg(_BATTERY, 20, ink) * look.chance("status.battery", 0.4)
        css = f"height:{height}px;padding:0 {rng.randint(8, 24)}px;align-items:center;justify-content:space-between"
        return page.box(css, clock + page.box("gap:4px", note + battery), fill=ground), height
    marks = {"battery": [_BATTERY], "right": [_WIFI, _UPRIGHT_BATTERY]}.get(style, [_SIGNAL, _WIFI, _BATTERY])
    inner = '<div style="flex:1"></div>' + "".join(
        page.svg(mark, 25 if style == "battery" else 18, ink) for mark in marks
    )
    if style != "battery":
        inner = inner + clock if style == "right" else clock + inner
    if style == "island":
        inner += page.box(
            "position:absolute;left:35%;width:30%;top:9px;height:30px", fill=BLACK, radius=ROUND
        )
    css = f"height:{height}px;align-items:center;gap:4px;padding:0 {4 if height < 28 else 22}px"
    return page.box(css, inner, fill=ground and mix(ground, BLACK, rng.choice((0, 0.2, 0.2)))), height


def _browser(page: Page) -> str:
    colors = page.colors
    lights = "".join(dot(page, 12, color) for color in ("#ff5f57", "#febc2e", "#28c840"))
    address = page.text(f"{words.phrase(page.look, 12, 1).lower()}.example", colors.muted, 13)
    field = page.box(f"{CENTER}width:55%;height:28px;margin-left:15%", address, fill=colors.page, radius=8)
    return page.box("height:44px;align-items:center;gap:8px;padding:0 14px", lights + field, fill=colors.fill)


def bottom(page: Page) -> tuple[str, int]:
    """What stands below a phone's tab bar, and its height."""
    style = page.look.pick(
        "home", {"none": 6, "indicator": 3, "edge": 0.2, "keys": 0 if page.sketch else 0.6}
    )
    if style == "indicator":
        return page.box(
            f"{CENTER}height:22px", page.box("width:34%;height:4px", fill=page.colors.ink, radius=2)
        ), 22
    if style == "edge":  # the keys, cropped all but away
        return page.rule(BLACK, 2), 2
    if style == "keys":
        keys = (f'<path d="{key}" fill="none" stroke="currentColor" stroke-width="2"/>' for key in _KEYS)
        inner = "".join(page.svg(key, 18, "#dddddd") for key in keys)
        return page.box(f"{CENTER}height:42px;gap:70px", inner, fill=BLACK), 42
    return "", 0


def page_footer(page: Page, margin: float) -> str:
    """A site's small print. Like any content below the fold, it may be cut off."""
    look, colors = page.look, page.colors
    style = look.pick("footer", {"none": 5, "ruled": 2.5, "plain": 1, "band": 1})
    if style == "none":
        return ""
    color = colors.ink if look.chance("native", 0) else colors.muted
    text = page.text(f"© {words.phrase(look, 24, 3)} {page.rng.randint(2010, 2030)}", color, page.size * 0.92)
    align = "center" if look.chance("native", 0) or look.chance("footer.center", 0.55) else "flex-start"
    if style == "band":
        css = f"margin-top:auto;padding:22px {margin:.0f}px;justify-content:{align}"
        return page.box(css, text, fill=colors.surface * (not page.sketch))
    above = "auto" if not look.chance("native", 0) and look.chance("footer.sinks", 0.3) else "0"
    css = f"{COLUMN}align-items:{align};gap:20px;margin:{above} {margin + 10:.0f}px 14px"
    return page.box(css, (page.rule() if style == "ruled" else "") + text)
