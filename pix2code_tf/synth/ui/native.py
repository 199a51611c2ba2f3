"""Phone screens in the manner of iOS and Material, with the system's status bar and keyboard."""

import random
from collections.abc import Callable
from typing import Any

from pix2code_tf.synth import chrome
from pix2code_tf.synth.look import choose
from pix2code_tf.synth.page import CENTER
from pix2code_tf.synth.ui import blocks, content, forms, wording
from pix2code_tf.synth.ui.site import Site, grow, row, stack

_IOS = {
    **{"system": "ios", "size": 17, "font.body": "Inter", "variant.switch": "solid", "switch.height": 31},
    **{"switch.long": 1.65, "switch.on": "#34c759", "variant.field": "filled", "variant.tabs": "segmented"},
    **{"control.radius": 10, "tile.round": 22, "tile.solid": True, "radius": 12, "white.page": "#f2f2f7"},
}
_MATERIAL = {
    "system": "material",
    "size": 16,
    "font.body": "Roboto",
    "variant.check": "mixed",
    "tile.round": 50,
}
_MATERIAL_2 = {"variant.switch": "thin", "switch.height": 21, "button.case": "uppercase", "control.radius": 4}
_MATERIAL_3 = {"variant.switch": "outlined", "switch.height": 32, "switch.long": 1.63, "button.pill": True}


def native_pins(rng: random.Random, held_out: bool) -> dict[str, Any]:
    """The decisions that make a look one system's. A few are left open, as apps have their own ways."""
    fields = {"variant.field": rng.choice(("material", "outlined", "underlined")), "labels": "floating"}
    pins = choose(rng, (_IOS, _IOS, _MATERIAL | _MATERIAL_2 | fields, _MATERIAL | _MATERIAL_3 | fields))
    kept = {name: value for name, value in pins.items() if name == "system" or rng.random() < 0.85}
    if held_out:
        kept.pop("font.body", None)
    return kept | {"font.body.system": False, "stark": False, "device": "app"}


def native_screen(site: Site, height: int) -> str:
    ios = site.look.pick("system", ("ios", "material")) == "ios"
    keyboard = site.look.chance("keyboard", 0.18)
    if site.maybe(0.25 if keyboard else 0.6):
        parts = [_section(site, ios) for _ in range(4)]
    else:
        mix = {
            forms.form: 4,
            forms.sign_in: 2,
            blocks.chat: 1.5,
            content.products: 1,
            blocks.listing: 2,
            blocks.stats: 1,
        }
        parts = [choose(site.rng, mix)(site, site.width - 32) for _ in range(3)]
    top = (forms.search(site) * site.maybe(0.3), blocks.tabs(site, site.width) * site.maybe(0.2))
    main = (
        f'<main style="flex:1;overflow:hidden;padding:8px 16px">{stack(*top, *parts, css="gap:20px")}</main>'
    )
    bottom = (
        _keyboard(site, ios)
        if keyboard
        else _tab_bar(site, ios) * site.maybe(0.55) + _system(chrome.bottom(site.page)[0], False)
    )
    inner = _system(chrome.top(site.page)[0]) + _title_bar(site, ios) + main + bottom
    return f'<div style="display:flex;flex-direction:column;height:{height}px">{inner}</div>'


def _system(html: str, labelled: bool = True) -> str:
    return html and f'<div class="u-system" data-kind="{"system" if labelled else "none"}">{html}</div>'


def _title_bar(site: Site, ios: bool) -> str:
    title = site.say("settings")
    if not ios:
        back = forms.icon_button(site, site.rng.choice(("arrow-left", "arrow-left", "menu", "close")))
        name = f'<h1 style="margin:0;font-size:21px;font-weight:{site.rng.choice((400, 500))}">{title}</h1>'
        inner = back + grow(name) + site.some(0, 2, lambda: forms.icon_button(site))
        css = "background:var(--accent);color:var(--on-accent)" * site.maybe(0.4)
        return f'<header data-kind="navbar">{row(inner, css=f"height:58px;padding:0 16px;gap:22px;{css}")}</header>'
    large = site.maybe(0.5)
    back = (
        f'<a href="#" class="u-bare" style="color:var(--link);gap:0">{site.icon("chevron-left", 24)}Back</a>'
    )
    end = site.rng.choice((site.link(site.rng.choice(("Edit", "Done", "Save"))), forms.icon_button(site), ""))
    name = f'<h1 style="margin:0;font-size:{34 if large else 17}px;font-weight:{700 if large else 600}">{title}</h1>'
    bar = row(
        grow(back * site.maybe(0.7)),
        "" if large else name,
        grow(f'<div align="right">{end}</div>'),
        css="height:44px",
    )
    return f'<header data-kind="navbar" style="padding:0 14px">{bar}{name * large}</header>'


