"""Whole web pages: columns of blocks, with a navigation bar, a sidebar, a footer or a dialog."""

from pix2code_tf.synth.colors import BLACK, mix
from pix2code_tf.synth.look import choose
from pix2code_tf.synth.ui import blocks, forms, mixes, wording
from pix2code_tf.synth.ui.site import Site, grid, grow, row, stack
from pix2code_tf.synth.ui.theme import is_stark

_KINDS = {"dashboard": 28, "forms": 28, "service": 16, "landing": 16, "sign-in": 12}
_BLOCK_HEIGHT = 300  # about


def web_page(site: Site, height: int) -> str:
    """A body of about this height, or more."""
    look = site.look
    kind = look.pick("kind", _KINDS | {"service": 90} if is_stark(site) else _KINDS)
    boxed = look.chance("boxed", {"service": 0.1, "landing": 0.3}.get(kind, 0.8))
    side = look.whole("sidebar.width", 180, 270) if site.width > 800 and look.chance("sidebar", 0.4) else 0
    width = site.width - side - 50
    if not side and look.chance("narrow", {"sign-in": 0.35, "service": 0.3}.get(kind, 0.03)):
        width = min(width, look.whole("narrow.width", 380, 520 if kind == "sign-in" else 960))
    footed = look.chance("footer.shown", 0.4)
    rows = max(1, round((height - 300 * footed) / _BLOCK_HEIGHT))
    main = stack(_title(site, width) * site.maybe(0.7), _columns(site, width, rows, kind, boxed))
    main = f'<main style="padding:var(--margin);max-width:{width + 50}px;margin:0 auto">{main}</main>'
    bar, footer = _navbar(site, width) * look.chance("navbar", 0.85), _footer(site, width) * footed
    if not side:
        html = bar + main + footer
    elif site.maybe(0.5):
        html = row(
            _sidebar(site, side), grow(bar + main + footer), css="align-items:stretch;gap:0;min-height:100vh"
        )
    else:
        html = bar + row(_sidebar(site, side), grow(main), css="align-items:stretch;gap:0") + footer
    return html + (_dialog(site) if look.chance("dialog", 0.04) else "")


def _columns(site: Site, width: float, rows: int, kind: str, boxed: bool) -> str:
    """A full-width block or none, then columns that are filled separately, so that few gaps open."""
    wide = mixes.OPENINGS.get(kind)
    top = site.rng.choice(wide)(site, width) if wide and site.maybe(0.8) else ""
    splits = [(1,)] if width < 620 else [(1,), (1, 1), (1, 1), (3, 2), (2, 3)]
    if width > 900:
        splits += [(1, 1, 1), (1, 1, 1), (2, 1), (1, 2), (3, 4, 3)]
    shares = site.rng.choice(splits)
    count = max(1, rows - bool(top))
    columns = [
        stack(
            *(mixes.block(site, width * share / sum(shares) - 16, kind, boxed) for _ in range(count)),
            css="gap:22px",
        )
        for share in shares
    ]
    return stack(
        top, grid(columns, " ".join(f"minmax(0,{share}fr)" for share in shares), "gap:24px" * (not boxed))
    )


def _title(site: Site, width: float) -> str:
    above = site.rng.choice((blocks.crumbs(site), f'<div class="u-caps">{site.say("places")}</div>', ""))
    title = stack(above, site.heading(site.rng.randint(1, 3)), kind="tight")
    return row(title, row(site.some(0, 1 + (width > 600), lambda: forms.button(site))), kind="spread wrap")


def _ground(site: Site, name: str) -> tuple[str, str]:
    """The class and the CSS of a bar."""
    dark = mix(site.colors.accent, BLACK, site.rng.choice((0.25, 0.8, 1)))
    form = site.look.pick(f"{name}.ground", {"surface": 5, "soft": 1.5, "dark": 3, "slate": 1})
    if form in ("surface", "soft"):
        return "", f"background:var(--{form});box-shadow:0 0 0 1px var(--line)"
    return "u-inverse", f"background:{dark if form == 'dark' else '#2f3640'}"