def _section(site: Site, ios: bool) -> str:
    """A group of settings."""
    rng, look = site.rng, site.look
    leads: list[Callable[[], str]] = [str, lambda: site.tile(29 if ios else 38), lambda: site.icon(size=24)]
    lead = leads[look.pick("rows.lead", (0, 1, 1, 2) if ios else (0, 0, 1, 2, 2))]
    arrow = f'<span class="u-muted">{site.icon("chevron-right", 17)}</span>' * ios
    ends: dict[Callable[[], str], float] = {
        lambda: forms.choice(site, "switch", on=0.55): 5,
        lambda: arrow: 3,
        lambda: f'<span style="color:var(--muted)">{site.say("states")}</span>{arrow}': 2,
        lambda: site.icon("check") if ios else forms.choice(site, "checkbox"): 1,
    }
    radios, ruled = not ios and site.maybe(0.15), ios or look.chance("rows.ruled", 0.3)

    def item(first: bool) -> str:
        text = site.say("settings") + site.muted(wording.phrase(look, 34, 5)) * site.maybe(
            0.1 if ios else 0.6
        )
        if radios:
            inner = forms.choice(site, "radio", text, 0.25)
        elif site.maybe(0.08):
            inner = site.icon(size=18) + grow(forms.slider(site)) + site.icon(size=22) * ios
        else:
            inner = grow(text) + choose(rng, ends)()
        rule = '<hr style="margin:0">' * (ruled and not first)
        body = row(inner, css=f"min-height:{44 if ios else 56}px;padding:4px {14 if ios else 0}px 4px 0")
        return row(lead(), grow(rule + body), css="gap:15px")

    rows = "".join(item(index == 0) for index in range(rng.randint(2, 6)))
    if ios:
        edges = "border-radius:var(--radius)" if look.chance("rows.inset", 0.7) else "margin:0 -16px"
        rows = (
            f'<div data-kind="list" style="background:var(--surface);padding-left:15px;{edges}">{rows}</div>'
        )
    css = "text-transform:uppercase;padding-left:15px" if ios else "color:var(--link);font-weight:500"
    title = f'<div class="u-muted" style="font-size:13px;{css}">{site.say("places")}</div>'
    note = site.muted(wording.sentence(look, 70))
    return stack(title * site.maybe(0.6), rows, note * site.maybe(0.25), kind="tight")


def _tab_bar(site: Site, ios: bool) -> str:
    count, labelled = site.rng.randint(3, 5), site.maybe(0.85)
    current = site.rng.randrange(count)

    def tab(index: int) -> str:
        label = f"<span>{wording.phrase(site.look, 9, 1)}</span>" * labelled
        css = f"flex-direction:column;gap:2px;font-size:{10 if ios else 12}px"
        color = "link" if index == current else "muted"
        return (
            f'<a href="#" class="u-bare" style="{css};color:var(--{color})">{site.icon(size=25)}{label}</a>'
        )

    css = "justify-content:space-around;padding:8px 0;background:var(--surface);border-top:1px solid var(--line)"
    return f'<nav data-kind="tabbar">{row(*map(tab, range(count)), css=css)}</nav>'


def _keyboard(site: Site, ios: bool) -> str:
    rng, dark = site.rng, site.colors.dark
    letters = [[*"qwertyuiop"], [*"asdfghjkl"], ["⇧", *"zxcvbnm", "⌫"], ["123", ",", "space", ".", "return"]]
    rows = letters if site.maybe(0.8) else [[*"123"], [*"456"], [*"789"], [*".0⌫"]]
    face = "background:#666" if dark else "background:#fff;box-shadow:0 1px 0 #0005"
    style = f"height:{rng.randint(38, 46)}px;border-radius:{rng.randint(4, 8)}px;{CENTER}"
    style += face * (ios or site.maybe(0.6))
    case = rng.choice((str.lower, str.upper))

    def key(label: str) -> str:
        size, text = (22, case(label)) if len(label) == 1 else (15, label)
        return f'<div style="flex:{min(len(label), 4)};font-size:{size}px;{style}">{text}</div>'

    lines = [
        f'<div style="gap:6px;padding:0 {20 if keys[0] == "a" else 3}px">{"".join(map(key, keys))}</div>'
        for keys in rows
    ]
    hints = "".join(f"<span>{wording.phrase(site.look, 9, 1)}</span>" for _ in range(3))
    strip = f'<div style="justify-content:space-around;padding:4px">{hints}</div>' * site.maybe(0.6)
    ground = "#2b2b2d" if dark else "#d1d4db" if ios else "#eceff1"
    css = f"flex-direction:column;gap:10px;padding:8px 0 {rng.randint(6, 60)}px;background:{ground}"
    return _system(f'<div style="{css}">{strip}{"".join(lines)}</div>')