def _brand(site: Site) -> str:
    mark = site.rng.choice((site.icon(size=28), site.avatar(30), ""))
    return f'<a href="#" class="u-bare" style="font-size:1.3em;font-weight:700">{mark}{wording.name(site.rng, 1)}</a>'


def _nav_link(site: Site, on: bool, icons: bool, end: str = "") -> str:
    inner = f"{site.icon() if icons else ''}<span>{site.say('places')}</span>{end}"
    return f'<a href="#" data-kind="link" class="u-nav-link {"on" * on}">{inner}</a>'


def _navbar(site: Site, width: float) -> str:
    rng, icons = site.rng, site.maybe(0.25)
    count = rng.randint(2, int(width // 210)) if width > 650 else 0
    links = "".join(
        _nav_link(site, index == 0, icons, site.icon("chevron-down", 13) * site.maybe(0.2))
        for index in range(count)
    )
    ends = [
        site.some(1, 3, lambda: forms.icon_button(site)) + site.avatar(32),
        site.some(1, 1 + (width > 650), lambda: forms.button(site)),
        f'<div style="width:{min(rng.randint(170, 300), width * 0.4):.0f}px">{forms.search(site)}</div>',
    ]
    end = "".join(rng.sample(ends, 1 + (width > 950)))
    menu = forms.icon_button(site, "menu") * (not count or site.maybe(0.2))
    classes, css = _ground(site, "navbar")
    inner = menu + _brand(site) + grow() * site.maybe(0.25) + links + grow() + end
    return f'<header data-kind="navbar" class="u-nav {classes}" style="{css}">{inner}</header>'


def _sidebar(site: Site, width: int) -> str:
    icons, current = site.maybe(0.8), site.rng.randrange(5)
    items = [_brand(site) * site.maybe(0.6), forms.search(site) * site.maybe(0.25)]
    for index in range(site.rng.randint(8, 20)):
        if site.maybe(0.15):
            items.append(f'<div class="u-caps" style="padding:10px 8px 2px">{site.say("places")}</div>')
        arrow = site.icon(
            site.look.pick("sidebar.arrow", ("chevron-right", "chevron-down", "chevron-left")), 14
        )
        end = choose(site.rng, {"": 6, grow() + arrow: 2, grow() + blocks.badge(site): 1})
        items.append(_nav_link(site, index == current, icons, end))
    classes, css = _ground(site, "sidebar")
    return f'<aside class="u-nav side {classes}" style="width:{width}px;{css}">{"".join(items)}</aside>'


def _footer(site: Site, width: float) -> str:
    def column() -> str:
        links = (site.link(site.say("places")) for _ in range(site.rng.randint(2, 4)))
        return stack(site.heading(5, site.say("places")), *links, kind="tight")

    count = max(2, int(width // 220))
    top = grid([column() for _ in range(count)], count) + "<hr>" if site.maybe(0.5) else ""
    note = site.muted(f"© {site.rng.randint(2010, 2030)} {wording.name(site.rng)}. All rights reserved.")
    ends = site.some(2, 4, site.icon if site.maybe(0.4) else lambda: site.link(site.say("places")))
    classes, css = _ground(site, "footer")
    inner = stack(top, row(note, row(ends, kind="wrap"), kind="spread wrap"))
    return f'<footer class="{classes}" style="padding:var(--margin);{css}">{inner}</footer>'


def _dialog(site: Site) -> str:
    width = min(site.width - 32, site.rng.randint(360, 620))
    body = (
        forms.form(site, width)
        if site.maybe(0.6)
        else stack(wording.sentence(site.look, 120), forms.actions(site))
    )
    title = row(grow(site.heading(4)), forms.icon_button(site, "close"))
    box = f'<div class="u-card" role="dialog" style="width:{width}px;margin:70px auto">'
    box += f'<div class="u-head">{title}</div><div class="u-body">{body}</div></div>'
    shade = site.rng.uniform(0.25, 0.6)
    return f'<div style="position:fixed;inset:0;z-index:2000;background:rgba(0,0,0,{shade:.2f})">{box}</div>'
